//! Plans an iteration: which end to search from, and with which heuristic.

mod choice;
mod ends;
mod sampling;
mod tuning;

pub(super) use choice::Candidates;
pub(super) use ends::Ends;
pub(super) use sampling::relative_size;
#[cfg(test)]
pub(super) use {
    sampling::Sample,
    tuning::{Survey, tuned},
};
