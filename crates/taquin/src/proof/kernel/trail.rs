use crate::Move;

/// The first moves of a path, as many as fit: a leading 1, then two bits for each.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    pub bits: u64,
    /// The most moves that it can hold.
    pub capacity: u32,
}

impl Trail {
    /// The bits of a trail with no moves.
    pub const EMPTY: u32 = 1;

    fn len(self) -> u32 {
        self.bits.ilog2() / 2
    }

    pub fn moves(self) -> Vec<Move> {
        (0..self.len())
            .rev()
            .map(|back| Move::ALL[(self.bits >> (2 * back)) as usize % 4])
            .collect()
    }

    /// Whether it has room left, so that no move was left out.
    pub fn is_whole(self) -> bool {
        self.len() < self.capacity
    }
}
