//! Search nodes, stored column by column so that each lane of a vector holds one node.

use super::{kernel::MAX_BATCH, lanes::MAX_LANES};
use crate::{
    Move,
    rules::Position,
    tables::{TableSet, pruner},
};

/// The place of the node's state in the pruner's table.
pub(super) const PRUNER: usize = 0;
/// The number of moves left `<< 10`, the cell that the blank has just left `<< 5`, and its cell.
pub(super) const PLACE: usize = 1;
/// The first moves since the search's root, two bits each after a leading 1.
pub(super) const TRAIL: usize = 2;
/// From here each group of each view has two columns: the cells that it occupies, and its
/// state, which is `group << 24 | order << 8 | distance`.
pub(super) const GROUPS: usize = 3;

/// A trail this large has no room for another move.
pub(super) const FULL_TRAIL: u32 = 1 << 30;

/// One node: a word from each column.
#[derive(Clone, Debug)]
pub(super) struct Node(Vec<u32>);

impl Node {
    pub fn root(tables: &TableSet, position: &Position) -> Node {
        let mut words = vec![pruner::start(position.blank), position.blank as u32, 1];
        for [group, occupied, order, distance] in tables.measure(position) {
            words.extend([occupied, group << 24 | order << 8 | distance]);
        }
        Node(words)
    }

    pub fn budget(&self) -> usize {
        self.0[PLACE] as usize >> 10
    }

    /// The greatest of the views' estimates.
    pub fn estimate(&self, tables: &TableSet) -> usize {
        let mut distances = self.0[GROUPS..].chunks(2).map(|group| group[1] as usize & 255);
        let sums = tables.views.iter().map(|view| distances.by_ref().take(view.groups.len()).sum());
        sums.max().unwrap_or(0)
    }

    pub fn with_budget(&self, budget: usize) -> Node {
        let mut node = self.clone();
        node.0[PLACE] = (budget as u32) << 10 | self.0[PLACE] & 31;
        node
    }

    pub fn trail(&self) -> impl Iterator<Item = Move> + use<> {
        let trail = self.0[TRAIL];
        (0..trail.ilog2() / 2).rev().map(move |back| Move::ALL[(trail >> (2 * back)) as usize & 3])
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

    /// Leaves only `root`, with an empty trail.
    pub fn reset(&mut self, root: &Node) {
        self.len = 0;
        self.reserve(1);
        (0..self.columns).for_each(|column| self.above(column)[0] = root.0[column]);
        self.above(TRAIL)[0] = 1;
        self.len = 1;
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
