//! Answers a request of the JSON API. `taquin_api` lists the routes and does their work.

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::{
    StatusCode,
    body::{Bytes, Incoming},
};
use taquin_api::{Accepted, Route};
use tokio::time::timeout;

use super::{ApiError, Response, Searches, connections::MAX_IDLE, response};

pub const JSON: &str = "application/json";

/// Only a search waits for a slot, so a bad request is refused without waiting.
pub async fn answer(
    route: &Route,
    searches: &Searches,
    body: Incoming,
) -> Result<Response, ApiError> {
    let json = match route.accept(&receive(route, body).await?)? {
        Accepted::Answer(json) => json,
        Accepted::Job(job) => searches.run(job, route.max_time).await?,
    };
    Ok(response(JSON, json.into()))
}

async fn receive(route: &Route, body: Incoming) -> Result<Bytes, ApiError> {
    match timeout(MAX_IDLE, Limited::new(body, route.max_body).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, route.too_long()))
        }
        Ok(Err(error)) => Err(ApiError::new(StatusCode::BAD_REQUEST, error)),
        Err(_) => {
            let cause = format!("the body did not come within {MAX_IDLE:?}");
            Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, cause))
        }
    }
}
