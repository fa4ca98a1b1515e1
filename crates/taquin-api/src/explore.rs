//! The Explore view's requests: a traced search, and all the searches side by side.

use std::{num::NonZero, time::Duration};

use serde::{Deserialize, Serialize};
use taquin::{
    Goal,
    classic::{Algorithm, Builtin, Search, SearchError},
    notation::{Dialect, Entry, explain_unsolvable},
};

use crate::{
    Error, Job, Text,
    classic::{Figures, Levels, Method, Tree, named},
    fields,
    limits::MAX_MEMORY,
};

const MAX_CELLS: usize = 25;
const TREE_NODES: u32 = 1000;
const TRACE_BUDGET: Budget = Budget { nodes: 5_000_000, time: Duration::from_secs(2) };
const COMPARE_BUDGET: Budget = Budget { nodes: 1_000_000, time: Duration::from_millis(300) };

/// What one textbook search may use.
struct Budget {
    nodes: u64,
    time: Duration,
}

/// The search to [`trace`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"board\": \"1 2/0 3\"}")]
pub struct TraceRequest {
    /// A solvable board of up to 25 cells.
    pub board: Text,
    /// A goal's name, or a board. The default is `last`.
    pub goal: Option<Text>,
    /// The default is `astar`.
    pub algorithm: Option<String>,
    /// The default is `manhattan`, where the algorithm takes one.
    pub heuristic: Option<String>,
    /// For `astar` and `idastar`.
    pub weight: Option<f64>,
    /// For `beam`.
    pub beam_width: Option<NonZero<usize>>,
}

/// The board on which to [`compare`] the searches.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"board\": \"1 2/0 3\"}")]
pub struct CompareRequest {
    /// A solvable board of up to 25 cells.
    pub board: Text,
    /// A goal's name, or a board. The default is `last`.
    pub goal: Option<Text>,
    /// For `beam`.
    pub beam_width: Option<NonZero<usize>>,
}

/// A textbook search, with the start of its tree.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Traced {
    /// What it found, and the work that it took.
    pub search: Figures,
    /// That work at each depth or bound.
    pub levels: Levels,
    /// Its first nodes.
    pub tree: Tree,
}

/// Runs one textbook search, and records its tree.
pub fn trace(request: TraceRequest) -> Result<Job<Traced>, Error> {
    let (entry, goal) = board_and_goal(&request.board, request.goal.as_ref())?;
    let algorithm = named(Algorithm::ALL, request.algorithm.as_deref().unwrap_or("astar"))?;
    let heuristic = request.heuristic.map(|name| named(Builtin::ALL, &name)).transpose()?;
    let method = Method::new(algorithm, heuristic, request.weight, request.beam_width)?;
    let search = TRACE_BUDGET.search(&method, goal).trace(TREE_NODES);
    Ok(Job::new(move |_, observer| {
        let report = search.run_with(&entry.board, observer)?;
        Ok(Traced {
            search: Figures::new(&entry, &method, &report),
            levels: Levels::new(&method, &report),
            tree: Tree::new(&entry, &report),
        })
    }))
}

/// Runs each textbook search with each heuristic that fits the board.
pub fn compare(request: CompareRequest) -> Result<Job<Vec<Figures>>, Error> {
    let (entry, goal) = board_and_goal(&request.board, request.goal.as_ref())?;
    let methods = Method::combine(Algorithm::ALL, Builtin::ALL, &[], request.beam_width)?;
    Ok(Job::new(move |_, observer| {
        let mut rows = Vec::new();
        for method in &methods {
            match COMPARE_BUDGET.search(method, goal.clone()).run_with(&entry.board, observer) {
                Ok(report) => rows.push(Figures::new(&entry, method, &report)),
                Err(SearchError::TooLarge { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(rows)
    }))
}

impl Budget {
    fn search(&self, method: &Method, goal: Goal) -> Search {
        method.search(goal).node_limit(self.nodes).time_limit(self.time).memory(MAX_MEMORY)
    }
}

/// A small board, and a goal that it can reach.
fn board_and_goal(Text(board): &Text, goal: Option<&Text>) -> Result<(Entry, Goal), Error> {
    let entry = Dialect::new().board(board).map_err(|error| Error::from(error).without_hint())?;
    let goal =
        fields::in_goal(Dialect::new().goal(fields::goal(goal))).map_err(Error::without_hint)?;
    if !goal.is_exact() {
        return Err(SearchError::InexactGoal.into());
    }
    let size = entry.board.size();
    if size.cells() > MAX_CELLS {
        let cause = format!("this view takes boards of up to {MAX_CELLS} cells, not {size}");
        return Err(Error::new(cause));
    }
    if !entry.board.reaches(&goal.board(size)?) {
        return Err(Error::new(explain_unsolvable(&entry.board, &goal)));
    }
    Ok((entry, goal))
}
