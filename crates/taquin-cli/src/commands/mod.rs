//! One module a command.

mod census;
mod compare;
mod completions;
mod explain;
mod judge;
mod play;
mod rank;
mod review;
mod scramble;
mod serve;
mod solve;
mod tables;
mod unrank;
mod verify;

use crate::output::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Verify(verify::Args),
    Review(review::Args),
    Scramble(scramble::Args),
    Rank(rank::Args),
    Unrank(unrank::Args),
    Judge(judge::Args),
    Play(play::Args),
    Serve(serve::Args),
    Explain(explain::Args),
    Compare(compare::Args),
    Census(census::Args),
    Tables(tables::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Review(args) => review::run(args),
            Command::Scramble(args) => scramble::run(args),
            Command::Rank(args) => rank::run(args),
            Command::Unrank(args) => unrank::run(args),
            Command::Judge(args) => judge::run(args),
            Command::Play(args) => play::run(args),
            Command::Serve(args) => serve::run(args),
            Command::Explain(args) => explain::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Census(args) => census::run(args),
            Command::Tables(args) => tables::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
