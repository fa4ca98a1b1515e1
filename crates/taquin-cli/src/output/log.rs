use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use super::{count, duration, note};

/// Progress for a log file: plain lines, the first at once and the others at an interval.
pub struct Log {
    interval: Duration,
    started: Instant,
    last_line: Option<Instant>,
}

impl Log {
    pub fn new(interval: Duration) -> Log {
        Log { interval, started: Instant::now(), last_line: None }
    }

    pub fn show(&mut self, answered: usize, share: f64, message: impl Display) {
        if self.last_line.is_some_and(|written| written.elapsed() < self.interval) {
            return;
        }
        self.last_line = Some(Instant::now());
        let mut so_far = duration(self.started.elapsed());
        if answered > 0 {
            so_far += &format!(", {} answered", count(answered, "board"));
        }
        note(format_args!("progress: {so_far}: {:.0}% {message}", (share * 100.0).floor()));
    }
}
