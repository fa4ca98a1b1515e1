//! Boards and figures for people to read.

use std::{fmt::Write, time::Duration};

use indicatif::HumanCount;
use taquin::{Board, notation::Entry};

/// The board as an aligned grid in the labels of `entry`, with `.` for the blank and a line end
/// after each row.
pub fn draw(board: &Board, entry: &Entry) -> String {
    let largest = entry.label((board.size().cells() - 1) as u16).unwrap_or(0);
    let width = largest.to_string().len();
    let mut text = String::new();
    for row in board.rows() {
        for &tile in row {
            _ = match entry.label(tile).filter(|_| tile != 0) {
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
