use std::time::Duration;

use serde::Serialize;
use taquin::{
    Goal, Slide, Solution,
    classic::{Limit, Report},
    notation::{Entry, Notation},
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
        /// The number that the input gave the board, as in Korf's list.
        #[serde(skip_serializing_if = "Option::is_none")]
        number: Option<u32>,
    },
    /// The board was read from a picture, and must be checked before it is solved.
    Doubtful {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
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
    /// In a textbook search, the nodes whose moves were tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<u64>,
    /// In a textbook search, the most nodes in memory at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_stored: Option<usize>,
    /// Every shortest solution, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    /// Each move that begins a shortest solution, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_moves: Option<Vec<String>>,
    /// The stages of a person's method, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<crate::StageDetail>>,
    /// Which limit left a textbook search without a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    /// What to try then, in the front end's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
    /// The number that the input gave the board, as in Korf's list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
}

impl Answer {
    /// The answer for a board that cannot reach its goal.
    pub fn unsolvable(entry: &Entry) -> Answer {
        let board = &entry.board;
        Answer::Unsolvable {
            width: board.size().width(),
            height: board.size().height(),
            reachable_goals: Goal::reachable_from(board).iter().map(Goal::to_string).collect(),
            number: entry.number,
        }
    }

    /// The answer for bad input.
    pub fn invalid(line: usize, error: impl ToString) -> Answer {
        Answer::Invalid { line, error: error.to_string() }
    }
}

impl SearchResult {
    /// A search with a solution. `moves` is that solution in the notation that the user chose.
    pub fn found(entry: &Entry, solution: &Solution, moves: String) -> SearchResult {
        SearchResult {
            moves: Some(moves),
            length: Some(solution.length()),
            optimal: solution.is_optimal(),
            lower_bound: solution.lower_bound(),
            nodes: solution.nodes(),
            seconds: seconds(solution.elapsed()),
            ..SearchResult::of(entry)
        }
    }

    /// A textbook search that `limit` left without a solution.
    pub fn gave_up(
        entry: &Entry,
        report: &Report,
        limit: Limit,
        suggestion: String,
    ) -> SearchResult {
        SearchResult {
            lower_bound: report.lower_bound(),
            nodes: report.generated(),
            seconds: seconds(report.elapsed()),
            limit: Some(limit_name(limit)),
            suggestion: Some(suggestion),
            ..SearchResult::of(entry).with_counts(report)
        }
    }

    /// Adds the counts that only a textbook search keeps.
    pub fn with_counts(self, report: &Report) -> SearchResult {
        SearchResult {
            expanded: Some(report.expanded()),
            peak_stored: Some(report.peak_stored()),
            ..self
        }
    }

    /// Adds the moves that begin a shortest solution, in the notation that the user chose.
    pub fn with_best_moves(
        self,
        entry: &Entry,
        best: &[Slide],
        notation: Notation,
    ) -> SearchResult {
        let mut names: Vec<_> = best.iter().map(|&slide| name(entry, slide, notation)).collect();
        // Of two numbers, the shorter is the smaller.
        let is_number = notation == Notation::Numbers;
        names.sort_by_key(|name| (is_number.then_some(name.len()), name.clone()));
        SearchResult { best_moves: Some(names), ..self }
    }

    fn of(entry: &Entry) -> SearchResult {
        SearchResult {
            width: entry.board.size().width(),
            height: entry.board.size().height(),
            number: entry.number,
            ..SearchResult::default()
        }
    }
}

/// One word for a slide. As a number it is the farthest tile, which pushes the others along.
fn name(entry: &Entry, slide: Slide, notation: Notation) -> String {
    let moves: Vec<_> = slide.moves().collect();
    let words = entry.write_moves(notation, &moves, &entry.board);
    words.rsplit(' ').next().unwrap_or_default().to_owned()
}

/// Rounds only once, unlike `as_secs_f64`, so that JSON shows at most nine decimals.
pub(crate) fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}
