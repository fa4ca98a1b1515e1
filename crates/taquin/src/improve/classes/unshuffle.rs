//! Undoes a shuffle of alike tiles, with sparse beams in which they may exchange their homes.

use super::assignment::{Measure, assign};
use crate::{
    Move,
    heuristic::manhattan,
    improve::{pass::is_lightly_shuffled, sparse, widths::BeamWidths},
    puzzle::{Classes, Position, Problem, join},
    search::SearchContext,
};

/// A node takes as long as this many of the ordinary beams.
const NODE_COST: f64 = 3.0;
/// A pass starts again from where its beam was stuck, at most so many times.
const RESTARTS: usize = 4;
const GROWTH: usize = 3;

pub(super) struct Unshuffler<'a> {
    problem: &'a Problem<'a>,
    classes: Classes,
    /// The board on its way to the solved one with the least squared distances.
    way: Position,
    width: usize,
}

impl<'a> Unshuffler<'a> {
    /// `None` unless the board looks shuffled by moves from `goal`.
    pub fn new(problem: &'a Problem<'a>, classes: Classes, goal: &[u16]) -> Option<Self> {
        let way = problem.start_towards(goal);
        is_lightly_shuffled(&way).then_some(Unshuffler {
            problem,
            classes,
            way,
            width: sparse::MIN_WIDTH,
        })
    }

    /// Makes the next pass, if the limits allow it, and returns its length.
    pub fn widen(&mut self, context: &SearchContext) -> Option<usize> {
        let nodes = NODE_COST * sparse::nodes_needed(manhattan(&self.way));
        let width = self.width;
        if context.is_over() || BeamWidths::following(context).affordable(nodes) < width as f64 {
            return None;
        }
        let mut budget = BeamWidths::new(context, width, None);
        budget.passes = budget.free_threads();
        let (length, budget) = budget.run_passes(|pass, budget| self.pass(pass, budget));
        self.width *= GROWTH;
        // A width that is not the one asked for was cut by the memory.
        (budget.max_width == width).then_some(length)
    }

    fn pass(&self, variant: usize, budget: &mut BeamWidths) -> Option<Vec<Move>> {
        let rules = &self.problem.rules;
        let mut rest = self.problem.starting_at(self.problem.start.clone());
        let (mut moves, mut way) = (Vec::new(), self.way.clone());
        for restart in 0..RESTARTS {
            let wanted = (0..way.size.cells()).map(|cell| rules.wanted(cell));
            let more = sparse::approach_alike(&way, wanted, RESTARTS * variant + restart, budget);
            let Some(more) = more else { break };
            more.iter().for_each(|&step| rest.start.slide(step));
            join(&mut moves, more);
            if rest.is_solved() {
                return Some(self.problem.until_solved(moves));
            }
            if budget.context.must_stop() {
                return None;
            }
            // Exchanges may leave the wrong parity, so the tiles get their homes anew.
            way = rest.start_towards(&assign(&rest, &self.classes, Measure::Squares).goal);
        }
        join(&mut moves, sparse::solve(&way, usize::MAX, variant, budget)?);
        Some(self.problem.until_solved(moves))
    }
}
