//! Hands a leg's units to threads, and keeps track of how far it has come.

use std::{
    collections::BTreeSet,
    sync::{Mutex, MutexGuard, OnceLock},
    time::Duration,
};

use super::{
    Iteration, Mark,
    columns::MAX_BATCH,
    units::{Unit, Units},
    walker::Walker,
};
use crate::{
    Move, Progress,
    platform::threads::{self, lock},
    search::{Outcome, SearchContext},
};

/// A leg is cut into units of about this many nodes.
pub(super) const UNIT_NODES: u64 = 400_000;
const SMALLEST_UNIT_NODES: u64 = 2_000;
/// Below this many nodes, batches are half as wide.
const WIDE_BATCH_NODES: u64 = 30_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Schedule<'a> {
    iteration: &'a Iteration<'a>,
    /// The leg, and the part of it that needs no search.
    start: &'a Mark,
    legs: usize,
    context: &'a SearchContext<'a>,
    total: usize,
    began: Duration,
    /// Set by the first thread that finds a solution or meets a limit.
    early_end: OnceLock<Outcome>,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    units: Units,
    /// The prefixes of the units that were handed out and are not refuted.
    open: BTreeSet<Vec<Move>>,
    skipped: usize,
    refuted: usize,
    reported: Duration,
}

impl<'a> Schedule<'a> {
    pub fn new(
        iteration: &'a Iteration,
        start: &'a Mark,
        legs: usize,
        context: &'a SearchContext,
        mut walker: Walker,
    ) -> Self {
        let expected = iteration.expected / legs as u64;
        // Units differ widely in size, so threads end together only if each has many.
        let for_balance =
            (512 * (iteration.threads as u64 - 1)).min(expected / SMALLEST_UNIT_NODES);
        let wanted = for_balance.max(expected / UNIT_NODES) as usize;
        let ((units, total), began) =
            (Units::at_least(wanted, &mut walker, context), context.elapsed());
        let open = BTreeSet::new();
        let ledger = Mutex::new(Ledger { units, open, skipped: 0, refuted: 0, reported: began });
        let early_end = OnceLock::new();
        Schedule { iteration, start, legs, context, total, began, early_end, ledger }
    }

    /// Runs units on every thread until none is left or the leg ends early.
    pub fn run<'w>(self, walker: impl Fn() -> Walker<'w> + Sync) -> Outcome {
        threads::run(self.iteration.threads, |_| self.work(&mut walker()));
        self.early_end.into_inner().unwrap_or(Outcome::Refuted)
    }

    fn work(&self, walker: &mut Walker) {
        // Wide batches hide more latency, but they overshoot the first solution by more.
        let is_small = self.iteration.expected < WIDE_BATCH_NODES;
        let batch = if is_small { MAX_BATCH / 2 } else { MAX_BATCH };
        let go_on = |nodes| {
            self.context.count(nodes);
            self.early_end.get().is_none() && !self.context.must_stop()
        };
        while self.early_end.get().is_none()
            && let Some(Unit { prefix, node }) = self.take(walker)
        {
            match walker.search(&node, batch, &go_on) {
                Outcome::Refuted => self.close(&prefix),
                Outcome::Found(rest) => {
                    _ = self.early_end.set(Outcome::Found([prefix, rest].concat()))
                }
                Outcome::Stopped => _ = self.early_end.set(Outcome::Stopped),
            }
        }
        self.context.count(walker.take_count());
    }

    fn take(&self, walker: &mut Walker) -> Option<Unit> {
        let (mut ledger, resume) = (self.ledger(), &self.start.moves);
        loop {
            let unit = ledger.units.next(walker)?;
            let shared = unit.prefix.len().min(resume.len());
            if unit.prefix[..shared] >= resume[..shared] {
                ledger.open.insert(unit.prefix.clone());
                return Some(unit);
            }
            ledger.skipped += 1;
        }
    }

    fn close(&self, prefix: &[Move]) {
        let (mut ledger, elapsed) = (self.ledger(), self.context.elapsed());
        ledger.open.remove(prefix);
        ledger.refuted += 1;
        let moves = ledger.open.first().map_or(prefix, |open| prefix.min(open)).to_vec();
        (self.iteration.bookmark)(Mark { moves, ..*self.start });
        if elapsed >= ledger.reported + REPORT_EVERY {
            ledger.reported = elapsed;
            // A route's legs are about equal in size.
            let done = self.start.leg * self.total + ledger.skipped + ledger.refuted;
            let all = done.max(self.legs * self.total);
            let still = (all - done) as f64 / ledger.refuted as f64;
            self.context.observer.progress(Progress::Proving {
                bound: self.iteration.bound,
                share: done as f64 / all as f64,
                nodes: self.context.nodes(),
                elapsed,
                remaining: Some(elapsed.saturating_sub(self.began).mul_f64(still)),
            });
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }
}
