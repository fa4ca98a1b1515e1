//! Search nodes, stored column by column so that each lane of a vector holds one node.

use super::{
    fields::{BLANK, BUDGET, DISTANCE, GROUP, ORDER},
    lanes::MAX_LANES,
};
use crate::{
    proof::{
        kernel::{MAX_BATCH, Trail},
        tree::SearchTree,
    },
    tables::pruner,
};

/// The place of the node's state in the pruner's table.
pub(super) const PRUNER: usize = 0;
/// Its place word, which [`fields`](super::fields) describes.
pub(super) const PLACE: usize = 1;
/// The bits of its [`Trail`].
pub(super) const TRAIL: usize = 2;
/// From here each group of each view has two columns: the cells that it occupies, and its state.
pub(super) const GROUPS: usize = 3;

/// The most moves that a node's trail holds.
pub(super) const TRAIL_MOVES: u32 = u32::BITS / 2 - 1;

/// One node: a word from each column.
#[derive(Clone)]
pub(super) struct Node(Vec<u32>);

impl Node {
    pub fn root(tree: &SearchTree) -> Node {
        let blank = tree.root.blank;
        let place = BUDGET.word(tree.bound as u32) | BLANK.word(blank as u32);
        let mut words = vec![pruner::start(blank) as u32, place, Trail::EMPTY];
        for view in &tree.ahead.views {
            for (number, group) in (0..).zip(&view.groups) {
                let state = ORDER.word(group.order) | DISTANCE.word(group.distance);
                words.extend([group.occupied, GROUP.word(number) | state]);
            }
        }
        // Looking back, the root's groups are all at home.
        for view in tree.priority_limit.iter().flat_map(|limit| &limit.behind.views) {
            for (number, group) in (0..).zip(&view.groups) {
                words.extend([group.homes, GROUP.word(number)]);
            }
        }
        Node(words)
    }

    pub fn columns(&self) -> usize {
        self.0.len()
    }

    pub fn trail(&self) -> Trail {
        Trail { bits: self.0[TRAIL].into(), capacity: TRAIL_MOVES }
    }
}

/// A stack of nodes, with room for a batch above its top.
pub(super) struct Stack {
    words: Vec<u32>,
    columns: usize,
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
        self.above(TRAIL)[0] = Trail::EMPTY;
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

    /// The room in one column above the top.
    #[inline(always)]
    pub fn above(&mut self, column: usize) -> &mut [u32] {
        &mut self.words[column * self.capacity + self.len..]
    }
}
