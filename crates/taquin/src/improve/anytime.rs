//! Schedules the ordinary puzzle's beams. Each turn is one pass from the start to the goal, with a
//! wider beam than its method had before.

use super::{
    Improver, Turn,
    pass::BeamKind,
    segments::{self, shorten},
    widths::BeamWidths,
};
use crate::{Metric, heuristic::manhattan, puzzle::Position, search::SearchContext};

/// If the remaining budget cannot pay for a beam this many times wider, the next pass is the last
/// and uses it all.
const LAST_GROWTH: f64 = 12.0;
/// A method is dropped when this many passes in a row end more than a tenth above the best length.
const MOST_LOSSES: usize = 2;
/// From this Manhattan distance on, a wider beam gains more than solving segments again.
const SEGMENTS_DISTANCE: usize = 10_000;

pub(super) struct Anytime<'a> {
    start: &'a Position,
    /// The one that found the best solution comes first.
    methods: Vec<KindState>,
}

/// A method, and how its passes have gone.
struct KindState {
    method: BeamKind,
    /// Whether it is the method that is likeliest to suit the board.
    is_favourite: bool,
    /// The nodes that a pass needs for each unit of its width.
    nodes_needed: f64,
    width: usize,
    /// The share of the limits that a node took in the last pass.
    node_cost: Option<f64>,
    turns: usize,
    losses: usize,
    /// Whether its solutions gain more from solving segments again than from a wider beam.
    uses_segments: bool,
}

impl<'a> Anytime<'a> {
    pub fn new(start: &'a Position, metric: Metric) -> Self {
        let is_near = manhattan(start) < SEGMENTS_DISTANCE;
        let state = |(rank, method): (usize, BeamKind)| KindState {
            is_favourite: rank == 0,
            uses_segments: is_near && !matches!(method, BeamKind::Network(..)),
            nodes_needed: method.nodes_needed(),
            width: method.first_width(),
            method,
            node_cost: None,
            turns: 0,
            losses: 0,
        };
        let methods =
            BeamKind::candidates(start, metric).into_iter().enumerate().map(state).collect();
        Anytime { start, methods }
    }
}

impl Improver for Anytime<'_> {
    /// On a small board the first turn takes about a millisecond. Long turns grow fourfold, and the
    /// last is planned to use what is left.
    fn improve(&mut self, turn: Turn, context: &SearchContext) -> bool {
        let may_use_up = turn == Turn::Long;
        let index = self.next_method(context, may_use_up);
        let mut budget = self.budget(index, context);
        let before = context.best_length();
        // With a rival, it matters whether a pass came close.
        let max_length =
            if self.methods.len() > 1 { before + before / 10 } else { before.saturating_sub(1) };
        let state = &mut self.methods[index];
        let width = state.width;
        let is_last = may_use_up && state.is_last_turn(&budget);
        if is_last {
            budget.max_width = usize::MAX;
        }
        // A pass holds its moves, and so does the best solution, in vectors that grow twofold.
        let room = (budget.memory() / (4 * before.max(1) as u64)) as usize;
        budget.passes = state.method.most_passes(budget.free_threads()).min(room).max(1);
        let (length, budget) = budget
            .run_passes(|pass, budget| state.method.pass(state.turns + pass, max_length, budget));
        state.width *= if may_use_up && budget.is_limited() { 4 } else { 2 };
        state.node_cost = Some(budget.node_cost());
        state.turns += 1;
        state.losses = if length > max_length { state.losses + 1 } else { 0 };
        // A width that is not the one asked for was cut by the memory.
        let can_widen = !is_last && budget.max_width == width;
        if state.uses_segments
            && let Some(best) = context.best()
        {
            if is_last {
                context.offer(shorten(self.start, best, context));
            } else if length < before && !budget.is_limited() {
                // No turn is known to be the last, so each has a few rounds.
                context.offer(segments::shorten_for(self.start, best, state.turns, context));
            }
        }
        if length < before {
            self.methods.swap(0, index);
        } else if index > 0 && (state.losses == MOST_LOSSES || !can_widen) {
            self.methods.remove(index);
            return true;
        }
        can_widen
    }
}

impl Anytime<'_> {
    /// The leader, unless its rival has had fewer turns and can afford one. A rival that has been
    /// tried does not hold up the leader's last turn, except the favourite: its narrow passes may
    /// have been stuck by bad luck.
    fn next_method(&self, context: &SearchContext, may_use_up: bool) -> usize {
        let [leader, rival] = &self.methods[..] else { return 0 };
        let is_short = |index: usize| {
            may_use_up && self.methods[index].is_last_turn(&self.budget(index, context))
        };
        let is_behind = rival.turns < leader.turns;
        let is_due = if is_short(0) {
            rival.is_favourite || (is_behind && rival.turns == 0)
        } else {
            is_behind
        };
        usize::from(is_due && !is_short(1))
    }

    fn budget<'c>(&self, index: usize, context: &'c SearchContext<'c>) -> BeamWidths<'c> {
        let KindState { width, node_cost, uses_segments, .. } = self.methods[index];
        let mut budget = BeamWidths::new(context, width, node_cost);
        if uses_segments {
            budget.leave_time_for_segments();
        }
        budget
    }
}

impl KindState {
    fn is_last_turn(&self, budget: &BeamWidths) -> bool {
        budget.affordable(self.nodes_needed) < LAST_GROWTH * self.width as f64
    }
}
