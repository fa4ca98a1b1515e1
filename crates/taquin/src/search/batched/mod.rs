//! The tuned search for boards of 11 to 25 cells: IDA* on pattern tables, many nodes at a time.

mod kernel;
mod lanes;
mod lookup;
mod nodes;
mod schedule;
#[cfg(test)]
mod tests;
mod trial;
mod units;
mod walker;

use std::sync::Arc;

use kernel::MAX_BATCH;
use lanes::Instructions;
use nodes::Node;
use schedule::Schedule;
use walker::Walker;

use super::{Control, Outcome};
use crate::{Move, parallel, rules::Position, tables::TableSet};

/// An iteration is cut into units of about this many nodes.
const UNIT_NODES: u64 = 400_000;
const SMALLEST_UNIT_NODES: u64 = 2_000;
/// Below this many nodes, batches are half as wide.
const WIDE_BATCH_NODES: u64 = 30_000;
/// Below this many nodes, starting threads costs more than it gains.
const PARALLEL_NODES: u64 = 30_000;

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
    pub fn at(&self, start: &Position) -> Batched {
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
        let root = trial::best_root(self, iteration, control).with_budget(iteration.bound);
        let threads = if iteration.expected < PARALLEL_NODES { 1 } else { iteration.threads };
        // Units differ widely in size, so threads end together only if each has many.
        let for_balance =
            (128 * (threads as u64 - 1)).min(iteration.expected / SMALLEST_UNIT_NODES);
        let wanted = for_balance.max(iteration.expected / UNIT_NODES) as usize;
        // Wide batches hide more latency, but they overshoot the first solution by more.
        let batch = if iteration.expected < WIDE_BATCH_NODES { MAX_BATCH / 2 } else { MAX_BATCH };
        let schedule = Schedule::new(&root, wanted, iteration, control, &mut self.walker());
        parallel::run(threads, |_| schedule.work(&mut self.walker(), batch));
        schedule.outcome()
    }

    fn walker(&self) -> Walker<'_> {
        Walker::new(&self.tables, self.instructions)
    }
}
