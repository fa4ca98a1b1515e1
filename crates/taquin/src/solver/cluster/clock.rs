//! Measures the time during which at least one of a proof's units was being searched. That leaves
//! out waiting for workers and loading tables.

use std::{ops::Range, time::Duration};

use crate::platform::Instant;

#[derive(Debug)]
pub(super) struct BusyClock {
    started: Instant,
    /// In order, and apart from each other.
    busy: Vec<Range<Duration>>,
}

impl BusyClock {
    pub fn new() -> BusyClock {
        BusyClock { started: Instant::now(), busy: Vec::new() }
    }

    /// Counts a search that has just ended.
    pub fn count(&mut self, time: Duration) {
        let end = self.started.elapsed();
        let mut start = end.saturating_sub(time);
        while let Some(overlapping) = self.busy.pop_if(|earlier| earlier.end >= start) {
            start = start.min(overlapping.start);
        }
        self.busy.push(start..end);
    }

    pub fn elapsed(&self) -> Duration {
        self.busy.iter().map(|period| period.end - period.start).sum()
    }
}
