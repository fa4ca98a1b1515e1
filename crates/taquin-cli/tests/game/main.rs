//! `taquin play` through a pipe and on a terminal, and `taquin serve` over HTTP.

mod console;
mod pictures;
mod server;
#[cfg(target_os = "linux")]
mod terminal;
mod variants;

use std::{path::Path, process::Command};

fn taquin() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    command.env("TAQUIN_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    command
}
