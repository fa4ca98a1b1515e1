//! Refusals, all in one shape: `{"status": "invalid", "error": "the cause"}`.

use std::fmt::Display;

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header::RETRY_AFTER},
    response::{IntoResponse, Response},
};

/// Why a request was refused.
pub struct ApiError {
    code: StatusCode,
    message: String,
}

impl ApiError {
    pub fn new(code: StatusCode, message: impl Display) -> ApiError {
        ApiError { code, message: message.to_string() }
    }

    pub fn invalid(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found() -> ApiError {
        ApiError::new(StatusCode::NOT_FOUND, "there is nothing at this address")
    }

    pub fn wrong_method() -> ApiError {
        ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "the API takes POST, and pages take GET")
    }
}

impl From<taquin_api::Error> for ApiError {
    fn from(error: taquin_api::Error) -> ApiError {
        ApiError::invalid(error)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = match self.code {
            StatusCode::SERVICE_UNAVAILABLE => "busy",
            StatusCode::INTERNAL_SERVER_ERROR => "failed",
            _ => "invalid",
        };
        let body = Json(serde_json::json!({ "status": status, "error": self.message }));
        let mut response = (self.code, body).into_response();
        if self.code == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from(1));
        }
        response
    }
}
