//! Splits a search tree into units of work.

use super::{
    kernel::{TreeExpander, TreeNode},
    tree::SearchTree,
};
use crate::{Move, search::SearchContext};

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
pub(super) type Units<'a> = Box<dyn Iterator<Item = WorkUnit> + Send + 'a>;

/// Splits a tree at the least depth that gives about `wanted` units or more, and counts them. After
/// a limit they still cover the whole tree, but are fewer and miscounted.
pub(super) fn split<'a>(
    tree: &SearchTree<'a>,
    wanted: usize,
    context: &SearchContext,
) -> (Units<'a>, usize) {
    if wanted <= 1 {
        return (Box::new(std::iter::once(WorkUnit::default())), 1);
    }
    let mut walk = Walk { expander: TreeExpander::new(tree), depth: 0, pending: Vec::new() };
    let mut count = 1;
    while (1..wanted).contains(&count) && walk.depth < tree.bound {
        // No level has more than three times the nodes of the one before.
        let levels = 1 + (wanted / count).ilog(3) as usize;
        walk.depth = tree.bound.min(walk.depth + levels);
        walk.rewind();
        count = walk.by_ref().take_while(|_| !context.must_stop()).count();
    }
    walk.rewind();
    (Box::new(walk), count)
}

/// A depth-first walk that yields a unit for each node at one depth, and for each solution above it.
struct Walk<'a> {
    expander: TreeExpander<'a>,
    depth: usize,
    pending: Vec<(WorkUnit, TreeNode)>,
}

impl Walk<'_> {
    fn rewind(&mut self) {
        self.pending = vec![(WorkUnit::default(), self.expander.root())];
    }
}

impl Iterator for Walk<'_> {
    type Item = WorkUnit;

    fn next(&mut self) -> Option<WorkUnit> {
        loop {
            let (unit, node) = self.pending.pop()?;
            if unit.prefix.len() == self.depth || node.is_goal() {
                return Some(unit);
            }
            let mut children = Vec::new();
            self.expander.expand(&[node]);
            self.expander.push_children(&mut children);
            for ((_, step), child) in self.expander.origins().zip(children).rev() {
                let prefix = [&unit.prefix[..], &[step]].concat();
                self.pending.push((WorkUnit { prefix }, child));
            }
        }
    }
}
