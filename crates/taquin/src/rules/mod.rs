//! The rules of the puzzle: sizes, moves, boards, goals and metrics.

mod board;
mod goal;
mod labels;
mod metric;
mod moves;
mod position;
mod size;
mod symmetry;
mod target;

pub use board::{Board, BoardError, IllegalMove};
pub use goal::{Goal, GoalSizeError};
pub(crate) use labels::describe as describe_mismatch;
pub use labels::{LabelCount, LabelError};
pub(crate) use metric::Slide;
pub use metric::{Metric, MetricError};
pub use moves::Move;
pub(crate) use moves::reversed;
pub(crate) use position::{Position, inverse};
pub use size::{Size, SizeError};
pub(crate) use symmetry::Symmetry;
pub use target::Target;
