//! Solvers for sliding-tile puzzles.

pub mod classic;
pub mod game;
mod heuristic;
pub mod notation;
mod parallel;
pub mod rank;
mod rules;
pub mod scramble;
mod search;
mod solver;
mod tables;

pub use rules::{Board, BoardError, Goal, GoalSizeError, IllegalMove, Move, Size, SizeError};
pub use search::{Observer, Progress, Solution};
#[cfg(feature = "cache")]
pub use solver::{BuildError, TableNeeds};
pub use solver::{SolveError, Solver};
#[cfg(feature = "cache")]
pub use tables::{CachedTable, TableCache};
