//! The boards that a search has met, and the way back from each.
//!
//! A board's mark holds its depth plus one, and in two bits the move that reached it. Undoing
//! those moves recovers a path of any length, so no node carries its path or a pointer.

use rustc_hash::FxHashMap;

use super::{Node, Puzzle};
use crate::{Move, classic::trace::Tracer};

const UNSEEN: u32 = 0;

pub(in crate::classic) struct Visited<P: Puzzle> {
    marks: Marks<P::State>,
    len: usize,
    heap_bytes: usize,
}

enum Marks<State> {
    /// One byte for each Cantor rank. Depths stop counting at 62, which loses nothing, since no
    /// shortest path on so small a board is that long.
    Ranked(Vec<u8>),
    Hashed(FxHashMap<State, u32>),
}

impl<P: Puzzle> Visited<P> {
    pub fn new(puzzle: &P) -> Self {
        let marks = match puzzle.ranks() {
            Some(ranks) => Marks::Ranked(vec![0; ranks]),
            None => Marks::Hashed(FxHashMap::default()),
        };
        Visited { marks, len: 0, heap_bytes: puzzle.heap_bytes() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The most memory that it may take during the next expansion.
    #[inline]
    pub fn bytes(&self) -> usize {
        match &self.marks {
            Marks::Ranked(marks) => marks.len(),
            Marks::Hashed(marks) => {
                // A table is at most 7/8 full, and while it doubles the old one is still there.
                let table = marks.capacity() * (size_of::<(P::State, u32)>() + 1) * 8 / 7;
                let copies = if self.len + Move::ALL.len() > marks.capacity() { 3 } else { 1 };
                table * copies + self.len * self.heap_bytes
            }
        }
    }

    /// Marks the node's board if it is new, and says whether it was.
    #[inline]
    pub fn add<T: Tracer>(&mut self, puzzle: &P, node: &Node<P, T>) -> bool {
        self.mark_if(puzzle, node, |_, old| old == UNSEEN)
    }

    /// Marks the node's board if it is new or was deeper before, and says whether it was.
    #[inline]
    pub fn improve<T: Tracer>(&mut self, puzzle: &P, node: &Node<P, T>) -> bool {
        self.mark_if(puzzle, node, |new, old| old == UNSEEN || new >> 2 < old >> 2)
    }

    pub fn contains<T: Tracer>(&self, puzzle: &P, node: &Node<P, T>) -> bool {
        self.mark(puzzle, &node.state) != UNSEEN
    }

    /// The moves from the root to the node's board, which is marked.
    pub fn path_to<T: Tracer>(&self, puzzle: &P, node: &Node<P, T>) -> Vec<Move> {
        let (mut state, mut path) = (node.state.clone(), Vec::new());
        loop {
            let mark = self.mark(puzzle, &state);
            if mark >> 2 == 1 {
                path.reverse();
                return path;
            }
            let step = Move::ALL[mark as usize & 3];
            puzzle.slide(&mut state, step.opposite());
            path.push(step);
        }
    }

    fn mark(&self, puzzle: &P, state: &P::State) -> u32 {
        match &self.marks {
            Marks::Ranked(marks) => marks[puzzle.rank(state)].into(),
            Marks::Hashed(marks) => marks.get(state).copied().unwrap_or(UNSEEN),
        }
    }

    #[inline]
    fn mark_if<T: Tracer>(
        &mut self,
        puzzle: &P,
        node: &Node<P, T>,
        replaces: impl Fn(u32, u32) -> bool,
    ) -> bool {
        let step = node.last.map_or(0, |step| step as u32);
        let mut update = |old: u32, largest: u32| {
            let new = (node.g + 1).min(largest >> 2) << 2 | step;
            self.len += usize::from(old == UNSEEN);
            replaces(new, old).then_some(new)
        };
        match &mut self.marks {
            Marks::Ranked(marks) => {
                let mark = &mut marks[puzzle.rank(&node.state)];
                update((*mark).into(), u8::MAX.into()).map(|new| *mark = new as u8).is_some()
            }
            Marks::Hashed(marks) => {
                let mark = marks.entry(node.state.clone()).or_insert(UNSEEN);
                update(*mark, u32::MAX).map(|new| *mark = new).is_some()
            }
        }
    }
}
