//! Dealing solvable boards.
