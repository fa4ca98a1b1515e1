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

pub use rules::{Board, BoardError, Goal, GoalSizeError, IllegalMove, Move, Size, SizeError};
pub use search::{Observer, Progress, Solution};
pub use solver::{SolveError, Solver};
