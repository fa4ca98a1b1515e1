use serde::Serialize;
use taquin::{
    Board, Goal,
    notation::{Labels, explain_unsolvable},
};

use crate::{BoardRequest, Error};

/// A board as a game needs it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The board in reading order, with tiles from 1 and the blank as 0.
    pub tiles: Vec<u16>,
    /// The goal, in the same way.
    pub goal: Vec<u16>,
    /// For each tile, from 0, what the text called it.
    pub labels: Vec<String>,
    /// Whether the goal can be reached.
    pub solvable: bool,
    /// If it cannot, a sentence that says why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
}

/// Describes a board without searching.
pub fn read(request: BoardRequest) -> Result<Puzzle, Error> {
    let (entry, goal) = request.board_and_goal()?;
    Puzzle::new(&entry.board, &goal, entry.labels)
}

impl Puzzle {
    pub(crate) fn new(board: &Board, goal: &Goal, labels: Labels) -> Result<Puzzle, Error> {
        let size = board.size();
        let end = goal.board(size)?;
        let solvable = board.reaches(&end);
        let label = |tile| labels.label(tile).map_or("x".to_owned(), |label| label.to_string());
        Ok(Puzzle {
            width: size.width(),
            height: size.height(),
            tiles: board.tiles().to_vec(),
            goal: end.tiles().to_vec(),
            labels: (0..size.cells() as u16).map(label).collect(),
            solvable,
            explanation: (!solvable).then(|| explain_unsolvable(board, goal)),
        })
    }
}
