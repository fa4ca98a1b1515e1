//! The evaluator for partly disturbed boards. It depends on no size and on no goal.
//!
//! A board's score adds a weight for each tile, by its way home; for each two tiles that are near
//! each other, by both their ways home; and for each cell that the blank must still visit. The
//! file holds these as little-endian 16-bit numbers, in the order of the functions below.

use std::sync::LazyLock;

use crate::platform::weights;

/// The weight of one move.
pub const ONE: i32 = 256;

/// Near tiles are told apart by their ways home, up to this many steps along each axis.
pub const REACH: i32 = 3;
const SPAN: i32 = 2 * REACH + 1;
/// The headings of what is not a tile. They follow those of the tiles. The blank's weights are 0.
pub const WALL: u8 = (SPAN * SPAN) as u8;
pub const BLANK: u8 = WALL + 1;
/// The number of headings, rounded up for quick indexing.
const HEADINGS: usize = 64;

/// The steps from a cell to those that count as near.
#[rustfmt::skip]
pub const NEAR: [[i32; 2]; 12] = [
    [0, -1], [1, 0], [0, 1], [-1, 0],
    [1, -1], [1, 1], [-1, 1], [-1, -1],
    [0, -2], [2, 0], [0, 2], [-2, 0],
];

/// A single tile's way home is told apart up to this many steps along each axis.
pub const SINGLE_REACH: usize = 15;

pub const COUNT: usize = FIRST_PAIR + WALL as usize * NEAR.len() * HEADINGS;
const FIRST_SINGLE: usize = 2;
const FIRST_PAIR: usize = FIRST_SINGLE + (SINGLE_REACH + 1).pow(2);

pub type Weights = [i16; COUNT];

pub static TRAINED: LazyLock<Box<Weights>> = LazyLock::new(|| read(weights!("sparse.bin")));

pub fn read(file: &[u8]) -> Box<Weights> {
    let weights: Vec<_> = file.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    weights.try_into().expect("the weights fit the layout")
}

/// A way home, as a number.
#[inline(always)]
pub fn heading([x, y]: [i32; 2]) -> u8 {
    ((y.clamp(-REACH, REACH) + REACH) * SPAN + x.clamp(-REACH, REACH) + REACH) as u8
}

/// The weight of a cell on the blank's route.
pub const ROUTE_CELL: usize = 0;
/// The weight of one unit of Manhattan distance.
pub const STEP: usize = 1;

/// The weight of a tile with this way home.
#[inline(always)]
pub fn single(way: [i32; 2]) -> usize {
    let [x, y] = way.map(|steps| (steps.unsigned_abs() as usize).min(SINGLE_REACH));
    FIRST_SINGLE + y * (SINGLE_REACH + 1) + x
}

/// The weight of a tile and of what is at `NEAR[side]` from it, by their headings.
#[inline(always)]
pub fn pair(own: u8, side: usize, other: u8) -> usize {
    let own = usize::from(own.min(WALL - 1));
    FIRST_PAIR + (own * NEAR.len() + side) * HEADINGS + usize::from(other) % HEADINGS
}
