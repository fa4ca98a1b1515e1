use serde::Deserialize;
use taquin::{
    Goal, SolveError,
    notation::{Dialect, Entry},
};

use crate::{Answer, Error, Job, SearchResult, Text, fields, limits::check_size};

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
    /// Such as `250ms`.
    pub time_limit: Option<Text>,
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
}

/// Solves a board. That it is unsolvable is an answer, not an error.
pub fn solve(request: BoardRequest) -> Result<Job<Answer>, Error> {
    let (entry, goal) = request.board_and_goal()?;
    let time_limit = fields::time_limit(request.time_limit.as_ref())?;
    let metric = fields::metric(request.metric.as_deref())?;
    Ok(Job::new(move |solver, observer| {
        let mut solver = solver.goal(goal).metric(metric);
        if let Some(limit) = time_limit {
            solver = solver.time_limit(limit);
        }
        match solver.solve_with(&entry.board, observer) {
            Ok(solution) => {
                let moves = solution.to_string();
                Ok(Answer::Solved(SearchResult::found(&entry, &solution, moves)))
            }
            Err(SolveError::Unsolvable) => Ok(Answer::unsolvable(&entry)),
            Err(error) => Err(error.into()),
        }
    }))
}
