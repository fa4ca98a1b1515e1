//! The rules of the puzzle: sizes, moves, boards and goals.

mod board;
mod goal;
mod moves;
mod position;
mod size;
mod symmetry;

pub use board::{Board, BoardError, IllegalMove};
pub use goal::{Goal, GoalSizeError};
pub use moves::Move;
pub(crate) use moves::reversed;
pub(crate) use position::{Position, inverse};
pub use size::{Size, SizeError};
pub(crate) use symmetry::Symmetry;
