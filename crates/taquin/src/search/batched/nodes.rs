//! Search nodes, stored column by column so that each lane of a vector holds one node.

use super::{kernel::MAX_BATCH, lanes::MAX_LANES};
use crate::{
    Move,
    rules::Position,
    tables::{TableSet, members, pruner},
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
pub(super) struct Node {
    words: Vec<u32>,
    /// The set of views that it has columns for.
    views: u32,
}

impl Node {
    /// A node with every view.
    pub fn root(tables: &TableSet, position: &Position) -> Node {
        let mut words = vec![pruner::start(position.blank), position.blank as u32, 1];
        for [group, occupied, order, distance] in tables.measure(position) {
            words.extend([occupied, group << 24 | order << 8 | distance]);
        }
        Node { words, views: u32::MAX >> (32 - tables.views.len()) }
    }

    pub fn columns(&self) -> usize {
        self.words.len()
    }

    pub fn views(&self) -> impl Iterator<Item = usize> + use<> {
        members(self.views)
    }

    pub fn budget(&self) -> usize {
        self.words[PLACE] as usize >> 10
    }

    pub fn with_budget(&self, budget: usize) -> Node {
        let mut node = self.clone();
        node.words[PLACE] = (budget as u32) << 10 | self.words[PLACE] & 31;
        node
    }

    /// The greatest of the views' estimates.
    pub fn estimate(&self, tables: &TableSet) -> usize {
        let sum = |groups: &[u32]| groups.chunks(2).map(|group| group[1] as usize & 255).sum();
        self.by_view(tables).map(|(_, groups)| sum(groups)).max().unwrap_or(0)
    }

    /// The node with only these of its views.
    pub fn with_views(&self, views: u32, tables: &TableSet) -> Node {
        let kept = self.by_view(tables).filter(|&(view, _)| views >> view & 1 == 1);
        let words = self.words[..GROUPS].iter().chain(kept.flat_map(|(_, groups)| groups));
        Node { words: words.copied().collect(), views }
    }

    pub fn trail(&self) -> impl Iterator<Item = Move> + use<> {
        let trail = self.words[TRAIL];
        (0..trail.ilog2() / 2).rev().map(move |back| Move::ALL[(trail >> (2 * back)) as usize & 3])
    }

    fn by_view(&self, tables: &TableSet) -> impl Iterator<Item = (usize, &[u32])> {
        let mut rest = &self.words[GROUPS..];
        self.views().map_while(move |view| {
            Some((view, rest.split_off(..2 * tables.views[view].groups.len())?))
        })
    }
}

/// A stack of nodes, with room for a batch above its top.
#[derive(Default)]
pub(super) struct Stack {
    words: Vec<u32>,
    views: u32,
    columns: usize,
    capacity: usize,
    pub len: usize,
}

impl Stack {
    /// Leaves only `root`, with an empty trail.
    pub fn reset(&mut self, root: &Node) {
        (self.len, self.views, self.columns) = (0, root.views, root.columns());
        self.words.resize(self.columns * self.capacity, 0);
        self.reserve(1);
        (0..self.columns).for_each(|column| self.above(column)[0] = root.words[column]);
        self.above(TRAIL)[0] = 1;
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
        let words = self.words[at..].iter().step_by(self.capacity).copied().collect();
        Node { words, views: self.views }
    }

    /// The room in one column above the top.
    #[inline(always)]
    pub fn above(&mut self, column: usize) -> &mut [u32] {
        &mut self.words[column * self.capacity + self.len..]
    }
}
