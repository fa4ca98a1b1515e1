//! The tuned search for boards of 11 to 25 cells: IDA* on pattern tables, many nodes at a time.
//!
//! An iteration takes a `route`, which a `trial` picks from a `survey` of each. A `leg` of the route
//! is one tree. It is cut into `units`, which a `schedule` hands to one `walker` a thread. The
//! other modules are the walker's insides.

mod columns;
mod kernel;
mod lanes;
mod leg;
mod lookup;
mod nodes;
pub(crate) mod plain;
mod route;
mod schedule;
mod survey;
#[cfg(test)]
mod tests;
mod trial;
mod units;
mod walker;

use std::sync::Arc;

use lanes::Instructions;
use leg::Leg;
use route::Ends;
pub(crate) use route::Route;
use schedule::Schedule;
pub(crate) use trial::WORTH_A_TRIAL;
use walker::Walker;

use crate::search::{Outcome, SearchContext};
use crate::{Move, rules::Position, tables::TableSet};

/// Below this many nodes, starting threads costs more than it gains.
const PARALLEL_NODES: u64 = 30_000;

/// One iteration of IDA*: a search for a solution of at most `bound` moves.
#[derive(Clone, Copy)]
pub(crate) struct Iteration<'a> {
    /// It has the parity of the board's solutions.
    pub bound: usize,
    /// A guess at its number of nodes, which affects only the speed.
    pub expected: u64,
    pub threads: usize,
    /// What is already refuted.
    pub resume: Option<&'a Mark>,
    /// Told whenever more is refuted.
    pub bookmark: &'a (dyn Fn(Mark) + Sync),
}

/// How far an iteration has come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub bound: usize,
    pub route: Route,
    /// The route's earlier legs are refuted, and so are this one's paths that come alphabetically
    /// before `moves`.
    pub leg: usize,
    pub moves: Vec<Move>,
}

/// The search on one board.
pub(crate) struct Batched {
    tables: Arc<TableSet>,
    ends: Ends,
    instructions: Instructions,
}

impl Batched {
    pub fn new(tables: Arc<TableSet>, start: &Position) -> Batched {
        Batched { ends: Ends::new(&tables, start), tables, instructions: Instructions::fastest() }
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
        self.ends.boldest().0
    }

    /// A quick guess at the number of nodes in the iteration at `bound`, good to a factor of two.
    pub fn forecast(&self, bound: usize, threads: usize, context: &SearchContext) -> f64 {
        trial::best_route(self, bound, WORTH_A_TRIAL, threads, context).1
    }

    pub fn run(&self, mut iteration: Iteration, context: &SearchContext) -> Outcome {
        let Iteration { bound, expected, resume, .. } = iteration;
        if bound < self.estimate() {
            return Outcome::Refuted;
        } else if expected < PARALLEL_NODES {
            iteration.threads = 1;
        }
        // A mark means nothing at another bound, or on a route that these tables lack.
        let resume = resume.filter(|mark| mark.bound == bound && self.ends.offers(mark.route));
        let mut mark = resume.cloned().unwrap_or_else(|| {
            let route = match expected {
                ..WORTH_A_TRIAL => self.ends.boldest().1,
                _ => trial::best_route(self, bound, expected, iteration.threads, context).0,
            };
            Mark { bound, route, leg: 0, moves: Vec::new() }
        });
        let legs = self.ends.legs(mark.route, bound);
        while let Some(leg) = legs.get(mark.leg) {
            let schedule = Schedule::new(&iteration, &mark, legs.len(), context, self.walker(leg));
            match schedule.run(|| self.walker(leg)) {
                Outcome::Refuted => mark = Mark { leg: mark.leg + 1, moves: Vec::new(), ..mark },
                Outcome::Found(moves) => return Outcome::Found(leg.solution(moves)),
                Outcome::Stopped => return Outcome::Stopped,
            }
        }
        Outcome::Refuted
    }

    fn walker<'a>(&'a self, leg: &'a Leg) -> Walker<'a> {
        Walker::new(&self.tables, leg, self.instructions)
    }
}
