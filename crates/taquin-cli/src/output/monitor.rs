use std::{
    fmt::Display,
    io::{self, IsTerminal},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use taquin::{Note, Observer, Progress};

use super::{count, interrupt::Interrupt, note, with_hint};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);
const STEPS: u64 = 1000;

/// The terminal's view of a search: a progress bar and notes on standard error, and Ctrl-C.
pub struct Monitor {
    interrupt: Interrupt,
    /// Absent unless standard error is a terminal.
    display: Option<Mutex<Screen>>,
}

#[derive(Default)]
struct Screen {
    bar: Option<ProgressBar>,
    since: Option<Instant>,
    best: Option<usize>,
    /// The work on one board, or on a table, has reported its progress.
    searching: bool,
}

impl Monitor {
    /// From now on Ctrl-C cancels the search instead of ending the program.
    pub fn new() -> io::Result<Monitor> {
        let display = io::stderr().is_terminal().then(Mutex::default);
        Ok(Monitor { interrupt: Interrupt::catch()?, display })
    }

    /// Waits for input. Meanwhile Ctrl-C ends the program at once, so flush the output first.
    /// Gives `None`, without waiting, if Ctrl-C has already come.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> Option<T> {
        self.interrupt.while_idle(wait)
    }

    /// Takes the bar away, as must be done before printing a result.
    pub fn clear(&self) {
        if let Some(bar) = self.screen().and_then(|mut screen| std::mem::take(&mut *screen).bar) {
            bar.finish_and_clear();
        }
    }

    /// Shows a bar that is `share` full, from 0 to 1, once the work has gone on for a moment.
    pub fn show(&self, share: f64, message: impl Display) {
        let Some(mut screen) = self.screen() else { return };
        let waited = screen.since.get_or_insert_with(Instant::now).elapsed();
        if waited >= PATIENCE {
            let bar = screen.bar.get_or_insert_with(new_bar);
            bar.set_message(message.to_string());
            bar.set_position((share * STEPS as f64) as u64);
        }
    }

    /// Says that `done` of `total` boards are answered. That ends the bar of a single search, and
    /// advances that of a batch whose searches have none.
    pub fn answered(&self, done: usize, total: usize) {
        let Some(searching) = self.screen().map(|screen| screen.searching) else { return };
        if searching || done == total {
            self.clear();
        } else {
            self.show(done as f64 / total as f64, format_args!("of {}", count(total, "board")));
        }
    }

    /// Prints a line on standard error, above the bar.
    pub fn note(&self, message: impl Display) {
        match self.screen().as_ref().and_then(|screen| screen.bar.as_ref()) {
            Some(bar) => bar.suspend(|| note(message)),
            None => note(message),
        }
    }

    fn show_best(&self, best: usize, bound: usize) {
        if let Some(mut screen) = self.screen() {
            screen.best = Some(best);
        }
        let (share, best) = (bound as f64 / best.max(1) as f64, count(best, "move"));
        let bound = HumanCount(bound as u64);
        self.show(share, format_args!("best so far {best}, at least {bound} needed"));
    }

    fn screen(&self) -> Option<MutexGuard<'_, Screen>> {
        Some(self.display.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:12.cyan/dim} {percent:>3}% {wide_msg}");
    ProgressBar::new(STEPS).with_style(style.expect("the template is valid"))
}

impl Observer for Monitor {
    fn progress(&self, progress: Progress<'_>) {
        if let Some(mut screen) = self.screen() {
            screen.searching = true;
        }
        match progress {
            Progress::Note(text) => self.note(format_args!("note: {text}")),
            _ if self.display.is_none() => {}
            Progress::Building { name, share, .. } => {
                self.show(share, format_args!("building {name}"));
            }
            Progress::Improved(solution) => {
                self.show_best(solution.length(), solution.lower_bound())
            }
            Progress::Shortening { length, bound, .. } => self.show_best(length, bound),
            Progress::Proving { bound, share, nodes, elapsed, remaining, .. } => {
                let best = self.screen().and_then(|screen| screen.best);
                let best = best.map_or(String::new(), |best| format!(" (best {best})"));
                let rate = nodes as f64 / elapsed.as_secs_f64().max(1e-6) / 1e6;
                let left = |time| format!(", {:#} left", HumanDuration(time));
                let left = remaining.map_or(String::new(), left);
                self.show(share, format_args!("trying {bound}{best}, {rate:.1} M nodes/s{left}"));
            }
            _ => {}
        }
    }

    fn note(&self, note: &Note) {
        Monitor::note(self, with_hint(format_args!("note: {note}"), note.hint()));
    }

    fn cancelled(&self) -> bool {
        self.interrupt.is_requested()
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.clear();
    }
}
