//! The full-screen game.

mod adviser;
mod app;
mod grid;
#[cfg(test)]
mod tests;
mod view;

use std::{
    env, io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use ratatui::{
    crossterm::{
        event::{self, DisableMouseCapture, EnableMouseCapture},
        execute,
    },
    style::Color,
};
use signal_hook::consts::TERM_SIGNALS;
use taquin::game::Game;

use self::app::App;
use super::Dealer;
use crate::output::Status;

const FRAME: Duration = Duration::from_millis(30);

pub fn run(dealer: Dealer, game: Game) -> anyhow::Result<Status> {
    let signalled = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, signalled.clone())?;
    }
    let solver = dealer.solver.clone();
    let size = game.board().size();
    thread::spawn(move || solver.prepare(size, 100, &()));
    let colourless = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());

    let _restore = Restore;
    let mut terminal = ratatui::try_init()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    let (mut app, mut then) = (App::new(dealer, game), Instant::now());
    while !signalled.load(Relaxed) {
        let now = Instant::now();
        app.tick(now - std::mem::replace(&mut then, now));
        terminal.draw(|frame| {
            view::draw(frame, &mut app);
            for cell in frame.buffer_mut().content.iter_mut().filter(|_| colourless) {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        })?;
        if event::poll(FRAME)?
            && let Some(status) = app.handle(&event::read()?)
        {
            return Ok(status);
        }
    }
    Ok(Status::Interrupted)
}

/// Gives the terminal back however the game ends, a panic included.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), DisableMouseCapture);
        _ = ratatui::try_restore();
    }
}
