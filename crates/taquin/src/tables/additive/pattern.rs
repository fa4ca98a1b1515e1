//! A pattern table: for each placement of one group of tiles, the fewest moves of those tiles
//! that bring them home.
//!
//! The tables know which region the blank is in (Clausecker and Reinefeld's zero-aware tables), so
//! every slide changes a distance by exactly one. It is then enough to store bit 1 of each.

use super::{
    cells::{Grid, MAX_CELLS, slot},
    descent::Descent,
    index::{Index, Placement},
    order,
};
use crate::{Size, platform::prefetch};

/// What a table is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub size: Size,
    /// The first cell of the region in which the blank must end.
    pub blank_home: usize,
    /// The homes of the group's tiles.
    pub homes: u32,
}

impl Pattern {
    /// Homes of the blank in one region give the same pattern, and so share a table.
    pub fn new(size: Size, homes: u32, blank_home: usize) -> Pattern {
        let region = Grid::new(size).region(homes, blank_home);
        Pattern { size, blank_home: region.trailing_zeros() as usize, homes }
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    pub fn name(self) -> String {
        format!("{}-blank{}-tiles{:x}", self.size, self.blank_home, self.homes)
    }

    /// Takes the home of the tile in each cell.
    pub fn placement(self, homes: &[u16]) -> Placement {
        let mut order = [0; MAX_CELLS];
        let mut count = 0;
        let mut occupied = 0;
        for (cell, &home) in homes.iter().enumerate() {
            let member = self.homes >> home & 1;
            order[count] = slot(self.homes, home.into()) as u8;
            count += member as usize;
            occupied |= member << cell;
        }
        Placement { occupied, order: order::encode(&order[..count]) }
    }

    /// Tiles at home are read in their natural order, whose code is 0.
    pub fn solved(self) -> Placement {
        Placement { occupied: self.homes, order: 0 }
    }
}

/// Bit 1 of the distance at `entry`.
pub(super) fn bit(bits: &[u32], entry: usize) -> usize {
    (bits[entry / 32] >> (entry % 32) & 1) as usize
}

#[derive(Clone, Copy)]
pub(crate) struct PatternTable<'a> {
    pub pattern: Pattern,
    pub index: &'a Index,
    pub bits: &'a [u32],
}

impl PatternTable<'_> {
    pub fn distance(self, placement: Placement, blank: usize) -> usize {
        let mut descent = Descent::new(self, placement, blank);
        while descent.advance() {}
        descent.steps
    }

    /// The distance modulo 4.
    pub fn residue(&self, placement: Placement, blank: usize) -> usize {
        let grid = self.index.grid;
        let parity = grid.colour(placement.occupied) ^ grid.colour(self.pattern.homes);
        2 * self.bit(placement, blank) + parity
    }

    /// The entry for a placement, which it starts to fetch.
    pub fn prefetched_entry(&self, placement: Placement, blank: usize) -> usize {
        let entry = self.index.entry(placement.order, self.index.block(placement.occupied, blank));
        prefetch(self.bits, entry / 32);
        entry
    }

    /// The distance at `entry`, which is one slide away from a placement at distance `before`.
    pub fn after_slide(&self, before: u8, entry: usize) -> u8 {
        let risen = before + 1;
        risen - ((risen ^ (bit(self.bits, entry) as u8) << 1) & 2)
    }

    fn bit(&self, placement: Placement, blank: usize) -> usize {
        bit(self.bits, self.prefetched_entry(placement, blank))
    }
}
