//! The ordinary puzzle's search, on additive tables. `plan` chooses each iteration's `tree`s, and
//! the `kernel` searches them.

mod kernel;
mod plan;
#[cfg(test)]
mod tests;
mod tree;

use std::{
    ops::Range,
    sync::{Arc, Mutex},
};

use kernel::{KernelKind, KernelSearch, TreeExpander, TreeNode};
use plan::{Candidates, Ends, relative_size};
use tree::AdditiveTree;

use super::{
    ranges::Boundary,
    strategy::Strategy,
    tree::{SearchTree, TableSearch, UnitSearch},
    units::{Branching, Units, split},
};
use crate::{
    Move,
    platform::threads::lock,
    puzzle::Position,
    search::SearchContext,
    tables::additive::{AdditiveTables, MAX_VIEWS},
};

pub(super) struct AdditiveSearch {
    ends: Ends,
    candidates: Mutex<Candidates>,
    kernel: KernelKind,
}

impl AdditiveSearch {
    pub fn new(tables: Arc<AdditiveTables>, start: &Position) -> AdditiveSearch {
        let ends = Ends::new(tables, start);
        AdditiveSearch {
            candidates: Candidates::new(&ends).into(),
            ends,
            kernel: KernelKind::fastest(),
        }
    }
}

impl TableSearch for AdditiveSearch {
    fn estimate(&self) -> usize {
        self.ends.best_estimate().1
    }

    fn first_strategy(&self) -> Strategy {
        lock(&self.candidates).best()
    }

    fn has_choice(&self) -> bool {
        self.ends.forward.catalogue().views.len() > MAX_VIEWS || self.ends.strategies().len() > 1
    }

    fn sample(
        &self,
        bound: usize,
        expected: u64,
        threads: usize,
        context: &SearchContext,
    ) -> Option<(Strategy, f64)> {
        Some(lock(&self.candidates).choose(&self.ends, bound, expected, threads, context))
    }

    fn trees(&self, strategy: Strategy, bound: usize) -> Option<Vec<Box<dyn SearchTree + '_>>> {
        let trees = self.ends.trees(strategy, bound)?.into_iter();
        Some(trees.map(|tree| Box::new(KernelTree { tree, kernel: self.kernel }) as _).collect())
    }
}

/// A tree, and the kernel that searches it.
struct KernelTree<'a> {
    tree: AdditiveTree<'a>,
    kernel: KernelKind,
}

impl SearchTree for KernelTree<'_> {
    fn number(&self) -> usize {
        self.tree.number
    }

    fn split(
        &self,
        range: Range<Boundary>,
        wanted: usize,
        context: &SearchContext,
    ) -> (Units<'_>, usize) {
        split(|| TreeExpander::new(&self.tree), self.number(), range, wanted, context)
    }

    fn search<'s>(
        &'s self,
        expected_nodes: u64,
        _threads: usize,
        _context: &'s SearchContext<'s>,
    ) -> Box<dyn UnitSearch + 's> {
        Box::new(KernelSearch::new(&self.tree, self.kernel, expected_nodes))
    }
}

impl Branching for TreeExpander<'_> {
    type Node = TreeNode;

    fn root(&self) -> TreeNode {
        TreeExpander::root(self)
    }

    fn children(&mut self, node: &TreeNode) -> Vec<(Move, TreeNode)> {
        let mut children = Vec::new();
        self.expand(&[*node]);
        self.push_children(&mut children);
        self.origins().map(|(_, step)| step).zip(children).collect()
    }

    fn is_leaf(&self, node: &TreeNode) -> bool {
        node.is_goal()
    }

    fn weight(&self, node: &TreeNode) -> f64 {
        relative_size(self, node)
    }
}
