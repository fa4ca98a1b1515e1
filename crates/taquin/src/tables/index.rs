//! Finds the entry for a placement of a group's tiles and the blank.
//!
//! A block is a set of occupied cells with one of the regions that they leave for the blank. A
//! table has a row for each order of the tiles, and in it a bit for each block. Most moves keep the
//! order and lead to a block nearby, so a search often finds its entry on a page that it has seen.

use super::{
    cells::{Grid, members, slot},
    order::{self, WORD_ORDERS},
};
use crate::Size;

/// A set of cells is ranked by looking up its low bits and its high bits apart.
pub(crate) const LOW_BITS: u32 = 13;
/// Where each part of [`Index::data`] starts. The low ranks come first and the regions last.
pub(crate) const HIGH_RANKS: usize = 1 << LOW_BITS;
pub(crate) const TWISTS: usize = HIGH_RANKS + (1 << 12);
pub(crate) const STEPS: usize = TWISTS + (order::TWISTS << 2);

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
    /// All lookups in one array, which the vector search reads too. A region entry serves four
    /// cells: it is the set's first block `<< 12`, and three bits a cell for its region.
    pub data: Vec<u32>,
}

impl Index {
    /// The most blocks that a region entry can name.
    pub const MAX_BLOCKS: usize = 1 << 20;

    pub fn new(size: Size, tiles: usize) -> Index {
        let (grid, stride) = (Grid::new(size), size.cells().div_ceil(4));
        let mut data = vec![0; TWISTS];
        let mut ranked = [0; LOW_BITS as usize + 1];
        for (low, rank) in data[..HIGH_RANKS].iter_mut().enumerate() {
            *rank = ranked[low.count_ones() as usize];
            ranked[low.count_ones() as usize] += stride as u32;
        }
        data.extend(order::twists());
        data.extend(order::steps(tiles, size.width()));
        let mut blocks = 0;
        for occupied in grid.sets(tiles) {
            let (start, low) = (data.len(), occupied as usize % HIGH_RANKS);
            data[HIGH_RANKS + (occupied >> LOW_BITS) as usize] = start as u32 - data[low];
            data.resize(start + stride, (blocks as u32) << 12);
            for (number, region) in grid.regions(occupied).enumerate() {
                assert!(number < 8 && blocks < Index::MAX_BLOCKS, "the group is too large");
                for cell in members(region).filter(|_| number > 0) {
                    data[start + cell / 4] |= (number as u32) << (cell % 4 * 3);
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
        let low = self.data[occupied as usize % HIGH_RANKS];
        let high = self.data[HIGH_RANKS + (occupied >> LOW_BITS) as usize];
        let regions = self.data[(low + high) as usize + blank / 4];
        ((regions >> 12) + (regions >> (blank % 4 * 3) & 7)) as usize
    }

    pub fn entry(&self, order: u32, block: usize) -> usize {
        ((order >> 5) as usize * WORD_ORDERS + (order & 31) as usize) * self.row_bits() + block
    }

    /// Names what sliding a tile between two cells does to the order.
    pub fn shift(&self, occupied: u32, from: usize, to: usize) -> usize {
        slot(occupied, from) * self.tiles + slot(occupied ^ 1 << from, to)
    }

    /// The `word << 5 | twist` to which a shift takes a word.
    pub fn step(&self, word: usize, shift: usize) -> u32 {
        self.data[STEPS + word * self.tiles * self.tiles + shift]
    }

    pub fn shifted(&self, order: u32, shift: usize) -> u32 {
        let step = self.step(order as usize >> 5, shift);
        step & !31 | order::twisted(&self.data[TWISTS..], step & 31, order & 31)
    }

    pub fn slide(&self, placement: Placement, from: usize, to: usize) -> Placement {
        let order = self.shifted(placement.order, self.shift(placement.occupied, from, to));
        Placement { occupied: placement.occupied ^ (1 << from | 1 << to), order }
    }
}
