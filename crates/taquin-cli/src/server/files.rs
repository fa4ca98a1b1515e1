//! The page's files, which are compiled into the binary.

use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use rust_embed::{Embed, EmbeddedFile};

use super::Searches;

#[derive(Embed)]
#[folder = "page"]
struct Page;

/// Each file is served under its own name, except that `index.html` stands for its folder.
pub fn routes() -> Router<Searches> {
    let mut router = Router::new();
    for name in Page::iter() {
        let address = format!("/{}", name.trim_end_matches("index.html").trim_end_matches('/'));
        let EmbeddedFile { data, metadata } = Page::get(&name).expect("the file was listed");
        let kind = match metadata.mimetype() {
            text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
            other => other.to_owned(),
        };
        let response = ([(CONTENT_TYPE, kind)], data);
        router = router.route(&address, get(move || std::future::ready(response.clone())));
    }
    router
}
