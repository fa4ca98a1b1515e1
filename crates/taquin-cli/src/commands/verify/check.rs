//! Says whether an answer is right, and if not, why.

use taquin::{
    Board, Goal, Move, Target,
    notation::{Claim, Dialect, Entry, MovesError, Notation},
};

use super::answers::without_json;
use crate::output::count;

/// A larger board is described, not printed.
const MAX_PRINTED_CELLS: usize = 400;

pub enum Fault {
    /// The answer was read, and does not solve the board.
    Wrong(String),
    /// The answer or the board could not be read.
    Invalid(String),
}

pub struct Checker {
    pub dialect: Dialect,
    pub goal: Goal,
    pub notation: Notation,
}

impl Checker {
    pub fn goal_of<'a>(&'a self, entry: &'a Entry) -> &'a Goal {
        entry.goal.as_ref().unwrap_or(&self.goal)
    }

    pub fn read(&self, entry: &Entry, answer: &str) -> Result<Claim, MovesError> {
        self.dialect.claim(&without_json(answer), entry, self.notation)
    }

    /// The moves of a right answer, or `None` if it rightly calls the board unsolvable.
    pub fn check(&self, entry: &Entry, answer: &str) -> Result<Option<Vec<Move>>, Fault> {
        let target = self.goal_of(entry).target(entry.board.size());
        let target = target.map_err(|error| Fault::Invalid(error.to_string()))?;
        match self.read(entry, answer) {
            Ok(Claim::Unsolvable) if target.is_reachable_from(&entry.board) => {
                Err(Fault::Wrong("the board is solvable".to_owned()))
            }
            Ok(Claim::Unsolvable) => Ok(None),
            Ok(Claim::Moves { moves, notation }) => {
                match replay(entry, &moves, &target, notation) {
                    Ok(()) => Ok(Some(moves)),
                    Err(fault) => {
                        Err(Fault::Wrong(fault + &hint(&entry.board, &moves, &target, notation)))
                    }
                }
            }
            Err(MovesError::Unreadable(cause)) => Err(Fault::Invalid(cause)),
            Err(illegal) => Err(Fault::Wrong(illegal.to_string())),
        }
    }
}

/// Says what goes wrong, if the moves do not lead to the goal.
fn replay(
    entry: &Entry,
    moves: &[Move],
    target: &Target,
    notation: Notation,
) -> Result<(), String> {
    let mut board = entry.board.clone();
    let played = board.play(moves);
    let place = || {
        if board.size().cells() <= MAX_PRINTED_CELLS {
            return entry.write(&board);
        }
        let tiles = board.tiles().iter().enumerate();
        let astray = tiles.filter(|&(cell, &tile)| tile != 0 && !target.accepts(cell, tile));
        format!("a board with {} out of place", count(astray.count(), "tile"))
    };
    match played {
        Ok(()) if target.is_met_by(&board) => Ok(()),
        Ok(()) => Err(format!("the moves end at {}, which is not the goal", place())),
        Err(illegal) => {
            let name = entry.write_moves(notation, &[illegal.step], &board);
            let number = illegal.index + 1;
            Err(format!(
                "move {number} ({name}) is illegal: at {} it takes the blank off the board",
                place()
            ))
        }
    }
}

/// The likely reason for a wrong solution, to follow the fault.
fn hint(start: &Board, moves: &[Move], target: &Target, notation: Notation) -> String {
    let end = |turn: fn(Move) -> Move| {
        let mut board = start.clone();
        moves.iter().all(|&step| board.slide(turn(step)).is_some()).then_some(board)
    };
    if notation != Notation::Numbers
        && end(Move::opposite).is_some_and(|end| target.is_met_by(&end))
    {
        let other = if notation == Notation::Tile { "blank" } else { "tile" };
        return format!("; the moves work as the {other}'s directions, so add --moves {other}");
    }
    let end = end(|step| step);
    let mut named = Goal::reachable_from(start).into_iter();
    match named.find(|named| named.board(start.size()).ok() == end) {
        Some(named) => format!("; the moves work with --goal {named}"),
        None if !target.is_reachable_from(start) => "; the board is unsolvable".to_owned(),
        None => String::new(),
    }
}
