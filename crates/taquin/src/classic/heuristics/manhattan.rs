//! Manhattan distance: the cost if tiles could slide through one another.
//!
//! Each tile then walks home alone, by as many rows and columns as it is away.

use super::{Puzzle, Slide};
pub(super) use crate::heuristic::manhattan as estimate;

/// Only the tile that slid is nearer or further, so there is no need to add them all up again.
#[inline]
pub(super) fn update(puzzle: &impl Puzzle, h: u32, Slide { home, from, to }: Slide) -> u32 {
    h + puzzle.distance(home, to) as u32 - puzzle.distance(home, from) as u32
}
