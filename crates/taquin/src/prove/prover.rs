//! Raises the lower bound, one iteration of IDA* at a time, with the best tables worth having.

use std::{sync::Arc, time::Duration};

use super::{
    iteration::Iteration,
    plain,
    progress::{IterationCursor, ProofProgress},
    tree::WORTH_SAMPLING,
    ways::{WaySearch, Ways},
};
use crate::{
    Progress,
    heuristic::{by_axes, linear_conflict},
    puzzle::Problem,
    search::{Outcome, SearchContext, scale},
    tables::{TableSelector, TableSet, TableSupply},
};

const PLAIN_NODE_TIME: Duration = Duration::from_nanos(50);
/// An iteration that was not sampled stops at this many times the nodes expected, to be sampled.
/// It might otherwise use up a time limit before any solution is sought.
const MAX_SURPRISE: u64 = 16;
/// Costs stay below this, so that they can be added and multiplied.
const MAX_COST: Duration = Duration::from_secs(1 << 40);

pub(crate) struct Prover<'a> {
    pub ways: Ways,
    pub progress: ProofProgress,
    problem: &'a Problem<'a>,
    supply: TableSupply<'a>,
    /// The way whose turn it is. The fields below are about it.
    way: usize,
    /// `None` on a board that is too large for tables.
    selector: Option<Arc<TableSelector>>,
    /// `None` until tables are worth having.
    search: Option<WaySearch>,
    last_iteration_nodes: u64,
    /// How many times as large as the one before an iteration is.
    growth: f64,
    /// By how much an iteration raises the bound.
    leap: usize,
    /// The bound of the iteration that was last sampled.
    sampled_bound: usize,
    /// For each of the other ways, a guess at the nodes of its next iteration.
    waiting_nodes: Vec<u64>,
}

impl<'a> Prover<'a> {
    /// `None` if IDA* has no means to prove the problem.
    pub fn new(problem: &'a Problem<'a>, supply: TableSupply<'a>) -> Option<Self> {
        let ways = Ways::of(problem)?;
        // Where inversions raise the bound, the first iteration is as large as a later one would be.
        let start = &problem.start;
        let skipped =
            if problem.rules.is_ordinary() { by_axes(start) - linear_conflict(start) } else { 0 };
        let expected_nodes = ways.typical_growth.powi(skipped.min(60) as i32 / 2) as u64 - 1;
        Some(Prover {
            progress: ProofProgress { expected_nodes, ..ProofProgress::default() },
            problem,
            supply,
            way: 0,
            selector: ways.tables(0).map(|key| supply.store.selector(key)),
            search: None,
            last_iteration_nodes: 0,
            growth: ways.typical_growth,
            leap: ways.first_leap.unwrap_or(ways.stride),
            sampled_bound: 0,
            waiting_nodes: vec![0; ways.count()],
            ways,
        })
    }

    /// Of several ways, takes up one whose bound is the lower bound.
    pub fn turn_to_nearest_way(&mut self, context: &SearchContext) {
        if self.ways.count() == 1 {
            return;
        }
        let ProofProgress { bounds, cursor, expected_nodes } = &mut self.progress;
        if bounds.is_empty() {
            *bounds = self.ways.first_bounds();
        }
        let lower_bound = context.lower_bound();
        for bound in bounds.iter_mut().filter(|bound| **bound < lower_bound) {
            *bound = lower_bound + (lower_bound - *bound) % 2;
        }
        let unfinished = cursor.as_ref().map(|cursor| cursor.way);
        let nearest = (0..bounds.len()).min_by_key(|&way| (bounds[way], Some(way) != unfinished));
        let nearest = nearest.expect("a solvable board has a way");
        context.prove(bounds[nearest]);
        if nearest == self.way {
            return;
        }
        if unfinished != Some(nearest) {
            self.waiting_nodes[self.way] = *expected_nodes;
            *expected_nodes = self.waiting_nodes[nearest];
            *cursor = None;
        }
        self.way = nearest;
        self.selector = self.ways.tables(nearest).map(|key| self.supply.store.selector(key));
        (self.search, self.last_iteration_nodes, self.sampled_bound) = (None, 0, 0);
    }

    /// Whether better tables have shown the present way to be longer than another.
    pub fn is_on_a_longer_way(&self, context: &SearchContext) -> bool {
        self.progress.bounds.get(self.way).is_some_and(|&bound| bound != context.lower_bound())
    }

    /// The time that one core takes for a node.
    pub fn node_time(&self) -> Duration {
        if self.has_tables() { self.ways.node_time } else { PLAIN_NODE_TIME }
    }

    /// A guess at the time that one core needs for the iteration at `bound`.
    pub fn cost(&self, bound: usize, context: &SearchContext) -> Duration {
        scale(self.node_time(), self.expected_nodes(bound, context).max(1.0)).min(MAX_COST)
    }

    /// The same for the iteration that would prove the best solution.
    pub fn last_cost(&self, context: &SearchContext) -> Duration {
        self.cost(context.too_long().saturating_sub(self.ways.stride), context)
    }

    fn expected_nodes(&self, bound: usize, context: &SearchContext) -> f64 {
        let iterations = bound.saturating_sub(context.lower_bound()) / self.leap;
        self.progress.expected_nodes.max(1) as f64 * self.growth.powi(iterations.min(1000) as i32)
    }

    /// The bound to try next, with so much time `left`.
    pub fn next_bound(&self, left: Duration, context: &SearchContext) -> usize {
        let lowest = context.lower_bound();
        if self.ways.first_leap.is_some() {
            let bound =
                self.unfinished_bound(context).unwrap_or(lowest.saturating_add(self.leap - 1));
            return bound.min(context.too_long() - 1).max(lowest);
        }
        if !self.has_tables() || !self.ways.is_next_to_last(lowest, context.best_length()) {
            return lowest;
        }
        let skips = match self.unfinished_bound(context) {
            Some(bound) => bound > lowest,
            None => 2 * self.last_cost(context) <= left,
        };
        if skips { lowest + self.ways.stride } else { lowest }
    }

    /// Corrects the guess at a large iteration's size by sampling it. Returns whether it did.
    pub fn refine_estimate(&mut self, bound: usize, context: &SearchContext) -> bool {
        let guess = self.expected_nodes(bound, context);
        let is_due = bound != self.sampled_bound && guess >= WORTH_SAMPLING as f64;
        let Some(way) = self.search.as_ref().filter(|_| is_due) else { return false };
        let threads = context.limits.racing_threads();
        let Some((_, nodes)) = way.search.sample(bound, WORTH_SAMPLING, threads, context) else {
            return false;
        };
        self.progress.expected_nodes = (self.progress.expected_nodes as f64 * nodes / guess) as u64;
        self.sampled_bound = bound;
        true
    }

    /// The bound of the iteration that a checkpoint left unfinished, if that is still open.
    pub fn unfinished_bound(&self, context: &SearchContext) -> Option<usize> {
        Some(self.progress.cursor.as_ref()?.bound).filter(|&bound| bound >= context.lower_bound())
    }

    /// Only with tables can it divide an iteration, or search beyond the lower bound.
    pub fn has_tables(&self) -> bool {
        self.search.is_some()
    }

    /// Whether it can run the iteration at `bound` with the tables that it has, if any.
    pub fn can_iterate(&self, bound: usize) -> bool {
        let has_trees =
            |way: &WaySearch| way.search.trees(way.search.first_strategy(), bound).is_some();
        self.ways.are_ordinary || self.search.as_ref().is_some_and(has_trees)
    }

    /// Whether the board has tables, but the memory limit holds none of them.
    pub fn lacks_memory(&self) -> bool {
        !self.has_tables() && self.selector.as_ref().is_some_and(|it| it.lacks_memory(self.supply))
    }

    pub fn could_use_larger_tables(&self) -> bool {
        self.selector.as_ref().is_some_and(|selector| selector.has_unbuilt_tier())
    }

    /// Changes to better tables, if they repay their cost with so much work `coming`, and so much
    /// time `left`.
    pub fn upgrade_tables(&mut self, coming: Duration, left: Duration, context: &SearchContext) {
        let Some(selector) = &self.selector else { return };
        let let_go = &mut || self.search = None;
        let select = || selector.tables(coming, left, self.supply, context.observer, let_go);
        if let Some(tables) = context.off_the_clock(select) {
            self.use_tables(tables, context);
        }
    }

    /// Changes to the best tables that can be had unasked, whatever they cost.
    #[cfg(feature = "cache")]
    pub fn take_best_tables(&mut self, context: &SearchContext) {
        let Some(selector) = &self.selector else { return };
        let let_go = &mut || self.search = None;
        let select = || selector.best_tables(self.supply, context.observer, let_go);
        if let Some(tables) = context.off_the_clock(select) {
            self.use_tables(tables, context);
        }
    }

    fn use_tables(&mut self, tables: Arc<TableSet>, context: &SearchContext) {
        if self.search.as_ref().is_some_and(|old| Arc::ptr_eq(&old.tables, &tables)) {
            return;
        }
        let way = self.ways.search(self.problem, self.way, tables);
        context.prove(self.progress.raise(self.way, way.search.estimate()));
        if self.last_iteration_nodes > 0 {
            // Better tables shrink the next iteration, and the first tables shrink it most.
            self.progress.expected_nodes /= if self.search.is_some() { 4 } else { 32 };
        }
        self.search = Some(way);
        self.last_iteration_nodes = 0;
        self.sampled_bound = 0;
    }

    /// Looks for a solution within `bound`, and raises the way's bound past it if there is none.
    pub fn iterate(
        &mut self,
        bound: usize,
        context: &SearchContext,
        on_progress: &(dyn Fn(&ProofProgress) + Sync),
    ) {
        let (elapsed, nodes_before) = context.spent();
        context.report(Progress::Proving {
            bound,
            share: 0.0,
            nodes: nodes_before,
            elapsed,
            remaining: None,
        });
        let expected_nodes = self.expected_nodes(bound, context) as u64;
        let resume = self.progress.cursor.take().filter(|cursor| cursor.bound == bound);
        let outcome = match &self.search {
            Some(WaySearch { search, .. }) => {
                let (way, progress) = (self.way, &self.progress);
                let is_guess = self.ways.are_ordinary && self.sampled_bound != bound;
                let allowance = expected_nodes.saturating_mul(MAX_SURPRISE).max(WORTH_SAMPLING);
                let iteration = Iteration {
                    bound,
                    expected_nodes,
                    last_node: if is_guess && resume.is_none() {
                        context.nodes().saturating_add(allowance)
                    } else {
                        u64::MAX
                    },
                    threads: context.limits.racing_threads(),
                    resume: resume.as_ref(),
                    on_progress: &|cursor| {
                        let cursor = Some(IterationCursor { way, ..cursor });
                        on_progress(&ProofProgress { cursor, ..progress.clone() })
                    },
                };
                iteration.run(&**search, context)
            }
            // Its size is hard to predict, so it gives up in time for other methods to have a turn.
            None => {
                let allowance = expected_nodes.saturating_add(1024).saturating_mul(4);
                plain::within(self.ways.start(self.way), bound, allowance, context)
            }
        };
        let nodes = context.spent().1 - nodes_before;
        if let Some(selector) = &self.selector {
            selector.spend(scale(self.node_time(), nodes as f64));
        }
        match outcome {
            Outcome::Found(moves) => context.offer(self.ways.solution(self.way, moves)),
            Outcome::Stopped => {
                self.progress.expected_nodes = self.progress.expected_nodes.max(2 * nodes);
            }
            Outcome::Refuted => {
                let beyond = self.progress.raise(self.way, bound + self.ways.stride);
                context.prove(beyond.min(context.best_length()));
                self.predict_next(if resume.is_none() { nodes } else { expected_nodes });
                on_progress(&self.progress);
            }
        }
    }

    /// Plans the iteration at `bound` for `cores` cores of other processes. `None` without tables.
    #[cfg(feature = "cache")]
    pub fn divide(
        &self,
        bound: usize,
        cores: usize,
        pieces_for: impl Fn(Duration) -> usize,
        context: &SearchContext,
    ) -> Option<(super::pieces::Division, &TableSet)> {
        let WaySearch { search, tables } = self.search.as_ref()?;
        let iteration = Iteration {
            bound,
            expected_nodes: self.expected_nodes(bound, context) as u64,
            last_node: u64::MAX,
            threads: cores,
            resume: self.progress.cursor.as_ref(),
            on_progress: &|_| {},
        };
        let mut division = iteration.divide(&**search, self.node_time(), pieces_for, context);
        division.cursor.way = self.way;
        Some((division, tables))
    }

    /// Guesses the next iteration's size from the `nodes` of the one that has just ended.
    fn predict_next(&mut self, nodes: u64) {
        if self.last_iteration_nodes >= 100 {
            self.growth = (nodes as f64 / self.last_iteration_nodes as f64).clamp(2.0, 10.0);
        }
        if self.ways.first_leap.is_some() {
            // The leap is steered so that iterations grow about as they do without costs.
            let typical = self.ways.typical_growth;
            let growth = nodes.max(1) as f64 / self.last_iteration_nodes.max(1) as f64;
            let factor = if nodes < 100 { 2.0 } else { typical.ln() / growth.max(1.01).ln() };
            if self.last_iteration_nodes > 0 {
                self.leap = ((self.leap as f64 * factor.clamp(0.5, 2.0)) as usize).max(2);
            }
            self.growth = typical;
        }
        self.last_iteration_nodes = nodes.max(1);
        self.progress.expected_nodes = (nodes as f64 * self.growth) as u64;
    }
}
