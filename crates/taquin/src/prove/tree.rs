//! What an iteration needs from each kind of table. Nothing here is called once a node.

use std::ops::Range;

use super::{
    ranges::{Boundary, paths},
    strategy::Strategy,
    units::{Units, WorkUnit},
};
use crate::search::{Outcome, SearchContext};

/// An iteration of fewer nodes does not repay [sampling](TableSearch::sample).
pub(super) const WORTH_SAMPLING: u64 = 5_000_000;

/// The search of one board with one set of tables.
pub(super) trait TableSearch: Sync {
    /// The tables' lower bound for the board.
    fn estimate(&self) -> usize;

    /// The strategy to take without further sampling.
    fn first_strategy(&self) -> Strategy;

    /// Whether there are other strategies than the first.
    fn has_choice(&self) -> bool {
        false
    }

    /// The quickest strategy for an iteration of about `expected` nodes, with its nodes to within a
    /// factor of two. `None` if these trees cannot be sampled.
    fn sample(
        &self,
        _bound: usize,
        _expected: u64,
        _threads: usize,
        _context: &SearchContext,
    ) -> Option<(Strategy, f64)> {
        None
    }

    /// The trees that together hold a shortest solution, if one is within `bound`. `None` if the
    /// strategy is one of other tables.
    fn trees(&self, strategy: Strategy, bound: usize) -> Option<Vec<Box<dyn SearchTree + '_>>>;
}

/// The paths that one depth-first search follows.
pub(super) trait SearchTree: Sync {
    /// Its place among its iteration's trees.
    fn number(&self) -> usize {
        0
    }

    fn paths(&self) -> Range<Boundary> {
        paths(self.number(), &[])
    }

    /// Threads end together only if each has this many units, since those differ in size.
    fn units_per_thread(&self) -> u64 {
        512
    }

    /// Does [`split`](super::units::split).
    fn split(
        &self,
        range: Range<Boundary>,
        wanted: usize,
        context: &SearchContext,
    ) -> (Units<'_>, usize);

    /// A search for one of `threads` threads that share about `expected_nodes`.
    fn search<'s>(
        &'s self,
        expected_nodes: u64,
        threads: usize,
        context: &'s SearchContext<'s>,
    ) -> Box<dyn UnitSearch + 's>;
}

/// One thread's search, of one unit after another.
pub(super) trait UnitSearch {
    /// Looks for a solution among the unit's paths. Every so often it tells `keep_going` how many
    /// nodes it has generated since, and stops if that returns false.
    fn run(&mut self, unit: &WorkUnit, keep_going: &dyn Fn(u64) -> bool) -> Outcome;

    /// The nodes generated that `keep_going` has not been told of.
    fn uncounted_nodes(&self) -> u64;
}
