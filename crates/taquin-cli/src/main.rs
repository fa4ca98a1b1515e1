//! The `taquin` command.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    taquin_cli::run(env::args_os()).into()
}
