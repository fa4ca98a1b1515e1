use std::{num::NonZero, thread, time::Duration};

use bytesize::ByteSize;
use taquin::Solver;

/// `--threads` and `--memory`.
#[derive(clap::Args, Clone, Debug)]
pub struct Resources {
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// How much memory tables and searches may use, such as 2GiB [default: half of what is free]
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<ByteSize>,
}

impl Resources {
    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }

    /// A solver that keeps to these options.
    pub fn solver(&self) -> Solver {
        let solver = self.threads.map(usize::from).into_iter().fold(Solver::new(), Solver::threads);
        self.memory.map(|size| size.as_u64()).into_iter().fold(solver, Solver::memory)
    }
}

/// `--threads`, `--memory` and `--time-limit`.
#[derive(clap::Args, Clone, Debug)]
pub struct Limits {
    #[command(flatten)]
    pub resources: Resources,

    /// How long to search on each board, such as 250ms, 10s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub time_limit: Option<Duration>,
}

impl Limits {
    /// A solver that keeps to these options.
    pub fn solver(&self) -> Solver {
        self.time_limit.into_iter().fold(self.resources.solver(), Solver::time_limit)
    }
}
