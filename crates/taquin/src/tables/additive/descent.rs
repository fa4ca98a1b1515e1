//! Finds a placement's whole distance, by walking downhill to the goal and counting the steps.

use super::{
    cells::members,
    index::Placement,
    pattern::{PatternTable, bit},
};

/// It reads one entry at a time, so that several descents can wait for memory together.
pub(super) struct Descent<'a> {
    table: PatternTable<'a>,
    pub steps: usize,
    /// The first placement's distance, modulo 4.
    residue: usize,
    placement: Placement,
    /// The blank's region, and the tiles beside it that have slides left to try.
    region: u32,
    tiles: u32,
    /// The cells to which the first of those is yet to slide.
    targets: u32,
    /// The slide being tried: where it leads, the blank's cell then, and its entry.
    trial: Option<(Placement, usize, usize)>,
}

impl<'a> Descent<'a> {
    pub fn new(table: PatternTable<'a>, placement: Placement, blank: usize) -> Self {
        let residue = table.residue(placement, blank);
        let mut descent = Descent {
            table,
            steps: 0,
            residue,
            placement,
            region: 0,
            tiles: 0,
            targets: 0,
            trial: None,
        };
        descent.arrive(placement, blank);
        descent
    }

    /// Tries one slide. False once it is at the goal.
    pub fn advance(&mut self) -> bool {
        let Some((next, blank, entry)) = self.trial else { return false };
        // Bit 1 of the next distance. Adding 3 takes 1 away, modulo 4.
        if bit(self.table.bits, entry) == (self.residue + 3 * (self.steps + 1)) >> 1 & 1 {
            self.steps += 1;
            self.arrive(next, blank);
        } else {
            self.prepare_trial();
        }
        true
    }

    fn arrive(&mut self, placement: Placement, blank: usize) {
        let PatternTable { pattern, index, .. } = self.table;
        self.placement = placement;
        self.region = index.grid.region(placement.occupied, blank);
        self.tiles = index.grid.beside(self.region) & placement.occupied;
        self.targets = 0;
        if placement == pattern.solved() && self.region >> pattern.blank_home & 1 == 1 {
            self.trial = None;
        } else {
            self.prepare_trial();
        }
    }

    fn prepare_trial(&mut self) {
        let index = self.table.index;
        let from = members(self.tiles).next().expect("only the goal has no nearer neighbour");
        if self.targets == 0 {
            self.targets = index.grid.beside(1 << from) & self.region;
        }
        let next = index.slide(self.placement, from, self.targets.trailing_zeros() as usize);
        self.trial = Some((next, from, self.table.prefetched_entry(next, from)));
        self.targets &= self.targets - 1;
        self.tiles ^= u32::from(self.targets == 0) << from;
    }
}
