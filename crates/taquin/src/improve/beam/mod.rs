//! Beam search: a breadth-first search that keeps only the most promising nodes of each layer.

mod tree;

pub(super) use tree::{Candidate, Tree};

use crate::{
    Move, Slide,
    platform::{Simd, threads},
};

/// Below this many nodes a thread, starting the thread costs more than it saves.
const NODES_PER_THREAD: usize = 2048;

/// The most children of a node, where a move slides one tile and none undoes the last.
pub(super) const STEP_BRANCHING: usize = 3;

/// The system refused a buffer.
pub(super) type OutOfMemory = std::collections::TryReserveError;

/// The states that a beam walks over, and how promising each is.
pub(super) trait BeamProblem: Sync {
    type Node: Copy + Send + Sync;

    /// Rates each move from `node` without making it: a score, lower being better, and a hash of
    /// the state that it reaches. It may leave notes in the node for [`BeamProblem::slide`].
    fn rate(&self, node: &mut Self::Node, each: impl FnMut(Slide, i32, u32));

    /// Makes a move that was rated.
    fn slide(&self, node: &mut Self::Node, slide: Slide);

    /// The most children of a node below the root.
    fn branching(&self) -> usize {
        STEP_BRANCHING
    }
}

/// A beam whose nodes each hold a whole state. Its buffers are reused from one search to the next.
pub(super) struct Beam<Node> {
    pub tree: Tree,
    nodes: Vec<Node>,
    spare: Vec<Node>,
}

impl<Node: Copy + Send + Sync> Beam<Node> {
    pub fn new() -> Self {
        Beam { tree: Tree::default(), nodes: Vec::new(), spare: Vec::new() }
    }

    /// The memory that each unit of width takes, in a beam of up to `depth` layers.
    pub fn bytes_per_width(depth: usize, branching: usize) -> usize {
        // Vectors hold up to twice what they need, but the spare part is never touched.
        (2 * size_of::<Node>() + Tree::bytes_per_width(depth.min(1 << 16), branching)) * 5 / 4
    }

    /// Starts a search of about `width` nodes a layer.
    pub fn start(
        &mut self,
        problem: &impl BeamProblem<Node = Node>,
        root: Node,
        width: usize,
    ) -> Result<(), OutOfMemory> {
        self.tree.restart(width)?;
        self.nodes.clear();
        self.nodes.push(root);
        rate(problem, &mut self.nodes[0], 0, &mut self.tree.candidates[0]);
        Ok(())
    }

    /// The nodes whose children are now rated.
    pub fn layer(&self) -> &[Node] {
        &self.nodes[..if self.tree.depth() == 1 { 1 } else { self.tree.chosen.len() }]
    }

    /// Makes about `width` of the best children, and rates theirs. The result does not depend on
    /// the number of threads, or on the processor's instructions.
    pub fn advance(
        &mut self,
        problem: &impl BeamProblem<Node = Node>,
        width: usize,
        threads: usize,
    ) -> Result<(), OutOfMemory> {
        Simd::in_use().run(
            #[inline(always)]
            || self.tree.add_layer(width),
        )?;
        let count = self.tree.chosen.len();
        if self.spare.len() < count {
            make_room(&mut self.spare, count)?;
            self.spare.resize(count, self.nodes[0]);
        }
        let threads = threads.min(count / NODES_PER_THREAD).max(1);
        let share = count.div_ceil(threads).max(1);
        self.tree.clear_candidates(threads, share * problem.branching())?;
        let Tree { chosen, candidates, .. } = &mut self.tree;
        let expand = |(part, (nodes, list)): (usize, (&mut [Node], &mut Vec<Candidate>))| {
            // The lists' lengths share a cache line, so each thread fills a list of its own.
            let mut children = std::mem::take(list);
            Simd::in_use().run(
                #[inline(always)]
                || {
                    for (index, node) in (part * share..).zip(nodes) {
                        let link = chosen[index].link;
                        *node = self.nodes[link.parent()];
                        problem.slide(node, link.slide());
                        rate(problem, node, index, &mut children);
                    }
                },
            );
            *list = children;
        };
        let parts = self.spare[..count].chunks_mut(share).zip(candidates).enumerate();
        if threads == 1 {
            parts.for_each(expand);
        } else {
            threads::for_each(threads, parts, expand);
        }
        std::mem::swap(&mut self.nodes, &mut self.spare);
        Ok(())
    }
}

#[inline(always)]
fn rate<P: BeamProblem>(problem: &P, node: &mut P::Node, index: usize, list: &mut Vec<Candidate>) {
    problem.rate(node, |slide, score, hash| list.push(Candidate::new(index, slide, score, hash)));
}

/// Makes sure that `buffer` can grow to `length`. A wide beam needs more than some systems give.
fn make_room<T>(buffer: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
    buffer.try_reserve(length.saturating_sub(buffer.len()))
}

/// A move's bit in a set of moves.
pub(super) fn move_bit(step: Move) -> u8 {
    1 << step as u8
}

/// The moves whose bits are set.
pub(super) fn moves_in(mut bits: u8) -> impl Iterator<Item = Move> {
    std::iter::from_fn(move || {
        let step = *Move::ALL.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(step)
    })
}

/// Mixes the bits of a number, to make hashes from.
pub(super) fn mix(number: usize) -> u32 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((mixed ^ mixed >> 32).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
}
