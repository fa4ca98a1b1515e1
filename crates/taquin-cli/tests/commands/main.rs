//! The text commands, run as a user runs them.

mod classic;
#[cfg(unix)]
mod docs;
mod faults;
mod judge;
mod limits;
mod long_runs;
mod picture;
mod pipes;
mod review;
mod small;
mod solve;
mod tables;
mod verify;

use std::process::Command;

const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");

/// What a run printed, and its exit status.
#[derive(Debug)]
struct Run {
    out: String,
    err: String,
    code: i32,
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    command.args(args).env("TAQUIN_CACHE_DIR", CACHE);
    command
}

fn run(args: &[&str]) -> Run {
    pipe(args, "")
}

fn pipe(args: &[&str], input: &str) -> Run {
    let output = assert_cmd::Command::from(command(args)).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { out: text(output.stdout), err: text(output.stderr), code: output.status.code().unwrap() }
}

impl Run {
    fn result(&self) -> (&str, i32) {
        (&self.out, self.code)
    }

    fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Whether `moves`, in the blank's letters, take `board` to the goal `last`.
fn solves(board: &str, moves: &str) -> bool {
    let mut board: taquin::Board = board.parse().unwrap();
    let moves: Vec<_> = moves.chars().map(|c| taquin::Move::from_letter(c).unwrap()).collect();
    board.play(&moves).is_ok() && board == taquin::Goal::Last.board(board.size()).unwrap()
}
