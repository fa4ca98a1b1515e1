//! Chooses the strategy that suits one board, by sampling the trees of each.
//!
//! A tree's size differs tenfold between directions and heuristics, and differently on every board.
//! What suits one iteration mostly suits the next, so each choice starts from the last.

use super::{
    Ends,
    sampling::Sample,
    tuning::{Survey, balanced, tuned},
};
use crate::{
    platform::threads,
    prove::{additive::tree::AdditiveTree, strategy::Strategy},
    search::SearchContext,
};

/// A sample's width is the square root of the iteration's nodes over this, up to `MAX_WIDTH`. That
/// weighs its cost against that of a wrong choice.
const WIDTH_DIVISOR: u64 = 10;
const MAX_WIDTH: u64 = 30_000;
/// What a node costs in a two-way search, where it has twice the lookups.
const TWO_WAY_NODE_COST: f64 = 1.65;
/// A one-way strategy is given up once it takes this many times the work of the best. A two-way one
/// never is, since it gains on the others as the bound rises.
const HOPELESS_RATIO: f64 = 2.0;

/// The best strategy so far of each kind that may yet win, the quickest first.
pub(in crate::prove) struct Candidates(Vec<Strategy>);

/// Samples the trees of one iteration.
struct Sampler<'a> {
    ends: &'a Ends,
    bound: usize,
    width: usize,
    workers: usize,
    context: &'a SearchContext<'a>,
}

impl Candidates {
    pub fn new(ends: &Ends) -> Candidates {
        let mut strategies = ends.strategies();
        strategies.sort_by_key(|&strategy| strategy != ends.best_estimate().0);
        Candidates(strategies)
    }

    pub fn best(&self) -> Strategy {
        self.0[0]
    }

    /// The quickest strategy for an iteration of about `expected` nodes, and its work in nodes of a
    /// one-way search.
    pub fn choose(
        &mut self,
        ends: &Ends,
        bound: usize,
        expected: u64,
        workers: usize,
        context: &SearchContext,
    ) -> (Strategy, f64) {
        let width = (expected.isqrt() / WIDTH_DIVISOR).min(MAX_WIDTH) as usize;
        let sampler = Sampler { ends, bound, width, workers, context };
        let mut ranking = sampler.improve(&self.0);
        ranking.sort_by(|a, b| a.1.total_cmp(&b.1));
        let best = ranking[0];
        ranking.retain(|&(strategy, work)| {
            matches!(strategy, Strategy::TwoWay { .. }) || work <= HOPELESS_RATIO * best.1
        });
        self.0 = ranking.into_iter().map(|(strategy, _)| strategy).collect();
        best
    }
}

impl Sampler<'_> {
    /// Each strategy, or one of its kind that is quicker, with its work.
    fn improve(&self, strategies: &[Strategy]) -> Vec<(Strategy, f64)> {
        let surveys = self.for_each_tree(strategies, |tree, sample| {
            Survey::new(self.ends, tree, &sample, self.width / 2)
        });
        let surveyed = Vec::from_iter(strategies.iter().copied().zip(surveys));
        let mut best = Vec::from_iter(surveyed.iter().map(|(strategy, surveys)| {
            weighed(*strategy, &Vec::from_iter(surveys.iter().map(|survey| survey.size)))
        }));
        if self.context.must_stop() {
            return best;
        }
        let proposals = threads::map(self.workers, &surveyed, |(strategy, surveys)| {
            tuned(self.ends, *strategy, surveys)
        });
        // The best of many predictions is too hopeful, so it gets a sample of its own.
        let (places, changed): (Vec<_>, Vec<_>) =
            proposals.into_iter().enumerate().filter(|&(at, it)| it != strategies[at]).unzip();
        let sizes = self.for_each_tree(&changed, |_, sample| sample.size);
        for ((place, proposal), sizes) in places.into_iter().zip(changed).zip(sizes) {
            let proposed = weighed(proposal, &sizes);
            if proposed.1 < best[place].1 {
                best[place] = proposed;
            }
        }
        best
    }

    /// For each strategy, what `read` makes of a sample of each of its trees.
    fn for_each_tree<T: Send>(
        &self,
        strategies: &[Strategy],
        read: impl Fn(&AdditiveTree, Sample) -> T + Sync,
    ) -> Vec<Vec<T>> {
        let trees = |&it| self.ends.trees(it, self.bound).expect("the candidates fit the tables");
        let trees = Vec::from_iter(strategies.iter().map(trees));
        let sample = |&tree: &_| read(tree, Sample::new(tree, self.width, self.context));
        let all = Vec::from_iter(trees.iter().flatten());
        let mut results = threads::map(self.workers, &all, sample).into_iter();
        trees.iter().map(|trees| results.by_ref().take(trees.len()).collect()).collect()
    }
}

/// A strategy whose trees have these sizes, with the best split between them, and its work then.
fn weighed(mut strategy: Strategy, sizes: &[f64]) -> (Strategy, f64) {
    let (steps, nodes) = balanced(sizes);
    let Strategy::TwoWay { split_offset, .. } = &mut strategy else { return (strategy, nodes) };
    *split_offset = split_offset.saturating_add(steps);
    (strategy, TWO_WAY_NODE_COST * nodes)
}
