//! Estimates of the distance to the goal that need no tables.

mod conflicts;

pub(crate) use conflicts::{Line, line_conflicts, linear_conflict, manhattan};
