//! Request bodies.

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::StatusCode,
};
use serde::de::DeserializeOwned;

use super::ApiError;

/// The longest body, in bytes.
pub const MAX_BODY: usize = 64 << 10;

/// A JSON body. Unlike axum's `Json` it refuses with an [`ApiError`], and needs no `Content-Type`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        let bytes = Bytes::from_request(request, state).await.map_err(|e| match e.status() {
            code @ StatusCode::PAYLOAD_TOO_LARGE => {
                ApiError::new(code, format!("a request is at most {} KiB", MAX_BODY >> 10))
            }
            code => ApiError::new(code, e.body_text()),
        })?;
        serde_json::from_slice(&bytes)
            .map(Body)
            .map_err(|error| ApiError::invalid(format!("cannot read the JSON request: {error}")))
    }
}
