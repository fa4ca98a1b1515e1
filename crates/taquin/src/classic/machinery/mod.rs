//! What the algorithms share, so that each of their files holds only its own idea.

mod frontier;
mod moves;
mod puzzle;
mod run;
mod visited;

pub(super) use frontier::Frontier;
pub(super) use puzzle::{Packed, Puzzle, Slide, Unpacked};
pub(super) use run::{Node, Run, Weight};
pub(super) use visited::Visited;
