//! Search nodes, stored column by column so that each lane of a vector holds one node.

use super::lanes::{Lanes, MAX_LANES};
use crate::{
    Move,
    rules::Position,
    tables::{TableSet, pruner},
};

/// The pruner's word, whose low five bits are the blank's cell.
pub(super) const PRUNER: usize = 0;
/// The number of moves left `<< 5`, and the cell that the blank has just left.
pub(super) const BUDGET: usize = 1;
/// The first moves since the search's root, two bits each after a leading 1.
pub(super) const TRAIL: usize = 2;
/// From here each group of each view has two columns: the cells that it occupies, and its
/// `order << 8 | distance`.
pub(super) const GROUPS: usize = 3;

/// A trail this large has no room for another move.
pub(super) const FULL_TRAIL: u32 = 1 << 30;

/// One node: a word from each column.
#[derive(Clone, Debug)]
pub(super) struct Node(Vec<u32>);

impl Node {
    pub fn root(tables: &TableSet, position: &Position) -> Node {
        let mut words = vec![pruner::start(position.blank), 0, 1];
        for [occupied, order, distance] in tables.measure(position) {
            words.extend([occupied, order << 8 | distance]);
        }
        Node(words)
    }

    pub fn budget(&self) -> usize {
        self.0[BUDGET] as usize >> 5
    }

    /// The greatest of the views' estimates.
    pub fn estimate(&self, tables: &TableSet) -> usize {
        let mut distances = self.0[GROUPS..].chunks(2).map(|group| group[1] as usize & 255);
        let sums = tables.views.iter().map(|view| distances.by_ref().take(view.groups.len()).sum());
        sums.max().unwrap_or(0)
    }

    pub fn with_budget(&self, budget: usize) -> Node {
        let mut node = self.clone();
        node.0[BUDGET] = (budget as u32) << 5;
        node
    }

    pub fn trail(&self) -> impl Iterator<Item = Move> + use<> {
        let trail = self.0[TRAIL];
        (0..trail.ilog2() / 2).rev().map(move |back| Move::ALL[(trail >> (2 * back)) as usize & 3])
    }
}

pub(super) struct Nodes {
    words: Vec<u32>,
    columns: usize,
    capacity: usize,
    pub len: usize,
}

impl Nodes {
    pub fn new(tables: &TableSet) -> Nodes {
        let groups: usize = tables.views.iter().map(|view| view.groups.len()).sum();
        Nodes { words: Vec::new(), columns: GROUPS + 2 * groups, capacity: 0, len: 0 }
    }

    /// Makes room for `more` nodes, and for a vector's spare lanes after them.
    #[inline]
    pub fn reserve(&mut self, more: usize) {
        if self.len + more + MAX_LANES > self.capacity {
            // An odd number of cache lines keeps the columns from sharing the cache's sets.
            let capacity = (2 * (self.len + more).div_ceil(MAX_LANES) + 3) * MAX_LANES;
            let mut words = vec![0; self.columns * capacity];
            for column in 0..self.columns {
                let old = &self.words[column * self.capacity..][..self.len];
                words[column * capacity..][..self.len].copy_from_slice(old);
            }
            (self.words, self.capacity) = (words, capacity);
        }
    }

    /// Leaves only `root`, with an empty trail.
    pub fn reset(&mut self, root: &Node) {
        self.len = 0;
        self.reserve(1);
        self.words
            .iter_mut()
            .step_by(self.capacity)
            .zip(&root.0)
            .for_each(|(to, &word)| *to = word);
        self.words[TRAIL * self.capacity] = 1;
        self.len = 1;
    }

    pub fn get(&self, at: usize) -> Node {
        Node(self.words[at..].iter().step_by(self.capacity).copied().collect())
    }

    #[inline(always)]
    pub fn load<L: Lanes>(&self, column: usize, at: usize) -> L {
        L::load(&self.words[column * self.capacity + at..])
    }

    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, column: usize, at: usize, lanes: L) {
        lanes.store(&mut self.words[column * self.capacity + at..]);
    }

    /// Appends those of the vector of nodes at `at` in `source` whose bit is set in `keep`.
    /// Their first columns are taken from `head` instead.
    #[inline(always)]
    pub fn append<L: Lanes>(&mut self, source: &Nodes, at: usize, keep: u32, head: &[L]) {
        if L::COUNT == 1 && keep == 0 {
            return;
        }
        for (column, lanes) in head.iter().enumerate() {
            self.store(column, self.len, lanes.compress(keep));
        }
        let (mut from, mut to) = (&source.words[..], &mut self.words[..]);
        (from, to) = (&from[head.len() * source.capacity..], &mut to[head.len() * self.capacity..]);
        // Slicing off one column at a time costs less than dividing the words into columns.
        while let Some((column, rest)) = from.split_at_checked(source.capacity)
            && let Some(target) = to.split_off_mut(..self.capacity)
        {
            L::load(&column[at..]).compress(keep).store(&mut target[self.len..]);
            from = rest;
        }
        self.len += keep.count_ones() as usize;
    }
}
