//! Tables of lower bounds: each node's distance from a coarser goal.
//!
//! Neighbours' distances differ by at most one, so a table stores each modulo 3, in two bits, and
//! a search works out a child's from its parent's.

use std::sync::Arc;

use super::{
    goal::{ColourGoal, Colouring},
    graph::{PackedNode, PlaceGraph},
    ranking::Ranking,
    word::Word,
};
use crate::platform::{TableBuffer, prefetch};

/// Entries come in blocks of this many: a `u32` of their low bits, then one of their high bits.
pub(crate) const BLOCK: usize = 32;
/// The entry of a node that meets the goal, in place of 0.
pub(crate) const SOLVED: u8 = 3;

/// The number of `u32`s for each place of the blank in a goal's table.
pub(crate) fn words_for_a_place(goal: &ColourGoal) -> u64 {
    2 * goal.orders().div_ceil(BLOCK as u64)
}

/// A goal's table, as it serves one colouring of the real goal.
#[derive(Debug)]
pub(crate) struct MergedTable {
    /// It tells the table, and the way in which it is read, from all others.
    pub description: String,
    ranking: Ranking,
    is_transposed: bool,
    entries_for_a_place: usize,
    words: Arc<TableBuffer>,
}

impl MergedTable {
    pub fn new(colouring: &Colouring, words: Arc<TableBuffer>) -> MergedTable {
        let Colouring { goal, colours, is_transposed } = colouring;
        MergedTable {
            description: format!("{} {colours:?} {is_transposed}", goal.name()),
            ranking: Ranking::new(&goal.counts, colours),
            is_transposed: *is_transposed,
            entries_for_a_place: words_for_a_place(goal) as usize / 2 * BLOCK,
            words,
        }
    }

    /// Replaces `entries` with those of `nodes`.
    pub fn read<W: Word>(
        &self,
        nodes: impl Iterator<Item = PackedNode<W>>,
        entries: &mut Vec<u32>,
    ) {
        let side = usize::from(self.is_transposed);
        let (blocks, _) = self.words.as_chunks();
        let index = |node: PackedNode<W>| {
            let first = usize::from(node.places[side]) * self.entries_for_a_place;
            let index = first + self.ranking.rank(node.tiles[side]);
            prefetch(blocks, index / BLOCK);
            index as u32
        };
        entries.clear();
        entries.extend(nodes.map(index));
        for entry in entries {
            let [low, high] =
                blocks[*entry as usize / BLOCK].map(|bits| bits >> (*entry as usize % BLOCK) & 1);
            *entry = 2 * high + low;
        }
    }

    /// A node's whole distance, found by walking downhill to the goal. It must be solvable.
    pub fn distance<W: Word>(&self, graph: &PlaceGraph<W>, mut node: PackedNode<W>) -> usize {
        let mut entries = Vec::new();
        self.read([node].into_iter(), &mut entries);
        let mut entry = entries[0];
        let mut steps = 0;
        while entry != u32::from(SOLVED) {
            self.read(graph.neighbours(node), &mut entries);
            let downhill = (entry + 2) % 3;
            let mut neighbours = graph.neighbours(node).zip(entries.iter().copied());
            let nearer = neighbours.find(|(_, entry)| entry % 3 == downhill);
            (node, entry) = nearer.expect("every node but the goal has a nearer neighbour");
            steps += 1;
        }
        steps
    }
}

/// The distance of a node that has this entry, and a neighbour at `distance`.
#[inline(always)]
pub(crate) fn next_distance(distance: u8, entry: u32) -> u8 {
    const NEXT: [[u8; 4]; 256] = {
        let mut next = [[0; 4]; 256];
        let mut index = 0;
        while index < 4 * next.len() {
            let (distance, entry) = (index / 4, index % 4);
            let rise = (entry + 3 + 1 - distance % 3) % 3;
            next[distance][entry] = (distance + rise).saturating_sub(1) as u8;
            index += 1;
        }
        next
    };
    NEXT[usize::from(distance)][entry as usize % 4]
}
