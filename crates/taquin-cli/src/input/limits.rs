use std::time::Duration;

use bytesize::ByteSize;
use taquin::{Solver, classic::Search};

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
    /// A solver that keeps to these options.
    pub fn solver(&self) -> Solver {
        let mut solver = Solver::new();
        if let Some(threads) = self.threads {
            solver = solver.threads(threads.into());
        }
        if let Some(memory) = self.memory {
            solver = solver.memory(memory.as_u64());
        }
        solver
    }
}

/// `--threads`, `--memory` and `--time-limit`.
#[derive(clap::Args, Clone, Debug)]
pub struct Limits {
    #[command(flatten)]
    pub resources: Resources,

    /// How long to search on each board, such as 250ms, 10s or 2h; a bare number is seconds
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
}

impl Limits {
    /// A solver that keeps to these options.
    pub fn solver(&self) -> Solver {
        let solver = self.resources.solver();
        match self.time_limit {
            Some(limit) => solver.time_limit(limit),
            None => solver,
        }
    }

    /// Makes a textbook search keep to these options, and to a number of nodes.
    pub fn restrict(&self, mut search: Search, node_limit: Option<u64>) -> Search {
        if let Some(limit) = self.time_limit {
            search = search.time_limit(limit);
        }
        if let Some(memory) = self.resources.memory {
            search = search.memory(memory.as_u64());
        }
        if let Some(limit) = node_limit {
            search = search.node_limit(limit);
        }
        search
    }
}

/// A time with its unit, or a number of seconds.
pub fn parse_time(text: &str) -> anyhow::Result<Duration> {
    Ok(match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds)?,
        Err(_) => humantime::parse_duration(text)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_number_is_seconds() {
        for (text, millis) in [("0.1", 100), (".5", 500), ("2", 2000), ("0", 0), ("250ms", 250)] {
            assert_eq!(parse_time(text).unwrap(), Duration::from_millis(millis), "{text}");
        }
        for text in ["-1", "nan", "inf", "soon", ""] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
