//! Splits a search tree into units of work.

use super::{
    kernel::{TreeExpander, TreeNode},
    tree::SearchTree,
};
use crate::{Move, Simd, search::SearchContext};

/// All the paths of a tree that start with certain moves. It needs nothing from any other unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WorkUnit {
    pub prefix: Vec<Move>,
}

impl WorkUnit {
    /// Whether all its paths come alphabetically before `path`.
    pub fn precedes(&self, path: &[Move]) -> bool {
        let shared = self.prefix.len().min(path.len());
        self.prefix[..shared] < path[..shared]
    }
}

/// A tree's units, in alphabetical order. They are made one at a time, as there may be millions.
pub(super) struct Units<'a> {
    expander: TreeExpander<'a>,
    /// The length of their prefixes. Only a prefix that is a whole solution is shorter.
    depth: usize,
    /// The stack of a depth-first walk down to that depth.
    pending: Vec<(WorkUnit, TreeNode)>,
}

impl<'a> Units<'a> {
    /// Splits at the least depth that gives about `wanted` units or more, and counts them. After a
    /// limit they still cover the whole tree, but are fewer and miscounted.
    pub fn at_least(
        wanted: usize,
        tree: &SearchTree<'a>,
        context: &SearchContext,
    ) -> (Self, usize) {
        let expander = TreeExpander::new(tree, Simd::in_use());
        let mut units = Units { expander, depth: 0, pending: Vec::new() };
        let mut count = 1;
        while (1..wanted).contains(&count) && units.depth < tree.bound {
            // No level has more than three times the nodes of the one before.
            let levels = 1 + (wanted / count).ilog(3) as usize;
            units.depth = tree.bound.min(units.depth + levels);
            units.rewind();
            count = units.by_ref().take_while(|_| !context.must_stop()).count();
        }
        units.rewind();
        (units, count)
    }

    fn rewind(&mut self) {
        self.pending = vec![(WorkUnit::default(), self.expander.root())];
    }
}

impl Iterator for Units<'_> {
    type Item = WorkUnit;

    fn next(&mut self) -> Option<WorkUnit> {
        loop {
            let (unit, node) = self.pending.pop()?;
            if unit.prefix.len() == self.depth || node.is_goal() {
                return Some(unit);
            }
            self.expander.expand(&mut [node]);
            for (step, child) in self.expander.children_by_move().rev() {
                let prefix = [&unit.prefix[..], &[step]].concat();
                self.pending.push((WorkUnit { prefix }, *child));
            }
        }
    }
}
