//! Search nodes, stored column by column so that each lane of a vector holds one node.

use super::{
    fields::{BLANK, BUDGET, DISTANCE, GROUP, ORDER},
    lanes::{Lanes, MAX_LANES},
};
use crate::{
    prove::additive::{
        kernel::{MAX_BATCH, Trail},
        tree::AdditiveTree,
    },
    tables::additive::{GroupState, pruner},
};

/// The place of the node's state in the pruner's table.
pub(super) const PRUNER: usize = 0;
/// Its place word, which [`fields`](super::fields) describes.
pub(super) const PLACE: usize = 1;
/// The halves of its [`Trail`].
pub(super) const TRAIL_LOW: usize = 2;
pub(super) const TRAIL_HIGH: usize = 3;
/// From here each pair of groups has four columns: the cells and the state of one, then the other.
pub(super) const GROUPS: usize = 4;

/// One node: a word from each column.
#[derive(Clone)]
pub(super) struct Node(Vec<u32>);

impl Node {
    pub fn root(tree: &AdditiveTree) -> Node {
        let blank = tree.root.blank;
        let place = BUDGET.word(tree.bound as u32) | BLANK.word(blank as u32);
        let mut words = vec![pruner::start(blank) as u32, place, 0, 0];
        for groups in tree.ahead.views.iter().cloned().chain(tree.views_behind()) {
            add_view(&mut words, &groups);
        }
        Node(words)
    }

    pub fn columns(&self) -> usize {
        self.0.len()
    }

    pub fn trail(&self) -> Trail {
        Trail(u64::from(self.0[TRAIL_HIGH]) << u32::BITS | u64::from(self.0[TRAIL_LOW]))
    }
}

/// Appends each group's cells and state. Groups come in pairs, so an odd one gets an empty partner.
fn add_view(words: &mut Vec<u32>, groups: &[GroupState]) {
    let describe = |&GroupState { placement, distance, .. }: &GroupState| {
        [placement.occupied, ORDER.word(placement.order) | DISTANCE.word(distance)]
    };
    for number in 0..groups.len().next_multiple_of(2) {
        let [cells, state] = groups.get(number).map_or([0, 0], describe);
        words.extend([cells, GROUP.word(number as u32) | state]);
    }
}

/// A stack of nodes, with room for a batch above its top.
pub(super) struct Stack {
    words: Vec<u32>,
    pub columns: usize,
    capacity: usize,
    pub len: usize,
}

impl Stack {
    pub fn new(columns: usize) -> Stack {
        Stack { words: Vec::new(), columns, capacity: 0, len: 0 }
    }

    /// Leaves only `node`, with an empty trail.
    pub fn reset(&mut self, node: &Node) {
        self.len = 0;
        self.reserve(1);
        (0..self.columns).for_each(|column| self.above(column)[0] = node.0[column]);
        self.above(TRAIL_LOW)[0] = Trail::EMPTY.0 as u32;
        self.above(TRAIL_HIGH)[0] = 0;
        self.len = 1;
    }

    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        if self.len + more + MAX_BATCH > self.capacity {
            self.grow(2 * (self.len + more + MAX_BATCH));
        }
    }

    fn grow(&mut self, nodes: usize) {
        // An odd number of cache lines keeps the columns from sharing the cache's sets.
        let capacity = (nodes.div_ceil(MAX_LANES) | 1) * MAX_LANES;
        let mut words = vec![0; self.columns * capacity];
        for column in 0..self.columns {
            let old = &self.words[column * self.capacity..][..self.len];
            words[column * capacity..][..self.len].copy_from_slice(old);
        }
        (self.words, self.capacity) = (words, capacity);
    }

    pub fn get(&self, at: usize) -> Node {
        Node(self.words[at..].iter().step_by(self.capacity).copied().collect())
    }

    /// A vector of the nodes above the top, in one column.
    #[inline(always)]
    pub fn load<L: Lanes>(&self, column: usize, at: usize) -> L {
        L::load(&self.words[column * self.capacity + self.len + at..])
    }

    /// The room in one column above the top.
    #[inline(always)]
    pub fn above(&mut self, column: usize) -> &mut [u32] {
        &mut self.words[column * self.capacity + self.len..]
    }
}
