//! Refusals, all in one shape: `{"status": "invalid", "error": "the cause"}`.

use std::fmt::Display;

use hyper::{
    StatusCode,
    header::{ALLOW, HeaderValue, RETRY_AFTER},
};
use serde::Serialize;
use taquin_api::Error;

use super::{Response, api::JSON, response};

/// Why a request was refused.
pub struct ApiError {
    code: StatusCode,
    error: Error,
    /// The methods that the address takes, if the request had another.
    allowed: Option<&'static str>,
}

#[derive(Serialize)]
struct Refusal {
    #[serde(flatten)]
    error: Error,
    status: &'static str,
}

impl ApiError {
    pub fn new(code: StatusCode, message: impl Display) -> ApiError {
        ApiError { code, error: Error::new(message), allowed: None }
    }

    pub fn not_found() -> ApiError {
        ApiError::new(StatusCode::NOT_FOUND, "there is nothing at this address")
    }

    pub fn wrong_method(allowed: &'static str) -> ApiError {
        let cause = "the API takes POST, and pages take GET";
        ApiError { allowed: Some(allowed), ..ApiError::new(StatusCode::METHOD_NOT_ALLOWED, cause) }
    }

    pub fn into_response(self) -> Response {
        let status = match self.code {
            StatusCode::SERVICE_UNAVAILABLE => "busy",
            StatusCode::INTERNAL_SERVER_ERROR => "failed",
            _ => "invalid",
        };
        let json = serde_json::to_vec(&Refusal { error: self.error, status });
        let mut response = response(JSON, json.expect("a refusal's keys are strings").into());
        *response.status_mut() = self.code;
        if self.code == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from(1));
        }
        if let Some(methods) = self.allowed {
            response.headers_mut().insert(ALLOW, HeaderValue::from_static(methods));
        }
        response
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> ApiError {
        ApiError { code: StatusCode::BAD_REQUEST, error, allowed: None }
    }
}
