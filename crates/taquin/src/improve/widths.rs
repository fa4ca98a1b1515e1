//! Chooses beam widths so that a pass ends just before the time limit.
//!
//! Widths do not follow a node limit. A larger one thus makes all the passes that a smaller one
//! finished, and cannot end with a longer solution.

use std::time::Duration;

use super::beam::OutOfMemory;
use crate::{Move, platform::threads, search::SearchContext};

/// The share of the time limit that a pass plans to have used when it ends.
const AIM: f64 = 0.99;
/// The same, where the rest goes to solving segments again.
const AIM_BEFORE_SEGMENTS: f64 = 0.85;
/// The same, for a stage that loses much if it is cut short.
const AIM_OF_LAST_STAGE: f64 = 0.96;
/// What a node is taken to cost until that has been measured.
const FIRST_GUESS: Duration = Duration::from_nanos(80);
/// The earlier cost of a node weighs as much as this many newly measured nodes.
const PRIOR_NODES: f64 = 4000.0;
/// The beams' memory, however much is allowed. Wider beams gain next to nothing.
const MAX_MEMORY: u64 = 768 << 20;

/// What a pass from the start to the goal may use.
#[derive(Clone)]
pub(super) struct BeamWidths<'a> {
    pub context: &'a SearchContext<'a>,
    /// The width to use where the limits allow it.
    pub max_width: usize,
    /// How many passes run side by side, sharing the threads and the memory.
    pub passes: usize,
    aim: f64,
    follows_nodes: bool,
    earlier_node_cost: f64,
    used_before: f64,
    nodes: u64,
}

impl<'a> BeamWidths<'a> {
    /// Starts a pass. `node_cost` is what [`BeamWidths::node_cost`] said after the pass before.
    pub fn new(context: &'a SearchContext<'a>, max_width: usize, node_cost: Option<f64>) -> Self {
        let mut budget = BeamWidths {
            context,
            max_width,
            passes: 1,
            aim: AIM,
            follows_nodes: false,
            earlier_node_cost: 0.0,
            used_before: 0.0,
            nodes: 0,
        };
        budget.earlier_node_cost = node_cost.unwrap_or_else(|| budget.share(FIRST_GUESS));
        budget.used_before = budget.used();
        budget
    }

    /// For a search of one pass, whose width follows a node limit too.
    pub fn following(context: &'a SearchContext<'a>) -> Self {
        let mut budget = BeamWidths::new(context, usize::MAX, None);
        budget.follows_nodes = true;
        budget
    }

    /// For the last stage of a pass, whose nodes take about this many times as long.
    pub fn for_last_stage(&self, times: f64) -> Self {
        let earlier_node_cost = times * self.node_cost();
        let aim = self.aim.min(AIM_OF_LAST_STAGE);
        BeamWidths { aim, earlier_node_cost, used_before: self.used(), nodes: 0, ..self.clone() }
    }

    /// Plans to leave some of the limits for solving segments again.
    pub fn leave_time_for_segments(&mut self) {
        self.aim = AIM_BEFORE_SEGMENTS;
    }

    /// How many passes may run side by side.
    pub fn free_threads(&self) -> usize {
        if cfg!(feature = "threads") { self.context.limits.racing_threads() } else { 1 }
    }

    /// Runs the passes side by side, and offers their solutions. Returns the least length, or
    /// `usize::MAX`, and the first pass's budget.
    pub fn run_passes(
        &self,
        pass: impl Fn(usize, &mut Self) -> Option<Vec<Move>> + Sync,
    ) -> (usize, Self) {
        let mut results = threads::run(self.passes, |index| {
            let mut budget = self.clone();
            let moves = pass(index, &mut budget).filter(|_| !self.is_cut_short());
            let length = moves.as_ref().map_or(usize::MAX, |moves| self.context.length(moves));
            if let Some(moves) = moves {
                self.context.offer(moves);
            }
            (length, budget)
        });
        let least = results.iter().map(|&(length, _)| length).min().unwrap_or(usize::MAX);
        (least, results.swap_remove(0).1)
    }

    /// Whether the pass met a node limit. It is then thrown away, since a slightly larger limit
    /// would have cut it elsewhere, perhaps with a longer result.
    fn is_cut_short(&self) -> bool {
        let is_reached = |limit| self.context.nodes() >= limit;
        self.context.limits.nodes.is_some_and(is_reached)
    }

    pub fn threads(&self) -> usize {
        self.context.limits.threads / self.passes
    }

    /// The bytes that the pass may use.
    pub fn memory(&self) -> u64 {
        self.context.memory().min(MAX_MEMORY) / self.passes as u64
    }

    /// Lowers the greatest width to what the memory allows.
    pub fn fit(&mut self, bytes_per_width: usize) {
        let most = (self.memory() / bytes_per_width as u64) as usize;
        self.max_width = self.max_width.min(most).max(1);
    }

    /// Ends the pass if the system refused a buffer, and keeps later passes from trying wider beams.
    pub fn check_memory(&mut self, outcome: Result<(), OutOfMemory>) -> Option<()> {
        outcome.inspect_err(|_| self.max_width = 1).ok()
    }

    pub fn count(&mut self, nodes: usize) {
        self.nodes += nodes as u64;
        self.context.count(nodes as u64);
    }

    /// Whether there is a time limit, which the widths follow.
    pub fn is_limited(&self) -> bool {
        self.share(FIRST_GUESS) > 0.0
    }

    /// The share of the time limit that one node takes. It is 0 where there is none.
    pub fn node_cost(&self) -> f64 {
        let spent = self.used() - self.used_before;
        (spent + PRIOR_NODES * self.earlier_node_cost) / (self.nodes as f64 + PRIOR_NODES)
    }

    /// Whether more than `reserve` is left of the time, and some of the nodes.
    pub fn can_spare(&self, reserve: Duration) -> bool {
        self.share(self.context.elapsed() + reserve) < 1.0 && !self.context.must_stop()
    }

    /// The width that the limits allow, if each unit of it needs this many more nodes.
    pub fn affordable(&self, nodes: f64) -> f64 {
        let by_nodes = self.context.left().nodes.filter(|_| self.follows_nodes);
        let by_time = (self.aim - self.used()) / (self.node_cost() * nodes);
        by_time.min(by_nodes.map_or(f64::INFINITY, |left| left as f64 / nodes))
    }

    /// The width to use now, if each unit of it needs this many more nodes.
    pub fn width(&self, nodes: f64) -> usize {
        (self.affordable(nodes) as usize).clamp(1, self.max_width)
    }

    fn used(&self) -> f64 {
        self.share(self.context.elapsed())
    }

    /// The share of the time limit that this is.
    fn share(&self, time: Duration) -> f64 {
        self.context.limits.time.map_or(0.0, |limit| time.div_duration_f64(limit))
    }
}
