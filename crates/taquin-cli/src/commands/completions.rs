use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::output::Status;

/// Print a script that makes a shell complete taquin's commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(taquin completions bash)
  taquin completions fish > ~/.config/fish/completions/taquin.fish")]
pub struct Args {
    /// The shell that will run the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    // `generate` panics if it cannot write, so it is kept away from a pipe that may close.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "taquin", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}
