//! One thread's depth-first search.

use super::{
    kernel::{Expand, Kernel},
    lanes::Instructions,
    leg::Leg,
    nodes::Node,
};
use crate::{Move, search::Outcome, tables::TableSet};

const NODES_BETWEEN_CHECKS: u64 = 1 << 14;

pub(super) struct Walker<'a> {
    kernel: Kernel<'a>,
    instructions: Instructions,
}

impl<'a> Walker<'a> {
    pub fn new(tables: &'a TableSet, leg: &'a Leg, instructions: Instructions) -> Self {
        Walker { kernel: Kernel::new(tables, leg), instructions }
    }

    pub fn leg(&self) -> &'a Leg<'a> {
        self.kernel.leg
    }

    /// The number of nodes generated since the count was last taken.
    pub fn count(&self) -> u64 {
        self.kernel.generated
    }

    pub fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.kernel.generated)
    }

    /// The nodes after those of `moves` that are neither pruned nor beyond the bound, in order.
    pub fn children(
        &mut self,
        node: &Node,
        moves: &[Move],
    ) -> impl DoubleEndedIterator<Item = Node> {
        self.kernel.stack.reset(node);
        self.expand(1, moves);
        (0..self.kernel.stack.len).map(|at| self.kernel.stack.get(at))
    }

    /// The children of up to a batch of nodes, each with its parent's place among them. They have no
    /// trails, and there are none if one of the nodes is the leg's end.
    pub fn children_of_each(&mut self, nodes: &[Node]) -> impl Iterator<Item = (usize, Node)> {
        self.kernel.stack.fill_numbered(nodes);
        self.expand(nodes.len(), &Move::ALL);
        let children = (0..self.kernel.stack.len).map(|at| self.kernel.stack.get(at));
        children.map(|child| (child.number(), child))
    }

    /// Looks for a path to the leg's end within the root's budget. Every so often it hands its
    /// count of nodes to `go_on`, and stops if that returns false.
    pub fn search(&mut self, root: &Node, batch: usize, go_on: &dyn Fn(u64) -> bool) -> Outcome {
        let (mut node, mut path) = (root.clone(), Vec::new());
        // A trail holds only the first moves. Searching again below it, in a far smaller tree,
        // costs less than carrying whole paths in every node.
        while !self.leg().has_arrived(&node) {
            self.kernel.stack.reset(&node);
            let batch = if path.is_empty() { batch } else { batch.min(32) };
            let goal = loop {
                if let Some(at) = self.expand(batch, &Move::ALL) {
                    break self.kernel.stack.get(at);
                } else if self.kernel.stack.len == 0 {
                    return Outcome::Refuted;
                } else if self.kernel.generated >= NODES_BETWEEN_CHECKS && !go_on(self.take_count())
                {
                    return Outcome::Stopped;
                }
            };
            for step in goal.trail() {
                let child = self.children(&node, &[step]).next();
                node = child.expect("a trail stays within the bound");
                path.push(step);
            }
        }
        Outcome::Found(path)
    }

    fn expand(&mut self, batch: usize, moves: &[Move]) -> Option<usize> {
        self.instructions.run(Expand { kernel: &mut self.kernel, batch, moves })
    }
}
