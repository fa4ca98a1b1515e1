//! The tuned search for boards of 11 to 25 cells: IDA* on pattern tables, many nodes at a time.

mod kernel;
mod lanes;
mod lookup;
mod nodes;
mod schedule;
#[cfg(test)]
mod tests;
mod units;
mod walker;

use std::sync::Arc;

use lanes::Instructions;
use nodes::Node;
use schedule::Schedule;
use walker::Walker;

use super::{Control, Outcome};
use crate::{Move, parallel, rules::Position, tables::TableSet};

/// An iteration is cut into units of about this many nodes.
const UNIT_NODES: u64 = 400_000;
/// Below this many nodes, starting threads costs more than it gains.
const PARALLEL_NODES: u64 = 100_000;

/// One iteration of IDA*. No solution may be shorter than its bound.
pub(crate) struct Iteration<'a> {
    pub bound: usize,
    /// A guess at its number of nodes, which affects only the speed.
    pub expected: u64,
    pub threads: usize,
    /// Paths that come alphabetically before these moves are already refuted.
    pub resume: &'a [Move],
    /// Told, in the same form, whenever more is refuted.
    pub bookmark: &'a (dyn Fn(&[Move]) + Sync),
}

/// The search on one board.
pub(crate) struct Batched {
    tables: Arc<TableSet>,
    root: Node,
    instructions: Instructions,
}

impl Batched {
    pub fn new(tables: Arc<TableSet>, start: &Position) -> Batched {
        Batched { root: Node::root(&tables, start), tables, instructions: Instructions::fastest() }
    }

    /// The same search from another board.
    pub fn from(&self, start: &Position) -> Batched {
        Batched::new(self.tables.clone(), start)
    }

    pub fn uses(&self, tables: &Arc<TableSet>) -> bool {
        Arc::ptr_eq(&self.tables, tables)
    }

    /// The tables' lower bound for the board.
    pub fn estimate(&self) -> usize {
        self.root.estimate(&self.tables)
    }

    pub fn run(&self, iteration: &Iteration, control: &Control) -> Outcome {
        if iteration.bound < self.estimate() {
            return Outcome::Refuted;
        }
        let root = self.root.with_budget(iteration.bound);
        let threads = if iteration.expected < PARALLEL_NODES { 1 } else { iteration.threads };
        let fewest = if threads > 1 { 16 * threads } else { 1 };
        let wanted = fewest.max((iteration.expected / UNIT_NODES) as usize);
        // Wide batches hide more latency, but they overshoot the first solution by more.
        let divisor = std::env::var("DIV").map_or(512, |d| d.parse().unwrap());
        let least = std::env::var("LEAST").map_or(32, |d| d.parse().unwrap());
        let most = std::env::var("MOST").map_or(kernel::MAX_BATCH, |d| d.parse().unwrap());
        let batch = ((iteration.expected / divisor) as usize).clamp(least, most) & !15;
        let walker = || Walker::new(&self.tables, self.instructions);
        let schedule = Schedule::new(&root, wanted, iteration, control, &mut walker());
        parallel::run(threads, |_| schedule.work(&mut walker(), batch));
        schedule.outcome()
    }
}
