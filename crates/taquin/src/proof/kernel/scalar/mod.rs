//! The kernel in plain code, for any processor.

mod expander;
mod node;
mod slides;
mod view;

use expander::Expander;
use node::Node;

use super::{Expansion, Kernel};
use crate::{Move, Simd, proof::tree::SearchTree, tables::MAX_VIEWS};

/// The views that a node has room for in each kind of search: those ahead, then those behind.
pub(super) const ONE_WAY: usize = MAX_VIEWS;
pub(super) const TWO_WAY: usize = 2 * MAX_VIEWS;

/// Expands the nodes of any tree, for those who split or sample it.
pub(in crate::proof) type TreeExpander<'a> = Expander<'a, TWO_WAY>;
pub(in crate::proof) type TreeNode = Node<TWO_WAY>;

pub(super) struct ScalarKernel<'a, const VIEWS: usize> {
    expander: Expander<'a, VIEWS>,
    /// The node that the stack last started with.
    start: Node<VIEWS>,
    stack: Vec<Node<VIEWS>>,
}

impl<'a, const VIEWS: usize> ScalarKernel<'a, VIEWS> {
    pub fn new(tree: &SearchTree<'a>, simd: Simd) -> Self {
        let expander = Expander::new(tree, simd);
        ScalarKernel { start: expander.root(), expander, stack: Vec::with_capacity(512) }
    }

    fn start_at(&mut self, node: Node<VIEWS>) {
        self.start = node.without_trail();
        self.stack.clear();
        self.stack.push(self.start);
    }
}

impl<const VIEWS: usize> Kernel for ScalarKernel<'_, VIEWS> {
    fn start_at_root(&mut self) {
        self.start_at(self.expander.root());
    }

    fn descend(&mut self, path: &[Move]) {
        let mut node = self.start;
        for &step in path {
            self.expander.expand(&mut [node]);
            let child = self.expander.children_by_move().find(|&(made, _)| made == step);
            node = *child.expect("the path is in the tree").1;
        }
        self.start_at(node);
    }

    fn expand(&mut self, batch: usize) -> Expansion {
        let ScalarKernel { expander, stack, .. } = self;
        if stack.is_empty() {
            return Expansion::Exhausted;
        }
        let first = stack.len().saturating_sub(batch);
        if let Some(goal) = stack[first..].iter().find(|node| node.is_goal()) {
            return Expansion::Goal(goal.trail());
        }
        let generated = expander.expand(&mut stack[first..]);
        stack.truncate(first);
        expander.simd.run(
            #[inline(always)]
            || stack.extend(expander.children().map(|(_, child)| *child)),
        );
        Expansion::Generated(generated)
    }
}
