//! The distance of every board of up to 10 cells: a pattern table whose one group is all the tiles.

use super::{
    build::build_small,
    index::Index,
    pattern::{Pattern, bit},
};
use crate::{Move, Size, rules::Position};

#[derive(Debug)]
pub(crate) struct Complete {
    pattern: Pattern,
    index: Index,
    bits: Vec<u32>,
    /// The legal moves from each cell, repeated until there are four.
    exits: Vec<[Exit; 4]>,
}

#[derive(Debug)]
struct Exit {
    step: Move,
    cell: usize,
    shift: usize,
    first_entry: usize,
}

impl Complete {
    pub const MAX_CELLS: usize = 10;

    pub fn new(size: Size, blank_home: usize) -> Complete {
        let without = |cell: usize| ((1 << size.cells()) - 1) ^ 1 << cell;
        let pattern = Pattern { size, blank_home, homes: without(blank_home) };
        let index = Index::new(size, pattern.tiles());
        let bits = build_small(pattern, &index);
        let exit = |blank, (step, cell)| Exit {
            step,
            cell,
            shift: index.shift(without(blank), cell, blank),
            first_entry: index.block(without(cell), cell) * index.block_entries(),
        };
        let exits = |blank| {
            let legal: Vec<_> = size.neighbours(blank).collect();
            std::array::from_fn(|at| exit(blank, legal[at % legal.len()]))
        };
        let exits = (0..size.cells()).map(exits).collect();
        Complete { pattern, index, bits, exits }
    }

    /// A solution of at most `bound` moves, if there is one.
    pub fn solve_within(&self, position: &Position, bound: usize) -> Option<Vec<Move>> {
        Some(self.solve(position)).filter(|moves| moves.len() <= bound)
    }

    /// A shortest solution of a solvable position, by always moving to a nearer board.
    pub fn solve(&self, position: &Position) -> Vec<Move> {
        let (placement, mut blank) = (self.pattern.placement(position), position.blank);
        let first_entry = self.index.block(placement.occupied, blank) * self.index.block_entries();
        let mut order = placement.order;
        let mut residue = 2 * bit(&self.bits, first_entry + Index::offset(order))
            + position.size.distance(blank, position.blank_home) % 2;
        let mut moves = Vec::with_capacity(32);
        while (order, blank) != (0, position.blank_home) {
            residue = (residue + 3) % 4;
            // Looking at every exit costs less than mispredicting the right one.
            let exits = &self.exits[blank];
            let orders = exits.each_ref().map(|exit| self.index.shifted(order, exit.shift));
            let nearer = (0..exits.len()).fold(0, |nearer, at| {
                let entry = exits[at].first_entry + Index::offset(orders[at]);
                nearer | usize::from(bit(&self.bits, entry) == residue / 2) << at
            });
            let at = nearer.trailing_zeros() as usize;
            (order, blank) = (orders[at], exits[at].cell);
            moves.push(exits[at].step);
        }
        moves
    }
}
