//! The most that one request to a route may ask for. They do not bind the shell or Python.

use std::time::Duration;

use taquin::Size;

use crate::Error;

/// The longest `time_limit`.
pub const MAX_TIME: Duration = Duration::from_secs(10);
/// The time of a traced search that is asked to look longer.
pub const MAX_TRACE_TIME: Duration = Duration::from_secs(60);
/// The longest request, in bytes, unless its [`Route`](crate::Route) allows more.
pub const MAX_BODY: usize = 64 << 10;
/// The most bytes that one search may use. A browser may be a phone's, and never gets memory back.
pub const MAX_MEMORY: u64 = if cfg!(target_family = "wasm") { 128 << 20 } else { 512 << 20 };
/// The largest width or height.
pub const MAX_SIDE: usize = 32;
/// The most pixels in one picture.
pub const MAX_PIXELS: usize = 1 << 24;
/// The longest request with pictures, in bytes. The largest fits, with a small whole one.
pub const MAX_PICTURE_BODY: usize = 96 << 20;

pub(crate) fn check_size(size: Size) -> Result<(), Error> {
    if size.width().max(size.height()) <= MAX_SIDE {
        return Ok(());
    }
    Err(Error::new(format!(
        "a board is at most {MAX_SIDE}x{MAX_SIDE} here, not {size}: the command line takes larger \
         ones"
    )))
}
