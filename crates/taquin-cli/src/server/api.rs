//! The routes of the JSON API. `taquin_api` does their work.

use axum::{
    Json, Router,
    extract::State,
    routing::{MethodRouter, post},
};
use serde::{Serialize, de::DeserializeOwned};
use taquin_api::{BoardRequest, Error, Job, Puzzle};

use super::{ApiError, Searches, json::Body};

pub fn routes() -> Router<Searches> {
    Router::new()
        .route("/api/read", post(read))
        .route("/api/solve", search(taquin_api::solve))
        .route("/api/deal", search(taquin_api::deal))
        .route("/api/review", search(taquin_api::review))
        .route("/api/trace", search(taquin_api::trace))
        .route("/api/compare", search(taquin_api::compare))
}

async fn read(Body(request): Body<BoardRequest>) -> Result<Json<Puzzle>, ApiError> {
    Ok(Json(taquin_api::read(request)?))
}

/// A route whose job waits for a slot. A bad request is refused without waiting.
fn search<R, A>(accept: fn(R) -> Result<Job<A>, Error>) -> MethodRouter<Searches>
where
    R: DeserializeOwned + Send + 'static,
    A: Serialize + Send + 'static,
{
    post(move |State(searches): State<Searches>, Body(request): Body<R>| async move {
        searches.run(accept(request)?).await.map(Json)
    })
}
