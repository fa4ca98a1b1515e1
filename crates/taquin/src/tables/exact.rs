//! The distance of every board of up to 10 cells: a pattern table whose one group is all the tiles.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{
    build::build_small,
    index::Index,
    order,
    pattern::{Pattern, bit},
};
use crate::{Move, Size, rules::Position};

/// The low bits of a state hold the blank's cell, and the rest the tiles' order.
const BLANK_BITS: u32 = 4;

#[derive(Debug)]
pub(crate) struct ExactTable {
    pattern: Pattern,
    index: Index,
    bits: Vec<u32>,
    /// The legal moves from each cell.
    exits: Vec<Vec<Exit>>,
    /// For each board that a solution has passed, what [`ExactTable::downhill`] said. Solutions soon
    /// merge, so a batch finds most of its moves here.
    known: Box<[AtomicU32]>,
}

#[derive(Debug)]
struct Exit {
    step: Move,
    cell: usize,
    shift: usize,
    block: usize,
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
        let known = bytemuck::zeroed_slice_box(order::codes(pattern.tiles()) * size.cells());
        ExactTable { pattern, index, bits, exits, known }
    }

    /// A solution of at most `bound` moves, if there is one.
    pub fn solve_within(&self, position: &Position, bound: usize) -> Option<Vec<Move>> {
        Some(self.solve(position)).filter(|moves| moves.len() <= bound)
    }

    /// A shortest solution of a solvable position, by always moving to a nearer board.
    pub fn solve(&self, position: &Position) -> Vec<Move> {
        let (placement, mut blank) = (self.pattern.placement(position), position.blank);
        let mut order = placement.order;
        let entry = self.index.entry(order, self.index.block(placement.occupied, blank));
        let mut residue =
            2 * bit(&self.bits, entry) + position.size.distance(blank, position.blank_home) % 2;
        let mut moves = Vec::with_capacity(32);
        while (order, blank) != (0, position.blank_home) {
            residue = (residue + 3) % 4;
            let known = &self.known[order as usize * self.exits.len() + blank];
            let mut next = known.load(Relaxed);
            if next == 0 {
                next = self.downhill(order, blank, residue);
                known.store(next, Relaxed);
            }
            moves.push(Move::ALL[next as usize & 3]);
            (order, blank) = (next >> (3 + BLANK_BITS), (next >> 3) as usize % (1 << BLANK_BITS));
        }
        moves
    }

    /// The first move to a board whose distance is `residue` modulo 4: that board's state `<< 3`,
    /// a set bit, and the move.
    fn downhill(&self, order: u32, blank: usize, residue: usize) -> u32 {
        let next = self.exits[blank].iter().find_map(|exit| {
            let order = self.index.shifted(order, exit.shift);
            let is_nearer = bit(&self.bits, self.index.entry(order, exit.block)) == residue / 2;
            is_nearer
                .then_some((order << BLANK_BITS | exit.cell as u32) << 3 | 4 | exit.step as u32)
        });
        next.expect("every board but the goal has a nearer neighbour")
    }
}
