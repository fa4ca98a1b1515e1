//! The web server: the embedded page and the JSON API behind it.

mod api;
mod connections;
mod error;
mod guard;
pub mod port;
mod searches;
mod socket;

use std::{io, net::TcpListener};

use http_body_util::Full;
use hyper::{
    Method, Request,
    body::{Bytes, Incoming},
    header::{CONTENT_TYPE, HeaderValue},
};
use taquin_api::Route;

use error::ApiError;
use searches::Searches;

type Response = hyper::Response<Full<Bytes>>;

/// Serves until Ctrl-C.
pub fn serve(listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        tokio::select! {
            () = connections::accept(listener, Searches::start()) => Ok(()),
            result = tokio::signal::ctrl_c() => result,
        }
    });
    runtime.shutdown_background();
    result
}

async fn respond(request: Request<Incoming>, searches: &Searches) -> Response {
    let mut response = dispatch(request, searches).await.unwrap_or_else(ApiError::into_response);
    guard::confine(response.headers_mut());
    response
}

async fn dispatch(request: Request<Incoming>, searches: &Searches) -> Result<Response, ApiError> {
    guard::admit(request.headers())?;
    let address = request.uri().path();
    if let Some(route) = address.strip_prefix("/api/").and_then(Route::named) {
        return match *request.method() {
            Method::POST => api::answer(route, searches, request.into_body()).await,
            _ => Err(ApiError::wrong_method("POST")),
        };
    }
    let file = taquin_page::file(address).ok_or_else(ApiError::not_found)?;
    match *request.method() {
        Method::GET | Method::HEAD => Ok(response(file.media_type, file.bytes.into())),
        _ => Err(ApiError::wrong_method("GET, HEAD")),
    }
}

fn response(media_type: &'static str, body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}
