//! One iteration of IDA* with tables.

use super::{
    progress::IterationCursor,
    schedule::Schedule,
    tree::{TableSearch, WORTH_SAMPLING},
};
use crate::search::{Outcome, SearchContext};

/// Below this many nodes, starting threads costs more than it gains.
const PARALLEL_NODES: u64 = 30_000;

/// A search for a solution of at most `bound` moves.
#[derive(Clone, Copy)]
pub(super) struct Iteration<'a> {
    /// It is a length that the board's solutions can have.
    pub bound: usize,
    /// A guess, which affects only the speed.
    pub expected_nodes: u64,
    /// It gives up once the search has generated this many nodes in all.
    pub last_node: u64,
    pub threads: usize,
    /// What is already refuted.
    pub resume: Option<&'a IterationCursor>,
    /// Told whenever more is refuted. Threads may tell it out of order, but each cursor is true.
    pub on_progress: &'a (dyn Fn(IterationCursor) + Sync),
}

impl Iteration<'_> {
    pub fn run(mut self, search: &dyn TableSearch, context: &SearchContext) -> Outcome {
        if self.bound < search.estimate() {
            return Outcome::Refuted;
        }
        if self.expected_nodes < PARALLEL_NODES {
            self.threads = 1;
        }
        let mut cursor = self.plan(search, context);
        let trees = search.trees(cursor.strategy, cursor.bound).expect("the plan fits the tables");
        for tree in &trees {
            if cursor.refuted.contains(&tree.paths()) {
                continue;
            }
            match Schedule::new(&self, &**tree, trees.len(), cursor.clone(), context).run() {
                Outcome::Refuted => cursor.refuted.insert(tree.paths()),
                outcome => return outcome,
            }
        }
        Outcome::Refuted
    }

    /// Where to begin: at the saved cursor, or else at the start of the best strategy.
    fn plan(&self, search: &dyn TableSearch, context: &SearchContext) -> IterationCursor {
        let Iteration { bound, expected_nodes, threads, .. } = *self;
        if let Some(cursor) = self.resume.filter(|cursor| cursor.suits(search, bound)) {
            return cursor.clone();
        }
        let is_sampled = expected_nodes >= WORTH_SAMPLING && search.has_choice();
        let sampled = is_sampled.then(|| search.sample(bound, expected_nodes, threads, context));
        let strategy = sampled.flatten().map_or_else(|| search.first_strategy(), |(best, _)| best);
        IterationCursor::start(bound, strategy)
    }
}
