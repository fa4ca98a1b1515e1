use std::fmt;

use super::{Board, Move, Size};

/// The arrangement that counts as solved.
///
/// ```
/// use taquin::Goal;
///
/// assert_eq!(Goal::Snail.board("3x3".parse()?)?.to_string(), "1 2 3/8 0 4/7 6 5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 … 0`: the blank comes last.
    #[default]
    Last,
    /// `0 1 2 …`: the blank comes first.
    First,
    /// A clockwise spiral from the top left corner that ends in the blank.
    Snail,
    /// Any board, with the blank anywhere.
    Custom(Board),
}

/// A custom goal whose size is not the board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is {board} but the goal is {goal}")]
#[non_exhaustive]
pub struct GoalSizeError {
    /// The board's size.
    pub board: Size,
    /// The goal's size.
    pub goal: Size,
}

impl Goal {
    /// The goal as a board of this size.
    pub fn board(&self, size: Size) -> Result<Board, GoalSizeError> {
        let first = (0..size.cells()).map(|tile| tile as u16);
        let tiles = match self {
            Goal::Last => first.skip(1).chain([0]).collect(),
            Goal::First => first.collect(),
            Goal::Snail => snail(size),
            Goal::Custom(goal) if goal.size() == size => return Ok(goal.clone()),
            Goal::Custom(goal) => return Err(GoalSizeError { board: size, goal: goal.size() }),
        };
        Ok(Board::new(size, tiles).expect("a named goal holds each tile once"))
    }

    /// Those of `last`, `first` and `snail` that `board` can reach.
    pub fn reachable_from(board: &Board) -> Vec<Goal> {
        let reached = |goal: &Goal| goal.board(board.size()).is_ok_and(|goal| board.reaches(&goal));
        [Goal::Last, Goal::First, Goal::Snail].into_iter().filter(reached).collect()
    }
}

fn snail(size: Size) -> Vec<u16> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let (mut tiles, mut cell, mut turns) = (vec![0; size.cells()], 0, 0);
    for tile in 1..size.cells() {
        tiles[cell] = tile as u16;
        cell = loop {
            match size.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    tiles
}

/// The goal's name, or a custom goal's tiles.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Last => f.write_str("last"),
            Goal::First => f.write_str("first"),
            Goal::Snail => f.write_str("snail"),
            Goal::Custom(board) => board.fmt(f),
        }
    }
}
