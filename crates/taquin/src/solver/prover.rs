//! Raises the lower bound, one iteration of IDA* at a time, with the best tables worth having.

use std::{sync::Arc, time::Duration};

use super::Solver;
use crate::{
    Progress,
    heuristic::linear_conflict,
    proof::{Batched, Iteration, Mark, WORTH_A_TRIAL, plain},
    rules::Position,
    search::{Outcome, SearchContext},
    tables::{MAX_CELLS, TableSelector},
};

/// Work is weighed in nodes at these rough prices rather than by the clock, so that the same input
/// leads to the same choices.
const PLAIN_NODE_NANOS: f64 = 50.0;
const BATCHED_NODE_NANOS: f64 = 35.0;

/// How far a proof has come beyond its lower bound.
#[derive(Clone, Debug, Default)]
pub(super) struct Bookmark {
    /// A guess at the number of nodes in the iteration at the lower bound.
    pub expected: u64,
    /// How far that iteration, or the one after it, has come.
    pub mark: Option<Mark>,
}

pub(super) struct Prover<'a> {
    pub solver: &'a Solver,
    pub start: &'a Position,
    pub bookmark: Bookmark,
    ladder: Option<Arc<TableSelector>>,
    batched: Option<Batched>,
    last_nodes: u64,
    /// How many times as large as the one before an iteration is.
    growth: f64,
    /// The bound of the last forecast.
    foreseen: usize,
}

impl<'a> Prover<'a> {
    pub fn new(solver: &'a Solver, start: &'a Position, context: &SearchContext) -> Self {
        context.prove(linear_conflict(start));
        let ladder = (start.size.cells() <= MAX_CELLS)
            .then(|| solver.tables.selector(start.size, start.blank_home));
        Prover {
            solver,
            start,
            bookmark: Bookmark::default(),
            ladder,
            batched: None,
            last_nodes: 0,
            growth: 6.0,
            foreseen: 0,
        }
    }

    /// The time that one core takes for a node.
    pub fn node_nanos(&self) -> f64 {
        if self.batched.is_some() { BATCHED_NODE_NANOS } else { PLAIN_NODE_NANOS }
    }

    /// A guess at the time that one core needs for the iteration at `bound`.
    pub fn cost(&self, bound: usize, context: &SearchContext) -> Duration {
        let nanos = self.expected(bound, context).max(1.0) * self.node_nanos();
        Duration::from_secs_f64((nanos / 1e9).min(1e12))
    }

    fn expected(&self, bound: usize, context: &SearchContext) -> f64 {
        let iterations = bound.saturating_sub(context.lower_bound()) / 2;
        self.bookmark.expected.max(1) as f64 * self.growth.powi(iterations as i32)
    }

    /// Checks the guess at a large iteration's size against a sample of it. Returns whether it did.
    pub fn foresee(&mut self, bound: usize, context: &SearchContext) -> bool {
        let guess = self.expected(bound, context);
        let is_due = bound != self.foreseen && guess >= WORTH_A_TRIAL as f64;
        let Some(batched) = self.batched.as_ref().filter(|_| is_due) else { return false };
        let error = batched.forecast(bound, exact_threads(context), context) / guess;
        self.bookmark.expected = (self.bookmark.expected as f64 * error) as u64;
        self.foreseen = bound;
        true
    }

    /// The bound of the iteration that a checkpoint left unfinished, if that is still open.
    pub fn begun(&self, context: &SearchContext) -> Option<usize> {
        self.bookmark
            .mark
            .as_ref()
            .map(|mark| mark.bound)
            .filter(|&bound| bound >= context.lower_bound())
    }

    /// Whether it can search beyond the lower bound, where solutions may be shorter than it asks.
    pub fn can_skip(&self) -> bool {
        self.batched.is_some()
    }

    pub fn could_use_larger_tables(&self) -> bool {
        self.ladder.as_ref().is_some_and(|ladder| ladder.has_unbuilt_tier())
    }

    /// Takes up better tables, if they repay their cost with so much work `coming`.
    pub fn equip(&mut self, coming: Duration, context: &SearchContext) {
        let Some(ladder) = &self.ladder else { return };

        let budget = self.solver.table_budget();
        let let_go = &mut || self.batched = None;
        let tables =
            context.off_the_clock(|| ladder.tables(coming, budget, context.observer, let_go));
        let is_new = |tables: &_| self.batched.as_ref().is_none_or(|old| !old.uses(tables));
        if let Some(tables) = tables.filter(is_new) {
            let batched = Batched::new(tables, self.start);
            context.prove(batched.estimate());
            if self.last_nodes > 0 {
                self.bookmark.expected /= if self.batched.is_some() { 4 } else { 32 };
            }
            (self.batched, self.last_nodes, self.foreseen) = (Some(batched), 0, 0);
        }
    }

    /// Looks for a solution within `bound`, and raises the lower bound past it if there is none.
    pub fn iterate(
        &mut self,
        bound: usize,
        context: &SearchContext,
        on_progress: &(dyn Fn(&Bookmark) + Sync),
    ) {
        let (before, elapsed) = (context.nodes(), context.elapsed());
        let (at_lower_bound, expected) =
            (self.bookmark.expected, self.expected(bound, context) as u64);
        context.observer.progress(Progress::Proving {
            bound,
            share: 0.0,
            nodes: before,
            elapsed,
            remaining: None,
        });
        let resume = self.bookmark.mark.take().filter(|mark| mark.bound == bound);
        let outcome = match &self.batched {
            Some(batched) => {
                let bookmark =
                    &|mark| on_progress(&Bookmark { expected: at_lower_bound, mark: Some(mark) });
                let (threads, resume) = (exact_threads(context), resume.as_ref());
                batched.run(Iteration { bound, expected, threads, resume, bookmark }, context)
            }
            // Its size is hard to foresee, so it gives up in time for other methods to have a turn.
            None => plain::within(self.start, bound, 4 * expected + 4096, context),
        };
        let nodes = context.nodes() - before;
        if let Some(ladder) = &self.ladder {
            ladder.spend(Duration::from_secs_f64(nodes as f64 * self.node_nanos() / 1e9));
        }
        match outcome {
            Outcome::Found(moves) => context.offer(moves),
            Outcome::Stopped => self.bookmark.expected = at_lower_bound.max(2 * nodes),
            Outcome::Refuted => {
                // Every solution has the parity of the blank's distance from home.
                context.prove(bound + 2);
                if self.last_nodes >= 100 {
                    self.growth = (nodes as f64 / self.last_nodes as f64).clamp(2.0, 10.0);
                }
                self.last_nodes = if resume.is_none() { nodes } else { expected };
                self.bookmark.expected = (self.last_nodes as f64 * self.growth) as u64;
                on_progress(&self.bookmark);
            }
        }
    }

    /// Looks for a solution of `bound` moves from a position `depth` moves from the start, which
    /// has no shorter one.
    pub fn within(
        &self,
        position: &Position,
        bound: usize,
        depth: usize,
        context: &SearchContext,
    ) -> Outcome {
        let Some(batched) = &self.batched else {
            return plain::within(position, bound, u64::MAX, context);
        };
        let (expected, threads) = (self.bookmark.expected >> depth.min(63), exact_threads(context));
        batched
            .at(position)
            .run(Iteration { bound, expected, threads, resume: None, bookmark: &|_| {} }, context)
    }
}

/// Threads race each other, so a node limit, which promises the same answer each time, gets one.
fn exact_threads(context: &SearchContext) -> usize {
    if context.limits.nodes.is_some() { 1 } else { context.limits.threads }
}
