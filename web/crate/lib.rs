//! The files of taquin's web page, compiled in, so that installing the program needs only Rust.

use include_dir::{Dir, include_dir};

static APP: Dir = include_dir!("$CARGO_MANIFEST_DIR/app");

/// One file of the page.
pub struct File {
    /// Such as `image/svg+xml`.
    pub media_type: &'static str,
    /// The contents.
    pub bytes: &'static [u8],
}

/// The file at an address such as `/base.css`. A folder stands for its `index.html`.
pub fn file(address: &str) -> Option<File> {
    let path = address.trim_matches('/');
    let index = || APP.get_file(std::path::Path::new(path).join("index.html"));
    let file = APP.get_file(path).or_else(index)?;
    let media_type = match file.path().extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Some(File { media_type, bytes: file.contents() })
}
