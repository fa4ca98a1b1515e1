//! The Explore view: its files, a traced search, and all the searches side by side.

use std::{num::NonZero, time::Duration};

use axum::{Json, Router, extract::State, routing::post};
use serde::{Deserialize, Serialize};
use taquin::{
    Goal,
    classic::{Algorithm, Builtin, Search},
    notation::{Dialect, Entry, explain_unsolvable},
};

use super::{ApiError, Searches, api::read_goal, files::embed, json::Body, searches::MAX_MEMORY};
use crate::classic::{Figures, Levels, Method, Tree, named};

const MAX_CELLS: usize = 25;
const TREE_NODES: u32 = 1000;
/// What a traced search may use, and then each search of a comparison.
const TRACE_LIMITS: (u64, Duration) = (5_000_000, Duration::from_secs(2));
const COMPARE_LIMITS: (u64, Duration) = (1_000_000, Duration::from_millis(300));

pub fn routes() -> Router<Searches> {
    embed![
        "explore/index.html",
        "explore/explore.css",
        "explore/tree.css",
        "explore/chart.css",
        "explore/camera.js",
        "explore/chart.js",
        "explore/layout.js",
        "explore/main.js",
        "explore/player.js",
        "explore/timeline.js",
        "explore/tree.js",
    ]
    .route("/api/trace", post(trace))
    .route("/api/compare", post(compare))
}

/// Each field means what the command line's option of that name does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"board\": \"1 2/0 3\"}")]
struct TraceRequest {
    board: String,
    goal: Option<String>,
    algorithm: Option<String>,
    heuristic: Option<String>,
    weight: Option<f64>,
    beam_width: Option<NonZero<usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"board\": \"1 2/0 3\"}")]
struct CompareRequest {
    board: String,
    goal: Option<String>,
    beam_width: Option<NonZero<usize>>,
}

#[derive(Serialize)]
struct Traced {
    search: Figures,
    levels: Levels,
    tree: Tree,
}

async fn trace(
    State(searches): State<Searches>,
    Body(request): Body<TraceRequest>,
) -> Result<Json<Traced>, ApiError> {
    let (entry, goal) = read(&request.board, request.goal.as_deref())?;
    let algorithm = named(Algorithm::ALL, request.algorithm.as_deref().unwrap_or("astar"))?;
    let heuristic = request.heuristic.map(|name| named(Builtin::ALL, &name)).transpose()?;
    let method = Method::new(algorithm, heuristic, request.weight, request.beam_width)?;
    let search = limited(&method, goal, TRACE_LIMITS).trace(TREE_NODES);
    let board = entry.board.clone();
    let report = searches.run(move |_, observer| search.run_with(&board, observer)).await??;
    Ok(Json(Traced {
        search: Figures::new(&entry, &method, &report),
        levels: Levels::new(&method, &report),
        tree: Tree::new(&entry, &report),
    }))
}

async fn compare(
    State(searches): State<Searches>,
    Body(request): Body<CompareRequest>,
) -> Result<Json<Vec<Figures>>, ApiError> {
    let (entry, goal) = read(&request.board, request.goal.as_deref())?;
    let methods = Method::combine(Algorithm::ALL, Builtin::ALL, &[], request.beam_width)?;
    let rows = searches.run(move |_, observer| {
        // The only error left is that of a heuristic which does not fit the board.
        let run = |method: &Method| {
            let search = limited(method, goal.clone(), COMPARE_LIMITS);
            Some(Figures::new(&entry, method, &search.run_with(&entry.board, observer).ok()?))
        };
        methods.iter().filter_map(run).collect()
    });
    Ok(Json(rows.await?))
}

fn limited(method: &Method, goal: Goal, (nodes, time): (u64, Duration)) -> Search {
    method.search(goal).node_limit(nodes).time_limit(time).memory(MAX_MEMORY)
}

/// A small board, and a goal that it can reach.
fn read(board: &str, goal: Option<&str>) -> Result<(Entry, Goal), ApiError> {
    let entry = Dialect::new().board(board)?;
    let goal = read_goal(&Dialect::new(), goal.map(Into::into).as_ref())?;
    let size = entry.board.size();
    if size.cells() > MAX_CELLS {
        let cause = format!("this view takes boards of up to {MAX_CELLS} cells, not {size}");
        return Err(ApiError::invalid(cause));
    }
    if !entry.board.reaches(&goal.board(size)?) {
        return Err(ApiError::invalid(explain_unsolvable(&entry.board, &goal)));
    }
    Ok((entry, goal))
}
