//! The searches behind [`Solver`](crate::Solver), and what they share.

pub(crate) mod anytime;
pub(crate) mod batched;
mod control;
mod observer;
pub(crate) mod plain;
mod solution;

pub(crate) use control::{Control, Limits};
pub use observer::{Observer, Progress};
pub use solution::Solution;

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
