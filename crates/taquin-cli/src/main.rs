//! The `taquin` command.

mod classic;
mod commands;
mod input;
mod output;
mod server;

use std::{process::ExitCode, sync::LazyLock};

use clap::Parser;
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

fn main() -> ExitCode {
    output::exit_code(run())
}

fn run() -> anyhow::Result<output::Status> {
    Simd::allowed()?;
    Cli::parse().command.run()
}
