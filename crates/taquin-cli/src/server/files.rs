//! The page's files, which are compiled into the binary.

use axum::{
    Router,
    http::header::CONTENT_TYPE,
    routing::{MethodRouter, get},
};

use super::Searches;

/// A router that serves each named file of `page/` under its own name, except that `index.html`
/// stands for its folder: `embed!["explore/index.html"]` answers at `/explore`.
macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        axum::Router::new()$(.route(
            &$crate::server::files::address($name),
            $crate::server::files::file(
                $name,
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/page/", $name)),
            ),
        ))*
    };
}
pub(super) use embed;

pub fn routes() -> Router<Searches> {
    embed!["index.html", "base.css", "logo.svg", "api.js", "dom.js"].merge(embed![
        "play/board.css",
        "play/board.js",
        "play/coach.js",
        "play/dealer.js",
        "play/editor.css",
        "play/editor.js",
        "play/game.js",
        "play/gestures.js",
        "play/icons.svg",
        "play/lighthouse.svg",
        "play/look.js",
        "play/main.js",
        "play/messages.js",
        "play/play.css",
        "play/playback.js",
        "play/puzzle.js",
        "play/storage.js",
        "play/table.js"
    ])
}

pub fn address(name: &str) -> String {
    format!("/{}", name.trim_end_matches("index.html").trim_end_matches('/'))
}

pub fn file(name: &str, text: &'static str) -> MethodRouter<Searches> {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    get(async move || ([(CONTENT_TYPE, kind)], text))
}
