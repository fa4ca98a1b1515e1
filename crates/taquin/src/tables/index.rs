//! Finds the entry for a placement of a group's tiles and the blank.
//!
//! A block is a set of occupied cells with one of the regions that they leave for the blank. A
//! table has a row for each order of the tiles, and in it a bit for each block. Most moves keep the
//! order and lead to a block nearby, so a search often finds its entry on a page that it has seen.

use super::{
    cells::{Grid, MAX_CELLS, members, slot},
    order::{self, WORD_ORDERS},
};
use crate::Size;

/// A set of cells is ranked by looking up its low bits and its high bits apart.
pub(crate) const LOW_BITS: u32 = 13;
const HIGH_SETS: usize = 1 << (MAX_CELLS as u32 - LOW_BITS);
/// Where each part of [`Index::data`] starts. The low ranks come first and the regions last.
pub(crate) const HIGH_RANKS: usize = 1 << LOW_BITS;
pub(crate) const ROTATIONS: usize = HIGH_RANKS + HIGH_SETS;
pub(crate) const STEPS: usize = ROTATIONS + (order::ROTATIONS << 2);

/// A region word serves four cells of one set. It holds the set's first block, above three bits for
/// each cell that say which region the cell is in.
pub(crate) const REGION_BITS: u32 = 3;
pub(crate) const FIRST_BLOCK_SHIFT: u32 = 4 * REGION_BITS;

/// Where a group's tiles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub occupied: u32,
    /// The code of their order.
    pub order: u32,
}

/// The lookups shared by all groups of one number of tiles on one size of board.
#[derive(Debug)]
pub(crate) struct Index {
    pub grid: Grid,
    pub tiles: usize,
    pub blocks: usize,
    /// All lookups in one array, which the kernels read too.
    pub data: Vec<u32>,
}

impl Index {
    /// The most blocks that a region word can name.
    pub const MAX_BLOCKS: usize = 1 << (u32::BITS - FIRST_BLOCK_SHIFT);

    pub fn new(size: Size, tiles: usize) -> Index {
        let grid = Grid::new(size);
        let stride = size.cells().div_ceil(4);
        let mut data = vec![0; ROTATIONS];
        let mut ranked = [0; LOW_BITS as usize + 1];
        for (low, rank) in data[..HIGH_RANKS].iter_mut().enumerate() {
            *rank = ranked[low.count_ones() as usize];
            ranked[low.count_ones() as usize] += stride as u32;
        }
        data.extend(order::rotations());
        data.extend(order::steps(tiles, size.width()));
        let mut blocks = 0;
        for occupied in grid.sets(tiles) {
            let start = data.len();
            let low = occupied as usize % HIGH_RANKS;
            data[HIGH_RANKS + (occupied >> LOW_BITS) as usize] = start as u32 - data[low];
            data.resize(start + stride, (blocks as u32) << FIRST_BLOCK_SHIFT);
            for (number, region) in grid.regions(occupied).enumerate() {
                assert!(
                    number < 1 << REGION_BITS && blocks < Index::MAX_BLOCKS,
                    "the group is too large"
                );
                for cell in members(region).filter(|_| number > 0) {
                    data[start + cell / 4] |= (number as u32) << region_shift(cell);
                }
                blocks += 1;
            }
        }
        Index { grid, tiles, blocks, data }
    }

    /// The number of bits in a row.
    pub fn row_bits(&self) -> usize {
        self.blocks.next_multiple_of(32)
    }

    /// The number of 32-bit words in a table.
    pub fn table_words(&self) -> usize {
        order::words(self.tiles) * WORD_ORDERS * self.row_bits() / 32
    }

    pub fn block(&self, occupied: u32, blank: usize) -> usize {
        BlockFinder::new(&self.data).block(occupied, BlankCell::new(blank)) as usize
    }

    pub fn entry(&self, order: u32, block: usize) -> usize {
        order::row(order) * self.row_bits() + block
    }

    /// Names what sliding a tile between two cells does to the order.
    pub fn shift(&self, occupied: u32, from: usize, to: usize) -> usize {
        slot(occupied, from) * self.tiles + slot(occupied ^ 1 << from, to)
    }

    /// The `word << 5 | rotation` to which a shift takes a word.
    pub fn step(&self, word: usize, shift: usize) -> u32 {
        self.data[STEPS + word * self.tiles * self.tiles + shift]
    }

    pub fn shifted(&self, order: u32, shift: usize) -> u32 {
        let step = self.step(order as usize >> 5, shift);
        step & !31 | order::rotated(&self.data[ROTATIONS..], step & 31, order & 31)
    }

    pub fn slide(&self, placement: Placement, from: usize, to: usize) -> Placement {
        let order = self.shifted(placement.order, self.shift(placement.occupied, from, to));
        Placement { occupied: placement.occupied ^ (1 << from | 1 << to), order }
    }
}

/// The part of an [`Index`] that finds blocks.
#[derive(Clone, Copy)]
pub(crate) struct BlockFinder<'a>(&'a [u32]);

/// Where a cell of the blank is among a set's region words.
#[derive(Clone, Copy, Default)]
pub(crate) struct BlankCell {
    word: u8,
    shift: u8,
}

impl BlankCell {
    pub fn new(cell: usize) -> BlankCell {
        BlankCell { word: (cell / 4) as u8, shift: region_shift(cell) as u8 }
    }
}

fn region_shift(cell: usize) -> u32 {
    cell as u32 % 4 * REGION_BITS
}

impl<'a> BlockFinder<'a> {
    /// `data` starts with an [`Index::data`].
    pub fn new(data: &'a [u32]) -> Self {
        BlockFinder(data)
    }

    #[inline(always)]
    pub fn block(self, occupied: u32, blank: BlankCell) -> u32 {
        let ranks = &self.0[..ROTATIONS];
        let low = ranks[occupied as usize % HIGH_RANKS];
        let high = ranks[HIGH_RANKS + (occupied >> LOW_BITS) as usize % HIGH_SETS];
        let regions = self.0[low as usize + high as usize + usize::from(blank.word)];
        let region = regions.wrapping_shr(blank.shift.into()) % (1 << REGION_BITS);
        (regions >> FIRST_BLOCK_SHIFT) + region
    }
}
