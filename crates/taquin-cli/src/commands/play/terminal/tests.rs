use std::{thread, time::Duration};

use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{
        Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
    },
};
use taquin::{
    Goal, Metric, Solver,
    game::{Difficulty, Game},
};

use super::{App, Dealer, view};
use crate::output::Status;

const FIVE_AWAY: &str = "4 1 2/0 5 3/7 8 6";

/// A game whose solver has answered.
fn open(board: &str) -> App {
    let game = Game::new(board.parse().unwrap(), &Goal::Last).unwrap();
    let entry = game.board().clone().into();
    let solver = Solver::new().cache_dir(None);
    let dealer = Dealer::new(entry, Goal::Last, Metric::SingleTile, solver, Difficulty::Hard, 1);
    let mut app = App::new(dealer.unwrap(), game);
    settle(&mut app);
    app
}

fn settle(app: &mut App) {
    for _ in 0..60_000 {
        app.tick(Duration::ZERO);
        if app.game.question().is_none() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
    panic!("the solver never answered");
}

fn screen(app: &mut App, width: u16, height: u16) -> Vec<String> {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let frame = terminal.draw(|frame| view::draw(frame, app)).unwrap();
    let row = |y| (0..width).map(|x| frame.buffer[(x, y)].symbol()).collect();
    (0..height).map(row).collect()
}

#[track_caller]
fn assert_shows(app: &mut App, text: &str) {
    let screen = screen(app, 80, 24).join("\n");
    assert!(screen.contains(text), "{text:?} is not on\n{screen}");
}

fn press(app: &mut App, code: KeyCode, modifiers: KeyModifiers) -> Option<Status> {
    app.handle(&Event::Key(KeyEvent::new(code, modifiers)))
}

fn type_keys(app: &mut App, keys: &str) {
    keys.chars().for_each(|key| _ = press(app, KeyCode::Char(key), KeyModifiers::NONE));
}

#[test]
fn arrows_move_the_tile_or_the_blank_or_a_line() {
    let mut app = open(FIVE_AWAY);
    press(&mut app, KeyCode::Down, KeyModifiers::NONE);
    assert_eq!(app.game.board().to_string(), "0 1 2/4 5 3/7 8 6");
    type_keys(&mut app, "t");
    press(&mut app, KeyCode::Right, KeyModifiers::SHIFT);
    assert_eq!(app.game.board().to_string(), "1 2 0/4 5 3/7 8 6");
    app.tick(Duration::from_secs(65));
    assert_shows(&mut app, "Moves 3    Time 1:05    To go 2");
    type_keys(&mut app, "u");
    assert_shows(&mut app, "Moves 1");
    type_keys(&mut app, "r");
    press(&mut app, KeyCode::Down, KeyModifiers::SHIFT);
    app.tick(Duration::from_secs(9));
    assert_shows(&mut app, "Solved in 5 moves! No way is shorter.");
    assert_shows(&mut app, "Time 1:05");
}

#[test]
fn a_click_slides_the_tile_under_it_at_any_window_size() {
    for (width, height) in [(80, 24), (30, 14), (10, 5)] {
        let mut app = open(FIVE_AWAY);
        let rows = screen(&mut app, width, height);
        let find = |(y, row): (usize, &String)| Some((row.chars().position(|c| c == '3')?, y));
        let (x, y) = rows.iter().enumerate().skip(1).find_map(find).unwrap();
        let kind = MouseEventKind::Down(MouseButton::Left);
        let modifiers = KeyModifiers::NONE;
        app.handle(&Event::Mouse(MouseEvent { kind, column: x as u16, row: y as u16, modifiers }));
        assert_eq!(app.game.board().to_string(), "4 1 2/5 3 0/7 8 6", "{width}x{height}");
    }
}

#[test]
fn the_hint_follows_the_board() {
    let mut app = open(FIVE_AWAY);
    type_keys(&mut app, "h");
    assert_shows(&mut app, "Hint: slide 4 down");
    press(&mut app, KeyCode::Up, KeyModifiers::NONE);
    type_keys(&mut app, "h");
    assert_shows(&mut app, "Hint: slide 7 down");
    assert_shows(&mut app, "To go ≤6");
    settle(&mut app);
    assert_shows(&mut app, "To go 6");
}

#[test]
fn the_solver_plays_pauses_steps_and_changes_speed() {
    let mut app = open(FIVE_AWAY);
    let moves_after = |app: &mut App, keys: &str, millis: u64| {
        type_keys(app, keys);
        settle(app);
        app.tick(Duration::from_millis(millis));
        app.game.moves()
    };
    assert_eq!(moves_after(&mut app, "s", 250), 1);
    assert_eq!(moves_after(&mut app, " ", 5000), 1);
    assert_eq!(moves_after(&mut app, "..,", 5000), 2);
    assert_eq!(moves_after(&mut app, " -", 250), 2);
    assert_eq!(moves_after(&mut app, "", 250), 3);
    assert_eq!(moves_after(&mut app, "+++", 70), 4);
    assert_eq!(moves_after(&mut app, "", 70), 5);
    assert_shows(&mut app, "Solved");
    type_keys(&mut app, "n");
    assert_shows(&mut app, "Moves 0    Time 0:00");
}

#[test]
fn every_window_shows_the_board_or_asks_for_room() {
    let mut app = open(FIVE_AWAY);
    for (width, height) in
        [0, 5, 6, 9, 21, 36].into_iter().flat_map(|w| (0..22).map(move |h| (w, h)))
    {
        let rows = screen(&mut app, width, height);
        assert_eq!(app.grid.is_some(), width >= 6 && height >= 5, "{width}x{height}");
        let shown = |tile| rows[1..].iter().any(|row| row.contains(tile));
        assert!(app.grid.is_none() || ('1'..='8').all(shown), "{width}x{height}");
    }
    assert!(screen(&mut app, 50, 3)[0].starts_with("Enlarge the window to 6x5"));
}

#[test]
fn q_and_ctrl_c_end_the_game() {
    let mut app = open(FIVE_AWAY);
    assert_eq!(press(&mut app, KeyCode::Char('c'), KeyModifiers::NONE), None);
    assert_eq!(press(&mut app, KeyCode::Char('q'), KeyModifiers::NONE), Some(Status::Done));
    let interrupt = press(&mut app, KeyCode::Char('c'), KeyModifiers::CONTROL);
    assert_eq!(interrupt, Some(Status::Interrupted));
}
