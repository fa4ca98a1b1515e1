//! Request bodies.

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::StatusCode,
};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{ApiError, connections::MAX_IDLE};

/// The longest body, in bytes.
pub const MAX_BODY: usize = 64 << 10;

/// A JSON body. Unlike axum's `Json` it refuses with an [`ApiError`], and needs no `Content-Type`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        let Ok(body) = timeout(MAX_IDLE, Bytes::from_request(request, state)).await else {
            let cause = format!("the body did not come within {MAX_IDLE:?}");
            return Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, cause));
        };
        let bytes = body.map_err(|error| match error.status() {
            code @ StatusCode::PAYLOAD_TOO_LARGE => {
                ApiError::new(code, format!("a request is at most {} KiB", MAX_BODY >> 10))
            }
            code => ApiError::new(code, error.body_text()),
        })?;
        serde_json::from_slice(&bytes)
            .map(Body)
            .map_err(|error| ApiError::invalid(format!("cannot read the JSON request: {error}")))
    }
}
