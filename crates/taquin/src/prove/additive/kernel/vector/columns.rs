//! A batch's parents and children, one word of each to a column.

use std::hint::black_box;

use super::lanes::{Lanes, MAX_LANES};
use crate::{
    platform::prefetch,
    prove::additive::kernel::{MAX_BATCH, MAX_CHILDREN},
};

/// One word for each parent.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct ParentColumn(pub [u32; MAX_BATCH]);

/// One word for each child.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct ChildColumn([u32; MAX_CHILDREN + MAX_LANES]);

impl ChildColumn {
    pub const EMPTY: ChildColumn = ChildColumn([0; _]);

    #[inline(always)]
    pub fn words(&self, at: usize) -> &[u32] {
        &self.0[at..][..MAX_LANES]
    }

    #[inline(always)]
    pub fn load<L: Lanes>(&self, at: usize) -> L {
        L::load(self.words(at))
    }

    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, at: usize, lanes: L) {
        lanes.store(&mut self.0[at..][..MAX_LANES]);
    }

    /// Stores indexes into `table`, and starts fetching what they point to. The lanes past
    /// `count` children get index 0, so that they cost no fetch.
    #[inline(always)]
    pub fn store_and_prefetch<L: Lanes>(
        &mut self,
        at: usize,
        count: usize,
        indexes: L,
        table: &[u32],
    ) {
        let live = L::numbers().less(L::splat((count - at) as u32));
        self.store(at, L::select(live, indexes, L::splat(0)));
        // Loading the indexes is quicker than taking them out of the vector, as the compiler would.
        black_box(&self.0[at..])[..L::COUNT]
            .iter()
            .for_each(|&index| prefetch(table, index as usize));
    }
}
