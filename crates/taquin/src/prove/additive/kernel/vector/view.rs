//! A view's facts, as tables that lanes can pick from.

use std::array::from_fn;

use super::{
    fields::{DOMINO_GAP, IMAGE},
    lanes::Lanes,
};
use crate::{
    Move, Size,
    tables::additive::{
        AdditiveTables, GroupState, MAX_CELLS,
        index::{HIGH_RANKS, has_direct_sets, low_bits, set_shift},
    },
};

/// The steps of larger groups are too many to stay in the processor's cache.
const MOST_TILES_WITH_FEW_STEPS: usize = 6;

/// `BINOMIALS[i][cell]` is what the `i`th cell of a set adds to its rank among sets of that size:
/// `cell` choose `i + 1`. It is 0 past the board's cells.
static BINOMIALS: [[u32; 32]; 8] = {
    let mut table = [[0; _]; _];
    let mut i = 0;
    while i < table.len() {
        let mut cell = 1;
        while cell < MAX_CELLS {
            table[i][cell] = table[i][cell - 1] + if i == 0 { 1 } else { table[i - 1][cell - 1] };
            cell += 1;
        }
        i += 1;
    }
    table
};

/// A view's groups, with one vector for each fact about them.
pub(super) struct View {
    /// How many pairs of groups it has.
    pub pairs: usize,
    /// For each cell, a byte for each group that says how it sees the cell.
    pub images: [u32; 32],
    /// For each move of the blank, a byte for each group that says how far it sees the tile go.
    pub strides: [u32; 8],
    set_shift: u32,
    has_direct_sets: bool,
    most_tiles: usize,
    pub tiles: [u32; 8],
    pub row_bits: [u32; 8],
    pub first_lookup: [u32; 8],
    first_set: [u32; 8],
    pub first_word: [u32; 8],
}

impl View {
    pub fn new(size: Size, groups: &[GroupState]) -> View {
        let by_group = |fact: fn(&GroupState) -> u32| from_fn(|at| groups.get(at).map_or(0, fact));
        let bytes = |fact: &dyn Fn(&GroupState) -> u32| {
            groups.iter().rev().fold(0, |bytes, group| bytes << u8::BITS | fact(group))
        };
        let width = size.width() as u8;
        let image = |group: &GroupState, cell: usize| {
            let image = group.images[cell.min(MAX_CELLS - 1)];
            IMAGE.word(image.into()) | DOMINO_GAP.word((width % 2 * (image / width)).into())
        };
        let stride = |group: &GroupState, step: Move| {
            let from = if matches!(step, Move::Up | Move::Left) { size.width() + 1 } else { 0 };
            let to = size.neighbour(from, step).expect("a board is at least 2x2");
            u32::from(group.images[from].wrapping_sub(group.images[to])) & IMAGE.mask()
        };
        View {
            pairs: groups.len().div_ceil(2),
            images: from_fn(|cell| bytes(&|group| image(group, cell))),
            strides: from_fn(|step| bytes(&|group| stride(group, Move::ALL[step % 4]))),
            set_shift: set_shift(size),
            has_direct_sets: has_direct_sets(size),
            most_tiles: groups.iter().map(GroupState::tiles).max().unwrap_or(0),
            tiles: by_group(|group| group.tiles() as u32),
            row_bits: by_group(|group| group.row_words * u32::BITS),
            first_lookup: by_group(|group| group.first_lookup),
            first_set: by_group(|group| group.first_set),
            first_word: by_group(|group| group.first_word),
        }
    }

    #[inline(always)]
    pub fn has_many_steps(&self) -> bool {
        self.most_tiles > MOST_TILES_WITH_FEW_STEPS
    }

    /// Where the words for a group's set of cells are in [`AdditiveTables::lookups`]. The set's rank is
    /// computed where that is faster than looking up its halves.
    #[inline(always)]
    pub fn set_address<L: Lanes>(&self, tables: &AdditiveTables, group: L, occupied: L) -> L {
        let n = L::splat;
        if self.has_direct_sets {
            return group.pick(&self.first_set) + (occupied << n(self.set_shift));
        }
        if !L::PICKS_CELLS_FAST {
            let (base, low_bits) = (group.pick(&self.first_lookup), low_bits(tables.size));
            let low = (occupied & n((1 << low_bits) - 1)).gather(&tables.lookups);
            let high = (base + (occupied >> n(low_bits))).gather(&tables.lookups[HIGH_RANKS..]);
            return base + low + high;
        }
        // Cells past the board make up the number in a smaller group.
        let mut cells = occupied | n(u32::MAX << MAX_CELLS);
        let mut rank = n(0);
        for binomials in &BINOMIALS[..self.most_tiles] {
            rank = rank + cells.trailing_zeros().pick_cell(binomials);
            cells = cells & (cells - n(1));
        }
        group.pick(&self.first_set) + (rank << n(self.set_shift))
    }
}
