use std::{fmt, time::Duration};

use serde::Serialize;
use taquin::{
    Board, Goal, Move, Solver,
    notation::{Entry, MovesError, Notation, multi_tile_length},
};

use super::claims::Claim;
use crate::output::{Monitor, count};

/// A larger board is described, not printed.
const MAX_PRINTED_CELLS: usize = 400;

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Verdict {
    /// Without measures, the board was rightly called unsolvable.
    Correct {
        #[serde(flatten)]
        measures: Option<Measures>,
    },
    Wrong {
        error: String,
    },
    Invalid {
        error: String,
    },
}

#[derive(Serialize)]
pub struct Measures {
    length: usize,
    multi_tile_length: usize,
    lower_bound: usize,
    /// Absent unless proven.
    shortest: Option<usize>,
}

pub struct Examiner<'a> {
    pub solver: Solver,
    pub goal: Goal,
    pub notation: Notation,
    pub time_limit: Option<Duration>,
    pub monitor: &'a Monitor,
}

impl Examiner<'_> {
    pub fn judge(&self, entry: &Entry, claim: &Claim) -> Verdict {
        let wrong = |error: &str| Verdict::Wrong { error: error.to_owned() };
        let goal = match self.goal.board(entry.board.size()) {
            Ok(goal) => goal,
            Err(error) => return Verdict::Invalid { error: error.to_string() },
        };
        let text = match claim {
            Claim::Missing => return wrong("there is no answer"),
            Claim::Unsolvable if entry.board.reaches(&goal) => {
                return wrong("the board is solvable");
            }
            Claim::Unsolvable => return Verdict::Correct { measures: None },
            Claim::Moves(text) => text,
        };
        // No direction starts with a digit, so a list of tiles needs no option.
        let first = text.chars().find(|c| c.is_alphanumeric() || !c.is_ascii());
        let is_numbers = first.is_some_and(|c| c.is_ascii_digit());
        let notation = if is_numbers { Notation::Numbers } else { self.notation };
        match notation.read(text, &entry.board, entry.labels) {
            Ok(moves) => match replay(entry, &moves, &goal, notation) {
                Ok(()) => Verdict::Correct { measures: Some(self.measure(&entry.board, &moves)) },
                Err(fault) => wrong(&(fault + &hint(&entry.board, &moves, &goal, notation))),
            },
            Err(error @ MovesError::NotBesideBlank { .. }) => wrong(&error.to_string()),
            Err(error) => Verdict::Invalid { error: error.to_string() },
        }
    }

    fn measure(&self, board: &Board, moves: &[Move]) -> Measures {
        let quickly =
            Duration::from_millis(if Solver::proves_by_default(board.size()) { 1000 } else { 100 });
        let solver = self.solver.clone().time_limit(self.time_limit.unwrap_or(quickly));
        let best = solver.solve_with(board, self.monitor).ok();
        self.monitor.clear();
        let (length, lower_bound) =
            (moves.len(), best.as_ref().map_or(0, |best| best.lower_bound()));
        let proven = length == lower_bound || best.is_some_and(|best| best.is_optimal());
        let shortest = proven.then_some(lower_bound);
        Measures { length, multi_tile_length: multi_tile_length(moves), lower_bound, shortest }
    }
}

/// Says what goes wrong, if the moves do not lead to the goal.
fn replay(entry: &Entry, moves: &[Move], goal: &Board, notation: Notation) -> Result<(), String> {
    let mut board = entry.board.clone();
    let played = board.play(moves);
    let place = || match board.size().cells() {
        ..=MAX_PRINTED_CELLS => entry.labels.write(&board),
        _ => {
            let astray = board.tiles().iter().zip(goal.tiles()).filter(|(a, b)| a != b && **a != 0);
            format!("a board with {} out of place", count(astray.count(), "tile"))
        }
    };
    match played {
        Ok(()) if board == *goal => Ok(()),
        Ok(()) => Err(format!("the moves end at {}, which is not the goal", place())),
        Err(illegal) => {
            let name = notation.write(&[illegal.step], &board, entry.labels);
            let number = illegal.index + 1;
            Err(format!(
                "move {number} ({name}) is illegal: at {} it takes the blank off the board",
                place()
            ))
        }
    }
}

/// The likely reason for a wrong solution, to follow the fault.
fn hint(start: &Board, moves: &[Move], goal: &Board, notation: Notation) -> String {
    let end = |turn: fn(Move) -> Move| {
        let mut board = start.clone();
        moves.iter().all(|&step| board.slide(turn(step)).is_some()).then_some(board)
    };
    if notation != Notation::Numbers && end(Move::opposite).as_ref() == Some(goal) {
        let other = if notation == Notation::Tile { "blank" } else { "tile" };
        return format!("; the moves work as the {other}'s directions, so add --moves {other}");
    }
    let end = end(|step| step);
    let mut named = Goal::reachable_from(start).into_iter();
    match named.find(|named| named.board(start.size()).ok() == end) {
        Some(named) => format!("; the moves work with --goal {named}"),
        None if !start.reaches(goal) => "; the board is unsolvable".to_owned(),
        None => String::new(),
    }
}

impl fmt::Display for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} multi-tile), ", count(self.length, "move"), self.multi_tile_length)?;
        match (self.shortest, self.length.abs_diff(self.lower_bound)) {
            (_, 0) => write!(f, "the shortest possible"),
            (Some(shortest), above) => {
                write!(f, "{above} more than the shortest, which is {shortest}")
            }
            (None, above) => write!(f, "at most {above} more than the shortest"),
        }
    }
}
