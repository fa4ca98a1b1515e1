use serde::Deserialize;
use taquin::{
    Goal, Observer, Solution, SolveError, Solver,
    notation::{Dialect, Entry, Notation},
};

use crate::{
    Answer, Error, Job, SearchResult, Text, fields,
    limits::{MAX_TIME, check_size},
};

/// A board to [`solve`] or to [`read`](crate::read).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"board\": \"1 2/0 3\"}")]
pub struct BoardRequest {
    /// Text in any form that the library reads, or an array of tiles or of rows.
    pub board: Text,
    /// A goal's name, or a board. The default is `last`.
    pub goal: Option<Text>,
    /// Such as `4x3`, for a flat list that is not square.
    pub size: Option<String>,
    /// The blank's label, where that is an ordinary number.
    pub blank: Option<Text>,
    /// Whether labels may repeat. Tiles with one label are alike.
    #[serde(default)]
    pub repeats: bool,
    /// `stm`, the default, or `mtm`.
    pub metric: Option<String>,
    /// How the solution is written: `blank`, the default, `tile` or `numbers`.
    pub moves: Option<String>,
    /// Such as `250ms`.
    pub time_limit: Option<Text>,
    /// Whether to prove the solution, and list each move that begins a shortest one.
    #[serde(default)]
    pub best_moves: bool,
}

impl BoardRequest {
    pub(crate) fn board_and_goal(&self) -> Result<(Entry, Goal), Error> {
        let mut dialect = Dialect::new().repeats(self.repeats);
        if let Some(size) = &self.size {
            dialect = dialect.size(size.parse()?);
        }
        if let Some(Text(blank)) = &self.blank {
            dialect = dialect.blank(blank);
        }
        let goal = fields::goal(self.goal.as_ref());
        let entry = fields::in_goal(dialect.clone().towards(goal))?.board(&self.board.0)?;
        check_size(entry.board.size())?;
        let goal = match &entry.goal {
            Some(own) => own.clone(),
            None => fields::in_goal(dialect.goal(goal))?,
        };
        goal.board(entry.board.size())?;
        Ok((entry, goal))
    }

    /// Checks the settings for a search, and returns a function that gives them to a solver.
    pub(crate) fn settings(
        &self,
        goal: Goal,
    ) -> Result<impl FnOnce(Solver) -> Solver + use<>, Error> {
        let metric = fields::metric(self.metric.as_deref())?;
        // A proof on a large board might never end.
        let default = self.best_moves.then_some(MAX_TIME);
        let time_limit = fields::time_limit(self.time_limit.as_ref())?.or(default);
        Ok(move |solver: Solver| {
            let solver = solver.goal(goal).metric(metric);
            match time_limit {
                Some(limit) => solver.time_limit(limit),
                None => solver,
            }
        })
    }
}

/// Solves a board. That it is unsolvable is an answer, not an error.
pub fn solve(request: BoardRequest) -> Result<Job<Answer>, Error> {
    let (entry, goal) = request.board_and_goal()?;
    let configure = request.settings(goal)?;
    let notation = fields::notation(request.moves.as_deref())?;
    let search = if request.best_moves { best_moves } else { one_solution };
    Ok(Job::new(move |solver, observer| {
        match search(&configure(solver), &entry, notation, observer) {
            Err(SolveError::Unsolvable) => Ok(Answer::unsolvable(&entry)),
            answer => Ok(answer?),
        }
    }))
}

fn one_solution(
    solver: &Solver,
    entry: &Entry,
    notation: Notation,
    observer: &dyn Observer,
) -> Result<Answer, SolveError> {
    let solution = solver.solve_with(&entry.board, observer)?;
    Ok(Answer::Solved(written(entry, &solution, notation)))
}

fn best_moves(
    solver: &Solver,
    entry: &Entry,
    notation: Notation,
    observer: &dyn Observer,
) -> Result<Answer, SolveError> {
    let (solution, best) = solver.best_moves(&entry.board, observer)?;
    let found = written(entry, &solution, notation);
    Ok(match best {
        Some(best) => Answer::Solved(found.with_best_moves(entry, &best, notation)),
        None => Answer::Limit(found),
    })
}

fn written(entry: &Entry, solution: &Solution, notation: Notation) -> SearchResult {
    let moves = entry.write_moves(notation, solution.moves(), &entry.board);
    SearchResult::found(entry, solution, moves)
}
