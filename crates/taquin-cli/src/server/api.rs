//! The JSON API: solve a board, read one, or deal one.

use std::time::Duration;

use axum::{Json, Router, extract::State, routing::post};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use taquin::{
    Board, Goal, Size, Solver,
    game::Difficulty,
    notation::{Dialect, Entry, Labels, explain_unsolvable},
};

use super::{
    ApiError, Searches,
    json::Body,
    searches::{MAX_TIME, check_size},
};
use crate::{input, output::Answer};

pub fn routes() -> Router<Searches> {
    Router::new()
        .route("/api/solve", post(solve))
        .route("/api/read", post(read))
        .route("/api/deal", post(deal))
}

/// Each field means what the command line's option of that name does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"board\": \"1 2/0 3\"}")]
struct BoardRequest {
    board: Value,
    goal: Option<Value>,
    size: Option<String>,
    blank: Option<Value>,
    time_limit: Option<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"size\": \"4x4\"}")]
struct DealRequest {
    size: String,
    goal: Option<Value>,
    difficulty: Option<String>,
    seed: Option<u64>,
}

/// A board as a game needs it.
#[derive(Serialize)]
struct Puzzle {
    width: usize,
    height: usize,
    tiles: Vec<u16>,
    goal: Vec<u16>,
    labels: Vec<String>,
    solvable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

async fn solve(
    State(searches): State<Searches>,
    Body(request): Body<BoardRequest>,
) -> Result<Json<Answer>, ApiError> {
    let (Entry { board, .. }, goal) = request.read()?;
    let limit = request.time_limit()?;
    if !board.reaches(&goal.board(board.size())?) {
        return Ok(Json(Answer::unsolvable(&board)));
    }
    let search = searches.run(move |solver, observer| {
        let solver = limit.into_iter().fold(solver.goal(goal), Solver::time_limit);
        solver.solve_with(&board, observer).map(|solution| Answer::solved(&board, &solution, false))
    });
    Ok(Json(search.await??))
}

async fn read(Body(request): Body<BoardRequest>) -> Result<Json<Puzzle>, ApiError> {
    let (entry, goal) = request.read()?;
    Puzzle::new(&entry.board, &goal, entry.labels).map(Json)
}

async fn deal(
    State(searches): State<Searches>,
    Body(request): Body<DealRequest>,
) -> Result<Json<Puzzle>, ApiError> {
    let size: Size = request.size.parse()?;
    check_size(size)?;
    let goal = read_goal(&Dialect::new().size(size), request.goal.as_ref())?;
    let level = request.difficulty.map_or(Ok(Difficulty::default()), |name| name.parse())?;
    let (end, seed) = (goal.board(size)?, request.seed.unwrap_or_else(input::fresh_seed));
    let board = searches.run(move |_, _| level.deal(&end, seed)).await?;
    Puzzle::new(&board, &goal, Labels::default()).map(Json)
}

impl BoardRequest {
    fn read(&self) -> Result<(Entry, Goal), ApiError> {
        let size = self.size.as_deref().map(str::parse).transpose()?;
        let dialect = input::dialect(size, self.blank.as_ref().map(text).as_deref());
        let entry = dialect.board(&text(&self.board))?;
        check_size(entry.board.size())?;
        Ok((entry, read_goal(&dialect, self.goal.as_ref())?))
    }

    fn time_limit(&self) -> Result<Option<Duration>, ApiError> {
        let Some(limit) = &self.time_limit else { return Ok(None) };
        let most = humantime::format_duration(MAX_TIME);
        let limit = humantime::parse_duration(&text(limit)).ok().filter(|&limit| limit <= MAX_TIME);
        limit.map(Some).ok_or_else(|| {
            ApiError::invalid(format!(
                "time_limit has a unit, as in \"250ms\", and is at most {most}"
            ))
        })
    }
}

pub(super) fn read_goal(dialect: &Dialect, goal: Option<&Value>) -> Result<Goal, ApiError> {
    let goal = goal.map_or(Ok(Goal::Last), |goal| dialect.goal(&text(goal)));
    goal.map_err(|error| ApiError::invalid(format!("in the goal, {error}")))
}

/// A string's contents, or any other value as JSON, since the reader takes rows in brackets.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Puzzle {
    fn new(board: &Board, goal: &Goal, labels: Labels) -> Result<Puzzle, ApiError> {
        let (size, end) = (board.size(), goal.board(board.size())?);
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
