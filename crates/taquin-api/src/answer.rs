use std::time::Duration;

use serde::Serialize;
use taquin::{
    Board, Goal, Size, Solution,
    classic::{Limit, Report},
};

use crate::classic::limit_name;

/// The answer for one board, as [`solve`](crate::solve) returns it and the command line prints it.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Answer {
    /// The search gave what was asked for.
    Solved(SearchResult),
    /// A limit came first: before the proof or the full list that was asked for or, in a textbook
    /// search, before any solution.
    Limit(SearchResult),
    /// No moves lead to the goal.
    Unsolvable {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
        /// The named goals that can be reached.
        reachable_goals: Vec<String>,
    },
    /// The text is no board, or the board does not suit the options.
    Invalid {
        /// The line of the input, from 1.
        line: usize,
        /// The cause.
        error: String,
    },
}

/// What a search found, and the work that it took.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SearchResult {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The solution. Only a textbook search can end without one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    /// The solution's length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// Whether the solution is proven shortest.
    pub optimal: bool,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// The nodes generated.
    pub nodes: u64,
    /// The time searched, without building and loading tables.
    pub seconds: f64,
    /// Every shortest solution, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    /// Which limit left a textbook search without a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    /// What to try then, in the front end's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<&'static str>,
}

impl Answer {
    /// The answer for a board that cannot reach its goal.
    pub fn unsolvable(board: &Board) -> Answer {
        Answer::Unsolvable {
            width: board.size().width(),
            height: board.size().height(),
            reachable_goals: Goal::reachable_from(board).iter().map(Goal::to_string).collect(),
        }
    }

    /// The answer for bad input.
    pub fn invalid(line: usize, error: impl ToString) -> Answer {
        Answer::Invalid { line, error: error.to_string() }
    }
}

impl SearchResult {
    /// A search with a solution. `moves` is that solution in the notation that the user chose.
    pub fn found(size: Size, solution: &Solution, moves: String) -> SearchResult {
        SearchResult {
            width: size.width(),
            height: size.height(),
            moves: Some(moves),
            length: Some(solution.length()),
            optimal: solution.is_optimal(),
            lower_bound: solution.lower_bound(),
            nodes: solution.nodes(),
            seconds: seconds(solution.elapsed()),
            ..SearchResult::default()
        }
    }

    /// A textbook search that `limit` left without a solution.
    pub fn gave_up(
        size: Size,
        report: &Report,
        limit: Limit,
        suggestion: &'static str,
    ) -> SearchResult {
        SearchResult {
            width: size.width(),
            height: size.height(),
            lower_bound: report.lower_bound(),
            nodes: report.generated(),
            seconds: seconds(report.elapsed()),
            limit: Some(limit_name(limit)),
            suggestion: Some(suggestion),
            ..SearchResult::default()
        }
    }
}

/// Rounds only once, unlike `as_secs_f64`, so that JSON shows at most nine decimals.
pub(crate) fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}
