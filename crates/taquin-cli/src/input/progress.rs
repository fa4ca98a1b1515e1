use std::{io, time::Duration};

use super::limits::parse_time;
use crate::output::Monitor;

/// `--progress`.
#[derive(clap::Args, Clone, Debug)]
pub struct Reporting {
    /// Write progress to standard error as plain lines for a log, one every 10s or every TIME
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "10s")]
    progress: Option<Duration>,
}

impl Reporting {
    pub fn monitor(&self) -> io::Result<Monitor> {
        Monitor::logging(self.progress)
    }
}
