//! Hands a tree's units to threads, and reports on their progress.

use std::{
    ops::Range,
    sync::{Mutex, OnceLock},
    time::Duration,
};

use super::{
    iteration::Iteration,
    progress::IterationCursor,
    ranges::{Boundary, paths},
    tree::SearchTree,
    units::{Units, WorkUnit},
};
use crate::{
    Progress,
    platform::threads::{self, lock},
    search::{Outcome, SearchContext},
};

/// A tree is split into units of about this many nodes.
pub(super) const UNIT_NODES: u64 = 400_000;
const SMALLEST_UNIT_NODES: u64 = 2_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The search of one tree.
pub(super) struct Schedule<'a> {
    iteration: &'a Iteration<'a>,
    tree: &'a dyn SearchTree,
    /// How many trees the iteration has.
    tree_count: usize,
    context: &'a SearchContext<'a>,
    unit_count: usize,
    began: Duration,
    /// Set by the first thread that finds a solution or meets a limit.
    early_end: OnceLock<Outcome>,
    queue: Mutex<Queue<'a>>,
}

/// The units start in alphabetical order, and end in any order.
struct Queue<'a> {
    units: Units<'a>,
    /// Where the last unit that was started ends.
    started_until: Boundary,
    cursor: IterationCursor,
    /// The units that were refuted before the proof was resumed, and those refuted since.
    skipped: usize,
    refuted: usize,
    last_report: Duration,
}

impl<'a> Schedule<'a> {
    pub fn new(
        iteration: &'a Iteration,
        tree: &'a dyn SearchTree,
        tree_count: usize,
        cursor: IterationCursor,
        context: &'a SearchContext,
    ) -> Self {
        let nodes = iteration.expected_nodes / tree_count as u64;
        let for_balance = tree.units_per_thread() * (iteration.threads as u64 - 1);
        let wanted = for_balance.min(nodes / SMALLEST_UNIT_NODES).max(nodes / UNIT_NODES);
        let (units, unit_count) = tree.split(tree.paths(), wanted as usize, context);
        let began = context.elapsed();
        let started_until = tree.paths().start;
        let queue =
            Queue { units, started_until, cursor, skipped: 0, refuted: 0, last_report: began };
        Schedule {
            iteration,
            tree,
            tree_count,
            context,
            unit_count,
            began,
            early_end: OnceLock::new(),
            queue: queue.into(),
        }
    }

    /// Runs units on every thread until none is left, or until the search ends early.
    pub fn run(self) -> Outcome {
        threads::run(self.iteration.threads, |_| self.work());
        self.early_end.into_inner().unwrap_or(Outcome::Refuted)
    }

    fn work(&self) {
        let Iteration { expected_nodes, last_node, threads, .. } = *self.iteration;
        let mut search = self.tree.search(expected_nodes, threads, self.context);
        let keep_going = |nodes| {
            self.context.count(nodes);
            let is_allowed = self.context.nodes() < last_node;
            is_allowed && self.early_end.get().is_none() && !self.context.is_over()
        };
        while self.early_end.get().is_none()
            && let Some((unit, range)) = self.next_unit()
        {
            match search.run(&unit, &keep_going) {
                Outcome::Refuted => self.record_refuted(range),
                outcome => _ = self.early_end.set(outcome),
            }
        }
        self.context.count(search.uncounted_nodes());
    }

    /// The next unit, and the range that it stands for. That takes in the paths since the unit
    /// before, which are pruned or refuted, so that the ranges join up.
    fn next_unit(&self) -> Option<(WorkUnit, Range<Boundary>)> {
        let Queue { units, started_until, cursor, skipped, .. } = &mut *lock(&self.queue);
        for unit in units {
            let own = paths(self.tree.number(), &unit.prefix);
            if !cursor.refuted.contains(&own) {
                let start = std::mem::replace(started_until, own.end.clone());
                return Some((unit, start..own.end));
            }
            *skipped += 1;
        }
        None
    }

    fn record_refuted(&self, range: Range<Boundary>) {
        let now = self.context.elapsed();
        let mut queue = lock(&self.queue);
        queue.cursor.refuted.insert(range);
        queue.refuted += 1;
        let cursor = queue.cursor.clone();
        let report = (now >= queue.last_report + REPORT_EVERY).then(|| {
            queue.last_report = now;
            self.report(&queue, now)
        });
        // The other threads must not wait for a disk or an observer.
        drop(queue);
        (self.iteration.on_progress)(cursor);
        if let Some(report) = report {
            self.context.report(report);
        }
    }

    fn report(&self, queue: &Queue, now: Duration) -> Progress<'static> {
        // An iteration's trees are about equal in size.
        let done = self.tree.number() * self.unit_count + queue.skipped + queue.refuted;
        let all = done.max(self.tree_count * self.unit_count);
        let spent = now.saturating_sub(self.began);
        let (elapsed, nodes) = self.context.spent();
        Progress::Proving {
            bound: self.iteration.bound,
            share: done as f64 / all as f64,
            nodes,
            elapsed,
            remaining: Some(spent.mul_f64((all - done) as f64 / queue.refuted as f64)),
        }
    }
}
