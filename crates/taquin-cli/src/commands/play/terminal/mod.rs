//! The full-screen game.

mod adviser;
mod app;
mod grid;
mod screen;
#[cfg(test)]
mod tests;
mod view;

use std::{
    io::{self, IsTerminal},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

use ratatui::crossterm::event::{self, Event};
use signal_hook::{consts::TERM_SIGNALS, flag};
use taquin::game::Game;

use self::{app::App, screen::Screen};
use super::Dealer;
use crate::output::{Status, interrupt};

const FRAME: Duration = Duration::from_millis(30);
/// About how many boards one game asks the solver about.
const BOARDS_IN_A_GAME: usize = 100;

pub fn run(dealer: Dealer, game: Game) -> anyhow::Result<Status> {
    let terminated = catch_signals()?;
    let solver = dealer.solver.clone();
    let size = game.board().size();
    thread::spawn(move || solver.prepare(size, BOARDS_IN_A_GAME, &()));

    let mut screen = Screen::open()?;
    match play(App::new(dealer, game), &mut screen, &terminated) {
        Err(_) if has_hung_up() => Ok(Status::Interrupted),
        result => Ok(result?),
    }
}

fn play(mut app: App, screen: &mut Screen, terminated: &AtomicBool) -> io::Result<Status> {
    let events = read_events();
    let mut last_frame = Instant::now();
    while !terminated.load(Relaxed) && !has_hung_up() {
        let now = Instant::now();
        app.tick(now - last_frame);
        last_frame = now;
        screen.draw(&mut app)?;
        if let Ok(event) = events.recv_timeout(FRAME)
            && let Some(status) = app.handle(&event?)
        {
            if status == Status::Interrupted {
                interrupt::request();
            }
            return Ok(status);
        }
    }
    Ok(Status::Interrupted)
}

/// A signal must not end the program before the terminal is restored.
fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let terminated = Arc::default();
    interrupt::catch()?;
    for &signal in TERM_SIGNALS {
        flag::register(signal, Arc::clone(&terminated))?;
    }
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGHUP, Arc::clone(&terminated))?;
    Ok(terminated)
}

/// A terminal that has closed no longer answers as one. No signal need come of that.
fn has_hung_up() -> bool {
    !io::stdin().is_terminal() || !io::stdout().is_terminal()
}

/// Reads on a thread of its own, since crossterm never returns once the terminal has closed.
fn read_events() -> Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    receiver
}
