//! Keeps other websites away from the server, and the page away from other websites.

use hyper::{
    HeaderMap, StatusCode,
    header::{self, HeaderValue},
    http::uri::Authority,
};

use super::ApiError;

const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; \
    style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Refuses a request that another website may have caused.
pub fn admit(request: &HeaderMap) -> Result<(), ApiError> {
    check(request).map_err(|cause| ApiError::new(StatusCode::FORBIDDEN, cause))
}

/// Tells the browser to load nothing from elsewhere.
pub fn confine(response: &mut HeaderMap) {
    response.extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
    ]);
}

/// Any port passes, so that the server can be reached through a forwarded one.
fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let is_local = |host: &Authority| {
        ["127.0.0.1", "localhost"].iter().any(|name| host.host().eq_ignore_ascii_case(name))
    };
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.filter(is_local).ok_or("the Host must be 127.0.0.1 or localhost")?;
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => {
            Err("the Origin must be this server: other websites may not call it")
        }
        _ => Ok(()),
    }
}
