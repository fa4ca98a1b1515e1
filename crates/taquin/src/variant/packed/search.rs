//! One iteration of IDA*. It goes depth first over batches of nodes rather than over single ones,
//! so that the processor waits for many table entries at once.

use std::{
    hash::BuildHasher,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use rustc_hash::FxBuildHasher;

use super::{
    graph::{Cells, Graph, Node, blank},
    pattern::Pattern,
    table::{Table, next_distance},
    word::Word,
};
use crate::{Move, platform::threads, search::Outcome, variant::budget::Budget};

/// The parents whose children are looked up together.
const BATCH: usize = 256;
/// The search goes breadth first until a level has this many nodes, and then shares those out.
const SHARED_LEVEL: usize = 2048;
/// The nodes of that level that a thread takes at a time.
const UNIT: usize = 32;
/// The limits are checked after this many nodes.
const CHECK_EVERY: u64 = 4096;
/// Fewer nodes are searched before a thread would have started.
const NODES_FOR_THREADS: u64 = 50_000;
/// Most nodes fail a table and need not be remembered, so there is one slot for this many.
const NODES_FOR_A_SLOT: u64 = 16;
/// The most nodes that a thread remembers. More would take longer to recall than to search again.
const MAX_REMEMBERED: u64 = 1 << 20;

/// The most tables that a search reads.
pub(super) const MAX_TABLES: usize = 4;
/// The greatest bound for which every distance that matters fits in a byte.
pub(super) const MAX_BOUND: usize = u8::MAX as usize - 2;

/// A node as the search met it.
#[derive(Clone, Copy, Default)]
struct Visit<W> {
    tiles: [W; 2],
    places: [u8; 2],
    /// Its parent's index in the level before.
    parent: u16,
    /// In each table. Until that has been read, it is the parent's.
    distances: [u8; MAX_TABLES],
}

impl<W: Word> Visit<W> {
    fn node(&self) -> Node<W> {
        Node { tiles: self.tiles, places: self.places }
    }
}

/// A search for a solution of `bound` moves, where none is shorter.
pub(super) struct Iteration<'a, W> {
    pub goal: &'a Pattern,
    pub graph: &'a Graph<W>,
    pub tables: &'a [Table],
    pub start: &'a Cells,
    pub bound: usize,
    /// A guess at its number of nodes.
    pub expected: u64,
    pub budget: Budget<'a>,
}

impl<W: Word> Iteration<'_, W> {
    /// `report` is told the share that is done.
    pub fn run(&self, report: &(dyn Fn(f64) + Sync)) -> Outcome {
        let is_over = AtomicBool::new(false);
        let mut top =
            Worker::new(self, &is_over, vec![self.roots()], self.expected.min(NODES_FOR_THREADS));
        while top.levels.len() <= self.edges()
            && top.levels[top.levels.len() - 1].len() < SHARED_LEVEL
        {
            let depth = top.levels.len() - 1;
            top.expand(depth, 0..top.levels[depth].len());
        }
        self.budget.context.count(top.uncounted);
        let depth = top.levels.len() - 1;
        // The nodes that look nearest are likeliest to end the last iteration early.
        top.levels[depth]
            .sort_by_key(|visit| visit.distances.map(usize::from).iter().sum::<usize>());
        let shared = top.levels[depth].len();

        let next_unit = AtomicUsize::new(0);
        let found = OnceLock::new();
        let threads = self.threads();
        threads::run(threads, |_| {
            let mut worker =
                Worker::new(self, &is_over, top.levels.clone(), self.expected / threads as u64);
            loop {
                let first = next_unit.fetch_add(UNIT, Relaxed);
                if first >= shared || is_over.load(Relaxed) {
                    break;
                }
                if let Some(moves) = worker.descend(depth, first..shared.min(first + UNIT)) {
                    found.get_or_init(|| moves);
                    is_over.store(true, Relaxed);
                }
                report(first as f64 / shared as f64);
            }
            self.budget.context.count(worker.uncounted);
        });
        match found.into_inner() {
            Some(moves) => Outcome::Found(moves),
            None if is_over.load(Relaxed) => Outcome::Stopped,
            None => Outcome::Refuted,
        }
    }

    /// The number of edges in a solution.
    fn edges(&self) -> usize {
        self.bound - self.graph.extra_moves
    }

    fn threads(&self) -> usize {
        let limits = self.budget.context.limits;
        if self.expected < NODES_FOR_THREADS { 1 } else { limits.racing_threads() }
    }

    fn roots(&self) -> Vec<Visit<W>> {
        let root = |node: Node<W>| {
            let mut distances = [0; MAX_TABLES];
            for (distance, table) in distances.iter_mut().zip(self.tables) {
                *distance = table.distance(self.graph, node) as u8;
            }
            Visit { tiles: node.tiles, places: node.places, parent: 0, distances }
        };
        self.graph.nodes(self.start).into_iter().map(root).collect()
    }
}

/// One thread's part in an iteration.
struct Worker<'a, W> {
    iteration: &'a Iteration<'a, W>,
    is_over: &'a AtomicBool,
    /// At each depth, the children of the batch that is being searched at the depth before.
    levels: Vec<Vec<Visit<W>>>,
    /// Nodes that were searched, as their tiles, place and depth. Newer ones overwrite older ones.
    remembered: Vec<(W, u8, u16)>,
    entries: Vec<u32>,
    uncounted: u64,
}

impl<'a, W: Word> Worker<'a, W> {
    fn new(
        iteration: &'a Iteration<'a, W>,
        is_over: &'a AtomicBool,
        levels: Vec<Vec<Visit<W>>>,
        expected: u64,
    ) -> Self {
        let room = iteration.budget.context.memory()
            / (iteration.threads() * size_of::<(W, u8, u16)>()) as u64;
        let slots = (expected / NODES_FOR_A_SLOT).min(room).clamp(256, MAX_REMEMBERED);
        let remembered = vec![(W::default(), 0, u16::MAX); 1 << slots.ilog2()];
        Worker { iteration, is_over, levels, remembered, entries: Vec::new(), uncounted: 0 }
    }

    /// A solution through one of these nodes of a level.
    fn descend(&mut self, depth: usize, nodes: std::ops::Range<usize>) -> Option<Vec<Move>> {
        if depth == self.iteration.edges() {
            return nodes.into_iter().find_map(|index| self.solution(depth, index));
        }
        for first in nodes.clone().step_by(BATCH) {
            if self.must_stop() {
                break;
            }
            self.expand(depth, first..nodes.end.min(first + BATCH));
            if let Some(moves) = self.descend(depth + 1, 0..self.levels[depth + 1].len()) {
                return Some(moves);
            }
        }
        None
    }

    fn must_stop(&mut self) -> bool {
        if self.uncounted >= CHECK_EVERY {
            self.iteration.budget.context.count(std::mem::take(&mut self.uncounted));
            self.is_over.fetch_or(self.iteration.budget.is_spent(), Relaxed);
        }
        self.is_over.load(Relaxed)
    }

    /// Makes the next level of those children of `parents` that may lead to a solution.
    fn expand(&mut self, depth: usize, parents: std::ops::Range<usize>) {
        if self.levels.len() == depth + 1 {
            self.levels.push(Vec::new());
        }
        let mut children = std::mem::take(&mut self.levels[depth + 1]);
        self.generate(depth, parents, &mut children);
        self.uncounted += children.len() as u64;
        let edges_left = self.iteration.edges() - depth - 1;
        for table in 0..self.iteration.tables.len() {
            self.drop_distant(table, edges_left, &mut children);
        }
        self.drop_remembered(depth as u16 + 1, &mut children);
        self.levels[depth + 1] = children;
    }

    // These three write each node first and count it afterwards, as a branch would be mispredicted.

    fn generate(
        &self,
        depth: usize,
        parents: std::ops::Range<usize>,
        children: &mut Vec<Visit<W>>,
    ) {
        let edges = &self.iteration.graph.edges;
        let most_edges = edges.iter().map(Vec::len).max().unwrap_or(0);
        children.resize(parents.len() * most_edges, Visit::default());
        let mut count = 0;
        for (parent, visit) in (parents.start as u16..).zip(&self.levels[depth][parents]) {
            let previous = depth
                .checked_sub(1)
                .map(|above| self.levels[above][usize::from(visit.parent)].places[0]);
            for edge in &edges[usize::from(visit.places[0])] {
                let Node { tiles, places } = edge.follow(visit.tiles);
                children[count] = Visit { tiles, places, parent, distances: visit.distances };
                count += usize::from(Some(places[0]) != previous);
            }
        }
        children.truncate(count);
    }

    fn drop_distant(&mut self, table: usize, edges_left: usize, visits: &mut Vec<Visit<W>>) {
        self.iteration.tables[table].read(visits.iter().map(Visit::node), &mut self.entries);
        let mut count = 0;
        for (index, &entry) in self.entries.iter().enumerate() {
            let distance = next_distance(visits[index].distances[table], entry);
            visits[count] = visits[index];
            visits[count].distances[table] = distance;
            count += usize::from(usize::from(distance) <= edges_left);
        }
        visits.truncate(count);
    }

    /// Drops the nodes that were met before with at least as many moves left.
    fn drop_remembered(&mut self, depth: u16, nodes: &mut Vec<Visit<W>>) {
        let mask = self.remembered.len() - 1;
        let mut count = 0;
        for index in 0..nodes.len() {
            let node = nodes[index];
            let slot = &mut self.remembered
                [FxBuildHasher.hash_one((node.tiles[0], node.places[0])) as usize & mask];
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
        let Iteration { goal, graph, start, .. } = self.iteration;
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
