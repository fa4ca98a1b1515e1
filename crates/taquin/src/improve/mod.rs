//! Short solutions on boards of any size.
//!
//! The ordinary puzzle gets a first solution from `construct`, and shorter ones from the beams that
//! `anytime` schedules. `classes` serves every other puzzle, in part by making an ordinary one of it,
//! or with walls and costs one for `outline`.

mod anytime;
mod beam;
mod classes;
mod construct;
mod corner;
mod crop;
mod network;
mod outline;
mod pass;
pub(crate) mod region;
mod segments;
mod small;
mod sparse;
mod sweeps;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod train;
mod widths;

use anytime::Anytime;
use classes::ClassImprover;
use construct::construct;
pub(crate) use segments::shorten;

use crate::{Metric, Move, puzzle::Problem, search::SearchContext};

/// The search for ever shorter solutions to one board. It keeps its place between turns.
pub(crate) trait Improver {
    /// Takes one turn, offering each shorter solution to `context`. Returns false when further
    /// turns cannot help.
    fn improve(&mut self, turn: Turn, context: &SearchContext) -> bool;
}

/// How much of the limits an improver may take.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    /// About twice its last turn, since a prover is waiting.
    Short,
    /// As much as it can use.
    Long,
}

/// The improver for a solvable problem. It offers `context` a first solution.
pub(crate) fn improver<'a>(
    problem: &'a Problem<'a>,
    wants_proof: bool,
    context: &SearchContext,
) -> Box<dyn Improver + 'a> {
    if problem.rules.is_ordinary() {
        context.offer(first_solution(problem));
        Box::new(Anytime::new(&problem.start, Metric::SingleTile))
    } else {
        Box::new(ClassImprover::new(problem, wants_proof, context))
    }
}

/// A solution of a solvable problem, in time about proportional to its length.
pub(crate) fn first_solution(problem: &Problem) -> Vec<Move> {
    if problem.rules.is_ordinary() {
        construct(&problem.start)
    } else {
        classes::first_solution(problem)
    }
}
