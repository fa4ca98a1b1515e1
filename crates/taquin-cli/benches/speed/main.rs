//! Speed and memory, measured on the `taquin` binary.
//!
//! `cargo bench --bench speed` runs the parts that need no input. See `docs/reference/performance.md`.

mod load;
mod process;
mod reads;
mod search;

use std::{path::Path, process::Command};

use anyhow::{Result, ensure};
use clap::Parser;

#[derive(Parser)]
struct Bench {
    #[command(subcommand)]
    part: Option<Part>,
    /// Added by `cargo bench`
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Part {
    Search(search::Args),
    Process(process::Args),
    Reads(reads::Args),
    Load(load::Args),
}

fn main() -> Result<()> {
    // Paths on the command line are relative to the workspace.
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    match Bench::parse().part {
        Some(Part::Search(args)) => search::run(args),
        Some(Part::Process(args)) => process::run(args),
        Some(Part::Reads(args)) => reads::run(args),
        Some(Part::Load(args)) => load::run(args),
        None => {
            process::run(Parser::parse_from([""]))?;
            search::run(Parser::parse_from([""]))?;
            reads::run(Parser::parse_from([""]))
        }
    }
}

/// The binary, with these space-separated arguments.
fn taquin(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    command.args(arguments.split(' '));
    command
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The boards in `file`, one a line, or else `count` random ones.
fn boards(file: Option<&Path>, size: &str, goal: &str, count: usize) -> Result<Vec<String>> {
    let text = match file {
        Some(file) => std::fs::read_to_string(file)?,
        None => output(&mut taquin(&format!(
            "scramble --size {size} --goal {goal} --count {count} --seed 1"
        )))?,
    };
    let lines = text.lines().filter_map(|line| line.split('#').next());
    Ok(lines.filter(|board| !board.trim().is_empty()).map(|board| format!("{board}\n")).collect())
}
