//! Search nodes, stored column by column so that each lane of a vector holds one node.

use super::{columns::MAX_BATCH, lanes::MAX_LANES};
use crate::{Move, tables::pruner};

/// The place of the node's state in the pruner's table.
pub(super) const PRUNER: usize = 0;
/// The number of moves left `<< BUDGET_SHIFT`, [`PAST_MIDWAY`], the cell that the blank has just
/// left `<< 5`, and its cell.
pub(super) const PLACE: usize = 1;
/// The first moves since the search's root, two bits each after a leading 1.
pub(super) const TRAIL: usize = 2;
/// From here each group of each view has two columns: the cells that it occupies, and its
/// state, which is `group << 24 | order << 8 | distance`.
pub(super) const GROUPS: usize = 3;

pub(super) const BUDGET_SHIFT: u32 = 11;
pub(super) const PAST_MIDWAY: u32 = 1 << 10;
/// A trail this large has no room for another move.
pub(super) const FULL_TRAIL: u32 = 1 << 30;

/// One node: a word from each column.
#[derive(Clone, Debug)]
pub(super) struct Node(Vec<u32>);

impl Node {
    /// A root that may take `budget` moves. It has no views yet.
    pub fn new(blank: usize, budget: usize) -> Node {
        Node(vec![pruner::start(blank), (budget as u32) << BUDGET_SHIFT | blank as u32, 1])
    }

    /// Takes the cells, the order and the distance of each of a view's groups.
    pub fn add_view(&mut self, groups: impl Iterator<Item = [u32; 3]>) {
        for (group, [occupied, order, distance]) in (0..).zip(groups) {
            self.0.extend([occupied, group << 24 | order << 8 | distance]);
        }
    }

    pub fn columns(&self) -> usize {
        self.0.len()
    }

    pub fn budget(&self) -> usize {
        (self.0[PLACE] >> BUDGET_SHIFT) as usize
    }

    /// Each group's distance, view by view.
    pub fn distances(&self) -> impl Iterator<Item = u32> {
        self.0[GROUPS..].chunks(2).map(|group| group[1] & 255)
    }

    pub fn is_past_midway(&self) -> bool {
        self.0[PLACE] & PAST_MIDWAY != 0
    }

    /// The number that [`Stack::fill_numbered`] gave to its ancestor.
    pub fn number(&self) -> usize {
        (self.0[TRAIL] - FULL_TRAIL) as usize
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

    /// Leaves only `root`, with an empty trail.
    pub fn reset(&mut self, root: &Node) {
        self.len = 0;
        self.push(root, 1);
    }

    /// Leaves only `nodes`. Each has its place among them as a full trail, which is inherited.
    pub fn fill_numbered(&mut self, nodes: &[Node]) {
        self.len = 0;
        (FULL_TRAIL..).zip(nodes).for_each(|(trail, node)| self.push(node, trail));
    }

    fn push(&mut self, node: &Node, trail: u32) {
        self.reserve(1);
        (0..self.columns).for_each(|column| self.above(column)[0] = node.0[column]);
        self.above(TRAIL)[0] = trail;
        self.len += 1;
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
