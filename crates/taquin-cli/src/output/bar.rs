use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use console::{Term, style, truncate_str};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);
const REDRAW_EVERY: Duration = Duration::from_millis(50);
const WIDTH: usize = 12;
/// Room for the `^C` that the terminal echoes. Were that to wrap, the bar could not be erased,
/// which is why this is not indicatif's bar: that one fills its line.
const MARGIN: usize = 3;

/// Progress on a terminal: one line that is redrawn.
#[derive(Default)]
pub struct Bar {
    /// When the line is next to be drawn.
    due: Option<Instant>,
    line: Option<String>,
}

impl Bar {
    pub fn show(&mut self, share: f64, message: impl Display) {
        let now = Instant::now();
        if now < *self.due.get_or_insert(now + PATIENCE) {
            return;
        }
        self.due = Some(now + REDRAW_EVERY);
        let share = share.clamp(0.0, 1.0);
        let filled = (share * WIDTH as f64) as usize;
        let done = style("█".repeat(filled)).for_stderr().cyan();
        let rest = style("░".repeat(WIDTH - filled)).for_stderr().dim();
        self.line = Some(format!("{done}{rest} {:>3.0}% {message}", share * 100.0));
        self.draw();
    }

    pub fn clear(&mut self) {
        self.erase();
        *self = Bar::default();
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.erase();
        print();
        self.draw();
    }

    fn draw(&self) {
        let Some(line) = &self.line else { return };
        let terminal = Term::buffered_stderr();
        let columns = usize::from(terminal.size().1).saturating_sub(MARGIN);
        _ = terminal.clear_line();
        _ = terminal.write_str(&truncate_str(line, columns, ""));
        _ = terminal.flush();
    }

    fn erase(&self) {
        if self.line.is_some() {
            _ = Term::stderr().clear_line();
        }
    }
}
