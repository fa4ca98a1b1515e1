//! The searches behind [`Solver`](crate::Solver), and what they share.

pub(crate) mod anytime;
pub(crate) mod batched;
mod control;

pub(crate) mod plain;

pub(crate) use control::{Control, Limits};

use crate::Move;

/// How an exact search for a solution within a bound ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Found(Vec<Move>),
    /// There is no solution within the bound.
    Refuted,
    /// A limit came first.
    Stopped,
}
