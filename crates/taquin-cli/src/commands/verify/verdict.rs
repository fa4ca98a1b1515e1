use std::{
    fmt,
    io::{self, Write},
    time::Duration,
};

use serde::Serialize;
use taquin::{Metric, Move, Solver, notation::Entry};

use super::check::{Checker, Fault};
use crate::output::{Monitor, Status, count, note, write_json};

/// How long the shortest length is sought, on a board that is soon proven and on any other.
const SMALL_BOARD_TIME: Duration = Duration::from_secs(1);
const LARGE_BOARD_TIME: Duration = Duration::from_millis(100);

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Verdict {
    /// Without measures, the board was rightly called unsolvable.
    Correct {
        #[serde(flatten)]
        measures: Option<Measures>,
    },
    Wrong {
        error: String,
    },
    Invalid {
        error: String,
    },
}

/// `length`, `lower_bound` and `shortest` are in the metric.
#[derive(Serialize)]
pub struct Measures {
    #[serde(skip)]
    metric: Metric,
    #[serde(skip)]
    single_tile_length: usize,
    length: usize,
    multi_tile_length: usize,
    lower_bound: usize,
    /// Absent unless proven.
    shortest: Option<usize>,
}

pub struct Verifier<'a> {
    pub checker: Checker,
    pub solver: Solver,
    pub metric: Metric,
    pub time_limit: Option<Duration>,
    pub monitor: &'a Monitor,
}

impl Verifier<'_> {
    pub fn judge(&self, entry: &Entry, answer: &str) -> Verdict {
        match self.checker.check(entry, answer) {
            Ok(moves) => {
                Verdict::Correct { measures: moves.map(|moves| self.measure(entry, &moves)) }
            }
            Err(fault) => fault.into(),
        }
    }

    fn measure(&self, entry: &Entry, moves: &[Move]) -> Measures {
        let is_small = Solver::proves_by_default(entry.board.size());
        let time =
            self.time_limit.unwrap_or(if is_small { SMALL_BOARD_TIME } else { LARGE_BOARD_TIME });
        let goal = self.checker.goal_of(entry).clone();
        let solver = self.solver.clone().goal(goal).metric(self.metric).time_limit(time);
        let best = solver.solve_with(&entry.board, self.monitor).ok();
        self.monitor.clear();
        let length = self.metric.length(moves);
        let lower_bound = best.as_ref().map_or(0, |best| best.lower_bound());
        let proven = length == lower_bound || best.is_some_and(|best| best.is_optimal());
        Measures {
            metric: self.metric,
            single_tile_length: moves.len(),
            length,
            multi_tile_length: Metric::MultiTile.length(moves),
            lower_bound,
            shortest: proven.then_some(lower_bound),
        }
    }
}

impl From<Fault> for Verdict {
    fn from(fault: Fault) -> Verdict {
        match fault {
            Fault::Wrong(error) => Verdict::Wrong { error },
            Fault::Invalid(error) => Verdict::Invalid { error },
        }
    }
}

impl Verdict {
    /// `place` comes before the cause of a fault.
    pub fn print(&self, json: bool, place: &str) -> io::Result<Status> {
        let mut out = io::stdout().lock();
        match self {
            _ if json => write_json(&mut out, self)?,
            Verdict::Correct { measures: Some(measures) } => writeln!(out, "correct: {measures}")?,
            Verdict::Correct { measures: None } => {
                writeln!(out, "correct: the board is unsolvable")?
            }
            Verdict::Wrong { error } => writeln!(out, "wrong: {place}{error}")?,
            Verdict::Invalid { .. } => writeln!(out, "invalid")?,
        }
        Ok(match self {
            Verdict::Correct { .. } => Status::Done,
            Verdict::Wrong { .. } => Status::Failed,
            Verdict::Invalid { error } => {
                note(format_args!("error: {place}{error}"));
                Status::BadInput
            }
        })
    }
}

impl fmt::Display for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.metric == Metric::MultiTile {
            let slides = count(self.length, "multi-tile move");
            write!(f, "{slides} ({} single-tile), ", self.single_tile_length)?;
            "multi-tile move"
        } else {
            write!(f, "{} ({} multi-tile), ", count(self.length, "move"), self.multi_tile_length)?;
            "single-tile move"
        };
        match (self.shortest, self.length.abs_diff(self.lower_bound)) {
            (_, 0) => write!(f, "the shortest possible in {unit}s"),
            (Some(shortest), above) => {
                write!(f, "{above} more than the shortest, which is {}", count(shortest, unit))
            }
            (None, above) => write!(f, "at most {above} more than the shortest in {unit}s"),
        }
    }
}
