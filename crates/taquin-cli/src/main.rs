//! The `taquin` command.

mod classic;
mod commands;
mod input;
mod output;
mod server;

use std::process::ExitCode;

use clap::Parser;

/// Solve, play and study sliding-tile puzzles.
#[derive(Parser)]
#[command(name = "taquin", version, after_help = "Example:\n  taquin solve \"2 3 4/1 5 0/7 6 8\"")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    output::exit_code(Cli::parse().command.run())
}
