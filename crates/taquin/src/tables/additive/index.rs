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

/// A set of cells is ranked by looking up this many low bits, and the others, apart. Equal halves
/// keep both lookups small.
pub(crate) fn low_bits(size: Size) -> u32 {
    size.cells().div_ceil(2) as u32
}

const MAX_LOW_BITS: usize = MAX_CELLS.div_ceil(2);
const HIGH_SETS: usize = 1 << (MAX_CELLS - MAX_LOW_BITS);

/// A set's words each hold its first block, above the regions of four *dominoes*: pairs of cells
/// side by side, which no border between regions can part. So one read finds a block.
pub(crate) const REGION_BITS: u32 = 3;
pub(crate) const DOMINOES_PER_WORD: u32 = 4;
pub(crate) const FIRST_BLOCK_SHIFT: u32 = REGION_BITS * DOMINOES_PER_WORD;

/// The number of a cell's domino. A row of odd length ends with half of one.
pub(crate) fn domino(size: Size, cell: usize) -> u32 {
    let (row, column) = size.row_column(cell);
    (row * size.width().div_ceil(2) + column / 2) as u32
}

/// Each set has `1 << set_shift` words.
pub(crate) fn set_shift(size: Size) -> u32 {
    (domino(size, size.cells() - 1) / DOMINOES_PER_WORD + 1).next_power_of_two().ilog2()
}

/// Whether each set of cells is its own rank. That leaves gaps, which only a small board can afford.
pub(crate) fn has_direct_sets(size: Size) -> bool {
    size.cells() <= 16
}

/// Where each part of [`Index::data`] starts. The low ranks come first, and the sets' words last.
pub(crate) const HIGH_RANKS: usize = 1 << MAX_LOW_BITS;
pub(crate) const ROTATIONS: usize = HIGH_RANKS + HIGH_SETS;
pub(crate) const STEPS: usize = ROTATIONS + (order::ROTATIONS << 2);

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
    low_bits: u32,
    blanks: [BlankCell; MAX_CELLS],
}

impl Index {
    pub fn new(size: Size, tiles: usize) -> Index {
        let grid = Grid::new(size);
        let low_bits = low_bits(size);
        let mut data = vec![0; ROTATIONS];
        let set_words = 1 << set_shift(size);
        let mut ranked = [0; MAX_LOW_BITS + 1];
        for (low, rank) in data[..1 << low_bits].iter_mut().enumerate() {
            let alike = if has_direct_sets(size) { 0 } else { low.count_ones() as usize };
            *rank = ranked[alike];
            ranked[alike] += set_words;
        }
        data.extend(order::rotations());
        data.extend(order::steps(tiles, size.width()));

        let blanks = std::array::from_fn(|cell| BlankCell::new(size, cell));
        let (first_set, mut blocks) = (data.len(), 0);
        for occupied in grid.sets(tiles) {
            if has_direct_sets(size) {
                data.resize(first_set + (occupied * set_words) as usize, 0);
            }
            let (first, low_rank) = (data.len(), data[occupied as usize % (1 << low_bits)]);
            data[HIGH_RANKS + (occupied >> low_bits) as usize] = first as u32 - low_rank;
            data.resize(first + set_words as usize, (blocks as u32) << FIRST_BLOCK_SHIFT);
            blocks += 1;
            for (number, region) in (1..).zip(grid.regions(occupied).skip(1)) {
                assert!(number < 1 << REGION_BITS, "{tiles} tiles cut {size} into too many parts");
                for BlankCell { word, shift } in members(region).map(|cell| blanks[cell]) {
                    data[first + usize::from(word)] |= number << shift;
                }
                blocks += 1;
            }
        }
        let fits = blocks <= 1 << (u32::BITS - FIRST_BLOCK_SHIFT);
        assert!(fits, "groups of {tiles} tiles are too large for {size}");
        Index { grid, tiles, blocks, data, low_bits, blanks }
    }

    /// Where the sets' words start in `data`. They are in the increasing order of the sets.
    #[cfg(any(test, target_arch = "x86_64"))]
    pub fn first_set(&self) -> usize {
        STEPS + order::words(self.tiles) * self.tiles * self.tiles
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
        BlockFinder::new(&self.data, self.low_bits).block(occupied, self.blanks[blank]) as usize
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

/// Where a cell's region is among a set's words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlankCell {
    word: u8,
    shift: u8,
}

impl BlankCell {
    pub fn new(size: Size, cell: usize) -> BlankCell {
        let domino = domino(size, cell);
        BlankCell {
            word: (domino / DOMINOES_PER_WORD) as u8,
            shift: (domino % DOMINOES_PER_WORD * REGION_BITS) as u8,
        }
    }
}

/// The part of an [`Index`] that finds blocks.
#[derive(Clone, Copy)]
pub(crate) struct BlockFinder<'a> {
    data: &'a [u32],
    /// The start of `data`, which needs no bounds checks.
    fixed: &'a [u32; ROTATIONS],
    low_bits: u32,
}

impl<'a> BlockFinder<'a> {
    /// `data` starts with an [`Index::data`].
    #[inline(always)]
    pub fn new(data: &'a [u32], low_bits: u32) -> Self {
        let fixed = data.first_chunk().expect("every index has ranks");
        BlockFinder { data, fixed, low_bits }
    }

    #[inline(always)]
    pub fn block(&self, occupied: u32, blank: BlankCell) -> u32 {
        let high_cells = occupied >> self.low_bits;
        let low_cells = occupied ^ high_cells << self.low_bits;
        let low = self.fixed[low_cells as usize % HIGH_RANKS];
        let high = self.fixed[HIGH_RANKS + high_cells as usize % HIGH_SETS];
        let set = self.data[low as usize + high as usize + usize::from(blank.word)];
        (set >> FIRST_BLOCK_SHIFT) + set.wrapping_shr(blank.shift.into()) % (1 << REGION_BITS)
    }
}
