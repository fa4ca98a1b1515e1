//! The kernel for AVX-512, with one node in each lane of a vector.

mod columns;
mod expander;
mod fields;
mod lanes;
mod lookup;
mod nodes;

use expander::{Expand, Expander};
pub(super) use lanes::Instructions;
use nodes::Node;

use super::{Expansion, Kernel};
use crate::{Move, proof::tree::SearchTree};

pub(super) struct VectorKernel<'a> {
    expander: Expander<'a>,
    instructions: Instructions,
    root: Node,
    /// The node that the stack last started with.
    start: Node,
}

impl<'a> VectorKernel<'a> {
    pub fn new(tree: &SearchTree<'a>, instructions: Instructions) -> Self {
        let root = Node::root(tree);
        let expander = Expander::new(tree, root.columns());
        VectorKernel { expander, instructions, start: root.clone(), root }
    }

    fn expand_by(&mut self, moves: &[Move], batch: usize) -> Expansion {
        self.instructions.run(Expand { expander: &mut self.expander, batch, moves })
    }
}

impl Kernel for VectorKernel<'_> {
    fn start_at_root(&mut self) {
        self.start.clone_from(&self.root);
        self.expander.stack.reset(&self.start);
    }

    fn descend(&mut self, path: &[Move]) {
        self.expander.stack.reset(&self.start);
        for &step in path {
            self.expand_by(&[step], 1);
        }
        assert_eq!(self.expander.stack.len, 1, "the path is in the tree");
        self.start = self.expander.stack.get(0);
        self.expander.stack.reset(&self.start);
    }

    fn expand(&mut self, batch: usize) -> Expansion {
        if self.expander.stack.len == 0 {
            return Expansion::Exhausted;
        }
        self.expand_by(&Move::ALL, batch)
    }
}
