//! Short solutions on boards of any size. docs/large-boards.md describes the method.
//!
//! Each turn is one pass from the start to the goal, with a wider beam than the turn before.

mod beam;
mod construct;
mod corner;
mod large;
mod network;
mod pace;
mod region;
mod small;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use construct::construct;
use corner::Cornered;
use pace::Pace;

use crate::search::SearchContext;
use crate::{heuristic::manhattan, rules::Position};

const FIRST_WIDTH: usize = 16;
/// A pass takes all that is left of the limits, once that would widen it less than this many times.
const LAST_LEAP: f64 = 12.0;

/// The search for ever shorter solutions to one board. It keeps its place between turns.
pub(crate) struct Anytime<'a> {
    start: &'a Position,
    /// The nodes that a pass needs for each unit of its width.
    nodes_needed: f64,
    width: usize,
    turns: usize,
    /// What a node cost in the last turn.
    price: Option<f64>,
}

impl<'a> Anytime<'a> {
    pub fn new(start: &'a Position) -> Self {
        let (manhattan, size) = (manhattan(start), start.size);
        let nodes_needed = if small::fits(size) {
            small::nodes_needed(manhattan, FIRST_WIDTH)
        } else {
            large::nodes_needed(manhattan, size.cells())
        };
        Anytime { start, nodes_needed, width: FIRST_WIDTH, turns: 0, price: None }
    }

    /// Takes one turn, offering each shorter solution to `context`, which already holds one.
    ///
    /// Turns grow about twofold, so that the caller can run an exact search in between. On a small
    /// board the first takes about a millisecond. If it `may_use_up` the limits, they grow fourfold
    /// and the last is planned to use what is left. Returns false when further turns cannot help.
    pub fn improve(&mut self, context: &SearchContext, may_use_up: bool) -> bool {
        let mut pace = Pace::new(context, self.width, self.price);
        let affordable =
            if may_use_up { pace.affordable(self.nodes_needed) } else { f64::INFINITY };
        if affordable < LAST_LEAP * self.width as f64 {
            pace.ceiling = usize::MAX;
        }
        let pace = if small::fits(self.start.size) {
            self.small_passes(pace)
        } else {
            self.large_passes(pace)
        };
        // A ceiling that is not the width asked for was set by the limits or by the memory.
        let can_widen = pace.ceiling == self.width && affordable >= LAST_LEAP * self.width as f64;
        self.width *= if affordable.is_finite() { 4 } else { 2 };
        self.price = Some(pace.price());
        self.turns += 1;
        can_widen
    }

    /// A pass from the goal back to the board often ends shorter than a pass from the board, and
    /// the two together do better than one of twice the width. So they run side by side, or else
    /// in alternate turns.
    fn small_passes<'c>(&self, mut pace: Pace<'c>) -> Pace<'c> {
        let (context, both_ways) = (pace.context, small::serves_any_goal(self.start.size));
        pace.rivals = if both_ways { pace.free_threads().min(2) } else { 1 };
        let allowance = context.best_length().saturating_sub(2);
        pace.run_rivals(|rival, pace| {
            if both_ways && (self.turns + rival) % 2 == 1 {
                small::solve_backwards(self.start, allowance, pace)
            } else {
                small::solve(self.start, allowance, pace)
            }
        })
    }

    /// These beams are too narrow to share out, so each thread makes a pass of its own.
    fn large_passes<'c>(&self, mut pace: Pace<'c>) -> Pace<'c> {
        let (context, cornered) = (pace.context, Cornered::new(self.start));
        // A pass holds its moves, and so does the best solution, in vectors that grow twofold.
        let room = pace.memory() / (4 * context.best_length().max(1) as u64);
        pace.rivals = pace.free_threads().min(room as usize).max(1);
        pace.run_rivals(|rival, pace| {
            large::solve(&cornered.position, rival, pace).map(|moves| cornered.complete(moves))
        })
    }
}
