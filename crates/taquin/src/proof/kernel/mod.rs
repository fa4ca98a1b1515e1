//! The hot loop: a depth-first search of one unit, a batch of nodes at a time.
//!
//! A batch lets the table reads of many nodes overlap. The `scalar` kernel runs anywhere and is the
//! reference. The `vector` kernel does the same with AVX-512, and generates the same nodes.

mod scalar;
mod trail;
#[cfg(any(test, target_arch = "x86_64"))]
mod vector;

use scalar::ScalarKernel;
pub(super) use scalar::{TreeExpander, TreeNode};
use trail::Trail;

use super::{tree::SearchTree, units::WorkUnit};
use crate::{Move, Simd, search::Outcome};

/// The most nodes that are expanded at once.
pub(super) const MAX_BATCH: usize = 64;
/// Wide batches hide more latency, but they overshoot the first solution by more. So a tree of
/// fewer nodes than this gets batches half as wide.
const WIDE_BATCH_NODES: u64 = 30_000;
const NODES_BETWEEN_CHECKS: u64 = 1 << 14;

/// A kernel, and the instructions that it runs on.
#[derive(Clone, Copy, Debug)]
pub(super) enum KernelKind {
    Scalar(Simd),
    #[cfg(any(test, target_arch = "x86_64"))]
    Vector(vector::Instructions),
}

impl KernelKind {
    pub fn fastest() -> KernelKind {
        #[cfg(target_arch = "x86_64")]
        if Simd::in_use() == Simd::Avx512
            && let Some(instructions) = vector::Instructions::avx512()
        {
            return KernelKind::Vector(instructions);
        }
        KernelKind::Scalar(Simd::in_use())
    }

    /// All that can run here, the reference first.
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = KernelKind> {
        let scalar = Simd::available().filter(|&simd| simd <= Simd::Avx2).map(KernelKind::Scalar);
        scalar.chain(vector::Instructions::all().map(KernelKind::Vector))
    }
}

/// A depth-first stack of one tree's nodes, all of which are within the tree's limits.
trait Kernel {
    /// Leaves only the tree's root on the stack.
    fn start_at_root(&mut self);

    /// Leaves on the stack only the node that `path`, which is in the tree, reaches from the node
    /// that the stack last started with. Trails begin there.
    fn descend(&mut self, path: &[Move]);

    /// Replaces up to `batch` nodes on top of the stack by their children.
    fn expand(&mut self, batch: usize) -> Expansion;
}

enum Expansion {
    /// This many children were generated, counting those that were pruned.
    Generated(u64),
    /// One of the nodes is the tree's other end.
    Goal(Trail),
    /// The stack is empty.
    Exhausted,
}

/// One thread's search, of one unit after another.
pub(super) struct UnitSearch<'a> {
    kernel: Box<dyn Kernel + 'a>,
    batch: usize,
    uncounted_nodes: u64,
}

impl<'a> UnitSearch<'a> {
    pub fn new(tree: &SearchTree<'a>, kind: KernelKind, expected_nodes: u64) -> Self {
        let kernel: Box<dyn Kernel> = match kind {
            KernelKind::Scalar(simd) if tree.priority_limit.is_none() => {
                Box::new(ScalarKernel::<{ scalar::ONE_WAY }>::new(tree, simd))
            }
            KernelKind::Scalar(simd) => {
                Box::new(ScalarKernel::<{ scalar::TWO_WAY }>::new(tree, simd))
            }
            #[cfg(any(test, target_arch = "x86_64"))]
            KernelKind::Vector(instructions) => {
                Box::new(vector::VectorKernel::new(tree, instructions))
            }
        };
        let batch = if expected_nodes < WIDE_BATCH_NODES { MAX_BATCH / 2 } else { MAX_BATCH };
        UnitSearch { kernel, batch, uncounted_nodes: 0 }
    }

    /// The nodes generated that `keep_going` has not been told of.
    pub fn uncounted_nodes(&self) -> u64 {
        self.uncounted_nodes
    }

    /// Looks among the unit's paths for one to the tree's other end. Every so often it tells
    /// `keep_going` how many nodes it has generated since, and stops if that returns false.
    pub fn run(&mut self, unit: &WorkUnit, keep_going: &dyn Fn(u64) -> bool) -> Outcome {
        let mut path = unit.prefix.clone();
        let mut batch = self.batch;
        self.kernel.start_at_root();
        self.kernel.descend(&path);
        loop {
            match self.kernel.expand(batch) {
                Expansion::Generated(nodes) => self.uncounted_nodes += nodes,
                Expansion::Exhausted => return Outcome::Refuted,
                Expansion::Goal(trail) => {
                    let moves = trail.moves();
                    path.extend(&moves);
                    if trail.is_whole() {
                        return Outcome::Found(path);
                    }
                    // Searching again below a trail, in a far smaller tree, costs less than
                    // carrying whole paths in every node.
                    self.kernel.descend(&moves);
                    batch = MAX_BATCH / 2;
                }
            }
            if self.uncounted_nodes >= NODES_BETWEEN_CHECKS
                && !keep_going(std::mem::take(&mut self.uncounted_nodes))
            {
                return Outcome::Stopped;
            }
        }
    }
}
