use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);
const STEPS: u64 = 1000;

/// Progress on a terminal: one line that is redrawn.
#[derive(Default)]
pub struct Bar {
    drawn: Option<ProgressBar>,
    since: Option<Instant>,
}

impl Bar {
    pub fn show(&mut self, share: f64, message: impl Display) {
        if self.since.get_or_insert_with(Instant::now).elapsed() >= PATIENCE {
            let bar = self.drawn.get_or_insert_with(new_bar);
            bar.set_message(message.to_string());
            bar.set_position((share * STEPS as f64) as u64);
        }
    }

    pub fn clear(&mut self) {
        self.since = None;
        if let Some(bar) = self.drawn.take() {
            bar.finish_and_clear();
        }
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend(&self, print: impl FnOnce()) {
        match &self.drawn {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:12.cyan/dim} {percent:>3}% {wide_msg}");
    ProgressBar::new(STEPS).with_style(style.expect("the template is valid"))
}
