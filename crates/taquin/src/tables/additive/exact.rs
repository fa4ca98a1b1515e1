//! The distance of every board of up to 10 cells: a pattern table whose one group is all the tiles.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{
    build::build_small,
    index::Index,
    order,
    pattern::{Pattern, bit},
};
use crate::{Move, Size, puzzle::Position};

#[derive(Debug)]
pub(crate) struct ExactTable {
    pattern: Pattern,
    index: Index,
    bits: Vec<u32>,
    /// The legal moves from each cell.
    exits: Vec<Vec<Exit>>,
    /// For each board that a solution has passed, its packed [`StepHome`], or else 0. Solutions soon
    /// merge, so a batch finds most of its moves here.
    descents: Box<[AtomicU32]>,
}

#[derive(Debug)]
struct Exit {
    step: Move,
    cell: usize,
    shift: usize,
    block: usize,
}

/// A move to a board that is nearer the goal, and that board.
struct StepHome {
    step: Move,
    blank: usize,
    order: u32,
}

impl StepHome {
    const STEP_MASK: u32 = 0b11;
    /// Keeps a packed step from being 0.
    const IS_KNOWN: u32 = 0b100;
    const BLANK_SHIFT: u32 = 3;
    const BLANK_MASK: u32 = 0b1111;
    const ORDER_SHIFT: u32 = 7;

    fn pack(self) -> u32 {
        let board = self.order << Self::ORDER_SHIFT | (self.blank as u32) << Self::BLANK_SHIFT;
        board | Self::IS_KNOWN | self.step as u32
    }

    fn unpack(bits: u32) -> StepHome {
        StepHome {
            step: Move::ALL[(bits & Self::STEP_MASK) as usize],
            blank: (bits >> Self::BLANK_SHIFT & Self::BLANK_MASK) as usize,
            order: bits >> Self::ORDER_SHIFT,
        }
    }
}

impl ExactTable {
    pub const MAX_CELLS: usize = 10;

    pub fn new(size: Size, blank_home: usize) -> ExactTable {
        let without = |cell: usize| ((1 << size.cells()) - 1) ^ 1 << cell;
        let pattern = Pattern::new(size, without(blank_home), blank_home);
        let index = Index::new(size, pattern.tiles());
        let bits = build_small(pattern, &index);
        let exit = |blank, (step, cell)| Exit {
            step,
            cell,
            shift: index.shift(without(blank), cell, blank),
            block: index.block(without(cell), cell),
        };
        let exits = |blank| size.neighbours(blank).map(|next| exit(blank, next)).collect();
        let exits = (0..size.cells()).map(exits).collect();
        let descents = bytemuck::zeroed_slice_box(order::codes(pattern.tiles()) * size.cells());
        ExactTable { pattern, index, bits, exits, descents }
    }

    /// A shortest solution of a solvable position, by always moving to a nearer board.
    pub fn solve(&self, position: &Position) -> Vec<Move> {
        let placement = self.pattern.placement(&position.homes);
        let mut blank = position.blank;
        let mut order = placement.order;
        let entry = self.index.entry(order, self.index.block(placement.occupied, blank));
        // The distance modulo 4: the table has bit 1, and bit 0 is that of the blank's distance.
        let mut residue =
            2 * bit(&self.bits, entry) + position.size.distance(blank, position.blank_home) % 2;
        let mut moves = Vec::with_capacity(32);
        while (order, blank) != (0, position.blank_home) {
            residue = (residue + 3) % 4;
            let remembered = &self.descents[order as usize * self.exits.len() + blank];
            let mut packed = remembered.load(Relaxed);
            if packed == 0 {
                packed = self.descend(order, blank, residue).pack();
                remembered.store(packed, Relaxed);
            }
            let next = StepHome::unpack(packed);
            moves.push(next.step);
            order = next.order;
            blank = next.blank;
        }
        moves
    }

    /// The first move to a board whose distance is `residue` modulo 4.
    fn descend(&self, order: u32, blank: usize, residue: usize) -> StepHome {
        let next = self.exits[blank].iter().find_map(|exit| {
            let order = self.index.shifted(order, exit.shift);
            let is_nearer = bit(&self.bits, self.index.entry(order, exit.block)) == residue / 2;
            is_nearer.then_some(StepHome { step: exit.step, blank: exit.cell, order })
        });
        next.expect("every board but the goal has a nearer neighbour")
    }
}
