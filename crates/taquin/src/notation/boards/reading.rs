//! One way to read the lines that have arrived.

use super::written::Written;
use crate::{
    Size,
    notation::{Dialect, ReadError},
};

/// What a reading depends on, besides the lines.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub dialect: &'a Dialect,
    /// The size that the board must have.
    pub size: Option<Size>,
    /// A goal comes next, so there may be a `?` in it.
    pub is_goal: bool,
    /// The last board had its number before its tiles.
    pub numbered: bool,
    /// An empty line follows the lines that have arrived.
    pub ends_in_gap: bool,
}

impl Context<'_> {
    pub fn new(dialect: &Dialect) -> Context<'_> {
        let is_goal = dialect.reads_goals;
        Context { dialect, size: dialect.size, is_goal, numbered: false, ends_in_gap: false }
    }
}

#[derive(Debug)]
pub(super) struct Reading {
    /// How many lines it takes.
    pub lines: usize,
    pub result: Result<Written, ReadError>,
    pub confidence: Confidence,
}

/// How sure it is that lines still to come will not change a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confidence {
    /// The board is unfinished.
    None,
    /// It may be finished, if the writer stays silent for a while.
    Doubtful,
    /// A writer who stops here has probably finished.
    Likely,
    Certain,
}

impl Reading {
    pub fn of_one_line(result: Result<Written, ReadError>) -> Reading {
        Reading { lines: 1, result, confidence: Confidence::Certain }
    }

    pub fn is_board(&self) -> bool {
        self.result.is_ok()
    }

    pub fn is_certain(&self) -> bool {
        self.confidence == Confidence::Certain
    }

    pub fn at_most(self, confidence: Confidence) -> Reading {
        Reading { confidence: self.confidence.min(confidence), ..self }
    }

    /// This reading, which is not certain while further lines may still make `rival` the right one.
    pub fn rather_than(self, rival: &Reading) -> Reading {
        if rival.is_certain() { self } else { self.at_most(Confidence::Likely) }
    }
}
