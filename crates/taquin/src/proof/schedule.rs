//! Hands a tree's units to threads, and reports on their progress.

use std::{
    sync::{Mutex, OnceLock},
    time::Duration,
};

use super::{
    iteration::Iteration,
    kernel::{KernelKind, UnitSearch},
    progress::{IterationCursor, TreeProgress},
    tree::SearchTree,
    units::{Units, WorkUnit, split},
};
use crate::{
    Progress,
    platform::threads::{self, lock},
    search::{Outcome, SearchContext},
};

/// A tree is split into units of about this many nodes.
pub(super) const UNIT_NODES: u64 = 400_000;
const SMALLEST_UNIT_NODES: u64 = 2_000;
/// Units differ widely in size, so threads end together only if each has many.
const UNITS_PER_EXTRA_THREAD: u64 = 512;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The search of one tree.
pub(super) struct Schedule<'a> {
    iteration: &'a Iteration<'a>,
    /// The iteration's trees, of which `cursor` names one and the part of it that needs no search.
    trees: &'a [SearchTree<'a>],
    cursor: &'a IterationCursor,
    context: &'a SearchContext<'a>,
    unit_count: usize,
    began: Duration,
    /// Set by the first thread that finds a solution or meets a limit.
    early_end: OnceLock<Outcome>,
    queue: Mutex<Queue<'a>>,
}

struct Queue<'a> {
    units: Units<'a>,
    progress: TreeProgress,
    last_report: Duration,
}

impl<'a> Schedule<'a> {
    pub fn new(
        iteration: &'a Iteration,
        trees: &'a [SearchTree],
        cursor: &'a IterationCursor,
        context: &'a SearchContext,
    ) -> Self {
        let nodes = iteration.expected_nodes / trees.len() as u64;
        let for_balance = UNITS_PER_EXTRA_THREAD * (iteration.threads as u64 - 1);
        let wanted = for_balance.min(nodes / SMALLEST_UNIT_NODES).max(nodes / UNIT_NODES);
        let (units, unit_count) = split(&trees[cursor.tree], wanted as usize, context);
        let began = context.elapsed();
        Schedule {
            iteration,
            trees,
            cursor,
            context,
            unit_count,
            began,
            early_end: OnceLock::new(),
            queue: Queue { units, progress: TreeProgress::default(), last_report: began }.into(),
        }
    }

    /// Runs units on every thread until none is left, or until the search ends early.
    pub fn run(self, kernel: KernelKind) -> Outcome {
        threads::run(self.iteration.threads, |_| self.work(kernel));
        self.early_end.into_inner().unwrap_or(Outcome::Refuted)
    }

    fn work(&self, kernel: KernelKind) {
        let tree = &self.trees[self.cursor.tree];
        let mut search = UnitSearch::new(tree, kernel, self.iteration.expected_nodes);
        let keep_going = |nodes| {
            self.context.count(nodes);
            self.early_end.get().is_none() && !self.context.must_stop()
        };
        while self.early_end.get().is_none()
            && let Some(unit) = self.next_unit()
        {
            match search.run(&unit, &keep_going) {
                Outcome::Refuted => self.record_refuted(&unit),
                Outcome::Found(path) => _ = self.early_end.set(Outcome::Found(tree.solution(path))),
                Outcome::Stopped => _ = self.early_end.set(Outcome::Stopped),
            }
        }
        self.context.count(search.uncounted_nodes());
    }

    fn next_unit(&self) -> Option<WorkUnit> {
        let Queue { units, progress, .. } = &mut *lock(&self.queue);
        for unit in units {
            if !unit.precedes(&self.cursor.refuted_before) {
                progress.start(&unit);
                return Some(unit);
            }
            progress.skipped += 1;
        }
        None
    }

    fn record_refuted(&self, unit: &WorkUnit) {
        let now = self.context.elapsed();
        let mut queue = lock(&self.queue);
        let refuted_before = queue.progress.refute(unit);
        let report = (now >= queue.last_report + REPORT_EVERY).then(|| {
            queue.last_report = now;
            self.report(&queue.progress, now)
        });
        // The other threads must not wait for a disk or an observer.
        drop(queue);
        (self.iteration.on_progress)(IterationCursor { refuted_before, ..*self.cursor });
        if let Some(report) = report {
            self.context.observer.progress(report);
        }
    }

    fn report(&self, progress: &TreeProgress, now: Duration) -> Progress<'static> {
        // An iteration's trees are about equal in size.
        let done = self.cursor.tree * self.unit_count + progress.skipped + progress.refuted;
        let all = done.max(self.trees.len() * self.unit_count);
        let spent = now.saturating_sub(self.began);
        Progress::Proving {
            bound: self.cursor.bound,
            share: done as f64 / all as f64,
            nodes: self.context.nodes(),
            elapsed: now,
            remaining: Some(spent.mul_f64((all - done) as f64 / progress.refuted as f64)),
        }
    }
}
