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
    /// The legal moves from each cell.
    exits: Vec<Vec<Exit>>,
}

#[derive(Debug)]
struct Exit {
    step: Move,
    cell: usize,
    shift: usize,
    block: usize,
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
            block: index.block(without(cell), cell),
        };
        let exits = |blank| size.neighbours(blank).map(|next| exit(blank, next)).collect();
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
        let block = self.index.block(placement.occupied, blank);
        let mut order = placement.order;
        let mut residue = 2 * bit(&self.bits, self.index.entry(order, block))
            + position.size.distance(blank, position.blank_home) % 2;
        let mut moves = Vec::with_capacity(32);
        while (order, blank) != (0, position.blank_home) {
            residue = (residue + 3) % 4;
            let exit = self.exits[blank].iter().find_map(|exit| {
                let next = self.index.shifted(order, exit.shift);
                let nearer = bit(&self.bits, self.index.entry(next, exit.block)) == residue / 2;
                nearer.then_some((exit, next))
            });
            let (exit, next) = exit.expect("every board but the goal has a nearer neighbour");
            (order, blank) = (next, exit.cell);
            moves.push(exit.step);
        }
        moves
    }
}
