//! Refusals, all in one shape: `{"status": "invalid", "error": "the cause"}`.

use std::fmt::Display;

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header::RETRY_AFTER},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use taquin_api::Error;

/// Why a request was refused.
pub struct ApiError {
    code: StatusCode,
    error: Error,
}

#[derive(Serialize)]
struct Refusal {
    #[serde(flatten)]
    error: Error,
    status: &'static str,
}

impl ApiError {
    pub fn new(code: StatusCode, message: impl Display) -> ApiError {
        ApiError { code, error: Error::new(message) }
    }

    pub fn not_found() -> ApiError {
        ApiError::new(StatusCode::NOT_FOUND, "there is nothing at this address")
    }

    pub fn wrong_method() -> ApiError {
        ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "the API takes POST, and pages take GET")
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> ApiError {
        ApiError { code: StatusCode::BAD_REQUEST, error }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = match self.code {
            StatusCode::SERVICE_UNAVAILABLE => "busy",
            StatusCode::INTERNAL_SERVER_ERROR => "failed",
            _ => "invalid",
        };
        let body = Json(Refusal { error: self.error, status });
        let mut response = (self.code, body).into_response();
        if self.code == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from(1));
        }
        response
    }
}
