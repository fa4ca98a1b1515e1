//! Boards and figures for people to read.

use std::{fmt::Write, time::Duration};

use indicatif::HumanCount;
use taquin::{
    Board,
    notation::{Entry, Labels},
};

/// The board as an aligned grid, with `.` for the blank and a line end after each row.
pub fn draw(board: &Board, labels: Labels) -> String {
    draw_with(board, |tile| labels.label(tile))
}

/// The same in the labels of `entry`, which may be those of alike tiles.
pub fn draw_as(board: &Board, entry: &Entry) -> String {
    draw_with(board, |tile| entry.label(tile))
}

fn draw_with(board: &Board, label: impl Fn(u16) -> Option<u32>) -> String {
    let largest = label((board.size().cells() - 1) as u16).unwrap_or(0);
    let width = largest.to_string().len();
    let mut text = String::new();
    for row in board.rows() {
        for &tile in row {
            _ = match label(tile).filter(|_| tile != 0) {
                Some(label) => write!(text, "{label:>width$} "),
                None => write!(text, "{:>width$} ", '.'),
            };
        }
        text.pop();
        text.push('\n');
    }
    text
}

/// A number of things: `1 move`, `1,024 moves`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number as u64), if number == 1 { "" } else { "s" })
}

/// A time, to the precision that a person cares about: `12 µs`, `3.4 ms`, `1.25 s`, `2h 5m 7s`.
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.001 => format!("{} µs", time.as_micros().max(1)),
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds if seconds < 60.0 => format!("{seconds:.2} s"),
        _ => humantime::format_duration(Duration::from_secs(time.as_secs())).to_string(),
    }
}
