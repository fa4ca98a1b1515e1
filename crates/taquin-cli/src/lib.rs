//! The `taquin` command, as a function for the programs that install it.

mod classic;
mod commands;
mod input;
mod output;
mod server;

use std::{
    ffi::OsString,
    io::{self, Write},
    sync::LazyLock,
};

use clap::Parser;
/// For the Python package's cluster command, which has the same options.
#[doc(hidden)]
pub use input::Misread;
use taquin::Simd;

/// What `--version` prints after the name. The first line stays as scripts know it.
static LONG_VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{}\ninstructions: {}", env!("CARGO_PKG_VERSION"), Simd::in_use()));

/// Solve, play and study sliding-tile puzzles.
#[derive(Parser)]
#[command(name = "taquin", version, long_version = LONG_VERSION.as_str())]
#[command(after_help = "Example:\n  taquin solve \"2 3 4/1 5 0/7 6 8\"")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command and returns its exit status. The first argument is the program's name.
///
/// This is a whole `main`: it takes over the standard streams and Ctrl-C, and may end the process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let status = output::exit_status(parse_and_run(arguments));
    // Only a Rust program does this when it ends.
    _ = io::stdout().flush();
    status
}

fn parse_and_run(arguments: impl IntoIterator<Item = OsString>) -> anyhow::Result<output::Status> {
    Simd::allowed()?;
    Cli::parse_from(arguments).command.run()
}
