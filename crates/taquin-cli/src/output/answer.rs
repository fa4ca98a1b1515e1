use serde::Serialize;
use taquin::{Board, Goal, Solution};

use super::Status;

/// The JSON object for one board, as `solve --json` prints it and the server returns it.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Answer {
    Solved(Found),
    /// A proof or a full list was asked for, and the search ended first.
    Limit(Found),
    Unsolvable {
        width: usize,
        height: usize,
        reachable_goals: Vec<String>,
    },
    Invalid {
        line: usize,
        error: String,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Found {
    pub width: usize,
    pub height: usize,
    pub moves: String,
    pub length: usize,
    pub optimal: bool,
    pub lower_bound: usize,
    pub nodes: u64,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
}

impl Answer {
    /// The answer for a solution, in the blank's letters. If a proof was `demanded` and is
    /// lacking, its status is `limit`.
    pub fn solved(board: &Board, solution: &Solution, demanded: bool) -> Answer {
        let found = Found::new(board, solution, solution.to_string());
        if demanded && !found.optimal { Answer::Limit(found) } else { Answer::Solved(found) }
    }

    pub fn unsolvable(board: &Board) -> Answer {
        let (width, height) = (board.size().width(), board.size().height());
        let reachable_goals = Goal::reachable_from(board).iter().map(Goal::to_string).collect();
        Answer::Unsolvable { width, height, reachable_goals }
    }

    pub fn invalid(line: usize, error: impl ToString) -> Answer {
        Answer::Invalid { line, error: error.to_string() }
    }

    pub fn status(&self) -> Status {
        match self {
            Answer::Solved(_) => Status::Done,
            Answer::Limit(_) => Status::Limit,
            Answer::Unsolvable { .. } => Status::Failed,
            Answer::Invalid { .. } => Status::BadInput,
        }
    }
}

impl Found {
    /// `moves` is the solution in the notation that the user chose.
    pub fn new(board: &Board, solution: &Solution, moves: String) -> Found {
        Found {
            width: board.size().width(),
            height: board.size().height(),
            moves,
            length: solution.length(),
            optimal: solution.is_optimal(),
            lower_bound: solution.lower_bound(),
            nodes: solution.nodes(),
            seconds: solution.elapsed().as_nanos() as f64 / 1e9,
            solutions: None,
        }
    }
}
