//! The hot loop. It goes depth first over batches of nodes rather than over single ones, so that
//! the processor waits for many table entries at once.

use std::ops::Range;

use super::MergedSearch;
use crate::{
    Move,
    platform::prefetch,
    search::Outcome,
    tables::merged::{MAX_TABLES, PackedNode, Word, blank, next_distance},
};

/// The parents whose children are looked up together.
const BATCH: usize = 256;
const NODES_BETWEEN_CHECKS: u64 = 4096;

/// A node as the search met it.
#[derive(Clone, Copy, Default)]
pub(super) struct Visit<W> {
    tiles: [W; 2],
    places: [u8; 2],
    /// Its parent's index in the level before.
    parent: u16,
    /// In each table. Until that has been read, it is the parent's.
    distances: [u8; MAX_TABLES],
}

impl<W: Word> Visit<W> {
    pub fn root(node: PackedNode<W>, distances: &[usize]) -> Self {
        let distances = std::array::from_fn(|table| distances.get(table).map_or(0, |&it| it as u8));
        Visit { tiles: node.tiles, places: node.places, parent: 0, distances }
    }

    pub fn remoteness(&self) -> usize {
        self.distances.map(usize::from).iter().sum()
    }

    fn node(&self) -> PackedNode<W> {
        PackedNode { tiles: self.tiles, places: self.places }
    }

    /// Its high bits are well mixed. It is the same on every platform, as units' names must be.
    fn hash(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let tiles = self.tiles[0].widen();
        let rest = (tiles >> u64::BITS) as u64 ^ u64::from(self.places[0]) << 56;
        let mixed = (tiles as u64 ^ rest.wrapping_mul(ODD)).wrapping_mul(ODD);
        (mixed ^ mixed >> 32).wrapping_mul(ODD)
    }
}

/// One thread's search for a solution with exactly `edges` edges.
pub(super) struct Levels<'a, W> {
    search: &'a MergedSearch<W>,
    edges: usize,
    /// At each depth, the children of the batch that is being searched at the depth before.
    pub levels: Vec<Vec<Visit<W>>>,
    /// Nodes that were searched, as their tiles, place and depth. Newer ones overwrite older ones.
    remembered: Vec<(W, u8, u16)>,
    entries: Vec<u32>,
    pub uncounted: u64,
}

impl<'a, W: Word> Levels<'a, W> {
    pub const SLOT_BYTES: u64 = size_of::<(W, u8, u16)>() as u64;

    /// It remembers up to `slots` nodes.
    pub fn new(search: &'a MergedSearch<W>, edges: usize, slots: u64) -> Self {
        let remembered = vec![(W::default(), 0, u16::MAX); 1 << slots.ilog2()];
        Levels { search, edges, levels: Vec::new(), remembered, entries: Vec::new(), uncounted: 0 }
    }

    /// Looks for a solution through one of these nodes of a level.
    pub fn descend(
        &mut self,
        depth: usize,
        mut nodes: Range<usize>,
        keep_going: &dyn Fn(u64) -> bool,
    ) -> Outcome {
        if depth == self.edges {
            let found = nodes.find_map(|index| self.solution(depth, index));
            return found.map_or(Outcome::Refuted, Outcome::Found);
        }
        for first in nodes.clone().step_by(BATCH) {
            if self.uncounted >= NODES_BETWEEN_CHECKS
                && !keep_going(std::mem::take(&mut self.uncounted))
            {
                return Outcome::Stopped;
            }
            self.expand(depth, first..nodes.end.min(first + BATCH));
            match self.descend(depth + 1, 0..self.levels[depth + 1].len(), keep_going) {
                Outcome::Refuted => {}
                outcome => return outcome,
            }
        }
        Outcome::Refuted
    }

    /// Makes the next level of those children of `parents` that may lead to a solution.
    pub fn expand(&mut self, depth: usize, parents: Range<usize>) {
        if self.levels.len() == depth + 1 {
            self.levels.push(Vec::new());
        }
        let mut children = std::mem::take(&mut self.levels[depth + 1]);
        self.generate(depth, parents, &mut children);
        self.uncounted += children.len() as u64;
        let edges_left = self.edges - depth - 1;
        for table in 0..self.search.tables.len() {
            self.drop_distant(table, edges_left, &mut children);
        }
        self.drop_remembered(depth as u16 + 1, &mut children);
        self.levels[depth + 1] = children;
    }

    // These three write each node first and count it afterwards, as a branch would be mispredicted.

    fn generate(&self, depth: usize, parents: Range<usize>, children: &mut Vec<Visit<W>>) {
        let edges = &self.search.graph.edges;
        let most_edges = edges.iter().map(Vec::len).max().unwrap_or(0);
        children.resize(parents.len() * most_edges, Visit::default());
        let mut count = 0;
        for (parent, visit) in (parents.start as u16..).zip(&self.levels[depth][parents]) {
            let previous = depth
                .checked_sub(1)
                .map(|above| self.levels[above][usize::from(visit.parent)].places[0]);
            for edge in &edges[usize::from(visit.places[0])] {
                let PackedNode { tiles, places } = edge.follow(visit.tiles);
                children[count] = Visit { tiles, places, parent, distances: visit.distances };
                count += usize::from(Some(places[0]) != previous);
            }
        }
        children.truncate(count);
    }

    fn drop_distant(&mut self, table: usize, edges_left: usize, visits: &mut Vec<Visit<W>>) {
        self.search.tables[table].read(visits.iter().map(Visit::node), &mut self.entries);
        let mut count = 0;
        for (index, &entry) in self.entries.iter().enumerate() {
            let visit = visits[index];
            let distance = next_distance(visit.distances[table], entry);
            visits[count] = visit;
            visits[count].distances[table] = distance;
            count += usize::from(usize::from(distance) <= edges_left);
        }
        visits.truncate(count);
    }

    /// Drops the nodes that were met before with at least as many moves left.
    fn drop_remembered(&mut self, depth: u16, nodes: &mut Vec<Visit<W>>) {
        let shift = u64::BITS - self.remembered.len().ilog2();
        nodes.iter().for_each(|node| prefetch(&self.remembered, (node.hash() >> shift) as usize));
        let mut count = 0;
        for index in 0..nodes.len() {
            let node = nodes[index];
            let slot = &mut self.remembered[(node.hash() >> shift) as usize];
            let is_known =
                (slot.0 == node.tiles[0]) & (slot.1 == node.places[0]) & (slot.2 <= depth);
            *slot = (node.tiles[0], node.places[0], if is_known { slot.2 } else { depth });
            nodes[count] = node;
            count += usize::from(!is_known);
        }
        nodes.truncate(count);
    }

    /// The moves to a node of the last level, if it has a solved board. The tables alone cannot
    /// tell, since their goals are coarser.
    fn solution(&self, depth: usize, mut index: usize) -> Option<Vec<Move>> {
        let MergedSearch { goal, graph, start, .. } = self.search;
        let last = self.levels[depth][index];
        let end =
            graph.boards(last.tiles[0], last.places[0]).find(|board| goal.is_met_by(board))?;
        let mut path = Vec::new();
        for level in self.levels[..=depth].iter().rev() {
            path.push(level[index].places[0]);
            index = level[index].parent as usize;
        }
        path.reverse();
        Some(graph.moves(blank(start), &path, blank(&end)))
    }
}
