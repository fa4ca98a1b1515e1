//! Hands an iteration's units to threads, and keeps track of how far it has come.

use std::{
    collections::BTreeSet,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
    time::Duration,
};

use super::{
    Iteration,
    nodes::Node,
    units::{Unit, Units},
    walker::Walker,
};
use crate::{
    Move, Progress,
    search::{Control, Outcome},
};

const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Schedule<'a> {
    iteration: &'a Iteration<'a>,
    control: &'a Control<'a>,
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
        root: &Node,
        wanted: usize,
        iteration: &'a Iteration,
        control: &'a Control,
        walker: &mut Walker,
    ) -> Self {
        let ((units, total), began) = (Units::at_least(wanted, root, walker), control.elapsed());
        let ledger =
            Ledger { units, open: BTreeSet::new(), skipped: 0, refuted: 0, reported: began };
        Schedule {
            iteration,
            control,
            total,
            began,
            early_end: OnceLock::new(),
            ledger: ledger.into(),
        }
    }

    /// Runs units until none is left or the iteration ends early.
    pub fn work(&self, walker: &mut Walker, batch: usize) {
        let go_on = |nodes| {
            self.control.count(nodes);
            self.early_end.get().is_none() && !self.control.must_stop()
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
        self.control.count(walker.take_count());
    }

    pub fn outcome(self) -> Outcome {
        self.early_end.into_inner().unwrap_or(Outcome::Refuted)
    }

    fn take(&self, walker: &mut Walker) -> Option<Unit> {
        let (mut ledger, resume) = (self.ledger(), self.iteration.resume);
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
        let (mut ledger, elapsed) = (self.ledger(), self.control.elapsed());
        ledger.open.remove(prefix);
        ledger.refuted += 1;
        (self.iteration.bookmark)(ledger.open.first().map_or(prefix, |open| prefix.min(open)));
        if elapsed >= ledger.reported + REPORT_EVERY {
            ledger.reported = elapsed;
            let done = ledger.skipped + ledger.refuted;
            let still = self.total.saturating_sub(done) as f64 / ledger.refuted as f64;
            self.control.observer.progress(Progress::Proving {
                bound: self.iteration.bound,
                share: done as f64 / self.total as f64,
                nodes: self.control.nodes(),
                elapsed,
                remaining: Some(elapsed.saturating_sub(self.began).mul_f64(still)),
            });
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
