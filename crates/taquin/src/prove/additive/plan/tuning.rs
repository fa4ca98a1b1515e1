//! Predicts which heuristics would make a strategy's trees smallest, from one sample of them.
//!
//! There are hundreds of heuristics for each end, too many to sample. But a node stands for more
//! nodes in a tree whose heuristics leave it more slack. So every view measures the sampled nodes,
//! and each pair of views weighs them anew.

use super::{Ends, sampling::Sample};
use crate::{
    prove::{additive::tree::AdditiveTree, strategy::Strategy},
    tables::additive::{Branch, MeasuredBoard},
};

/// How many times as many nodes one stands for with a further move of slack.
const GROWTH: f32 = 2.55;
/// How many times as large a tree gets when its limit on the priority rises by two.
const PRIORITY_GROWTH: f64 = 4.5;
/// The two ends take turns to pick the heuristic that best suits the other's.
const TURNS: usize = 4;

/// Typical nodes of one tree, as every view measures them.
pub(in crate::prove) struct Survey {
    is_backward: bool,
    pub size: f64,
    /// For the forward end's views and the backward end's: by how much each view multiplies what
    /// each node stands for. It is empty for an end that the tree does not use.
    factors: [Vec<Vec<f32>>; 2],
}

impl Survey {
    pub fn new(ends: &Ends, tree: &AdditiveTree, sample: &Sample, nodes: usize) -> Survey {
        let (branches, nodes) = sample.typical_paths(nodes);
        let factors = [false, true].map(|is_backward| {
            let is_ahead = is_backward == tree.is_backward;
            let is_used = !nodes.is_empty() && (is_ahead || tree.priority_limit.is_some());
            let factors = || factors(ends.end(is_backward), is_ahead, &branches, &nodes);
            if is_used { factors() } else { Vec::new() }
        });
        Survey { is_backward: tree.is_backward, size: sample.size, factors }
    }

    /// Each node's factor under a heuristic of one end, which takes its greatest estimate.
    fn combined(&self, end: usize, views: &[usize]) -> impl Iterator<Item = f32> {
        let factors = &self.factors[end];
        let [first, last] = [views[0], views[views.len() - 1]].map(|view| &factors[view]);
        let is_ahead = end == usize::from(self.is_backward);
        first.iter().zip(last).map(move |(&a, &b)| if (a < b) == is_ahead { a } else { b })
    }
}

/// For each of an end's views, each node's factor. A higher estimate ahead leaves less slack, and a
/// higher one behind leaves more.
fn factors(
    end: &MeasuredBoard,
    is_ahead: bool,
    branches: &[Branch],
    nodes: &[usize],
) -> Vec<Vec<f32>> {
    let catalogue = end.catalogue();
    let mut distances = vec![Vec::new(); catalogue.groups.len()];
    let mut sums = |groups: &Vec<usize>| {
        let mut sums = vec![0; nodes.len()];
        for &group in groups {
            if distances[group].is_empty() {
                let state = if is_ahead { end.group(group) } else { end.group(group).solved() };
                let all = state.distances(&end.tables, branches);
                distances[group] = nodes.iter().map(|&node| i32::from(all[node])).collect();
            }
            sums.iter_mut().zip(&distances[group]).for_each(|(sum, distance)| *sum += distance);
        }
        sums
    };
    let estimates: Vec<_> = catalogue.views.iter().map(&mut sums).collect();
    let growth = if is_ahead { GROWTH.recip() } else { GROWTH };
    // Only ratios matter, and those to the first view cannot overflow.
    let factor = |(estimate, first): (&i32, &i32)| growth.powi(estimate - first);
    estimates.iter().map(|view| view.iter().zip(&estimates[0]).map(factor).collect()).collect()
}

/// The strategy of the same kind whose trees look smallest, by the surveys of this one's.
pub(in crate::prove) fn tuned(ends: &Ends, strategy: Strategy, surveys: &[Survey]) -> Strategy {
    let ids = match strategy {
        Strategy::Forward(id) => [Some(id), None],
        Strategy::Backward(id) => [None, Some(id)],
        Strategy::TwoWay { forward, backward, .. } => [Some(forward), Some(backward)],
    };
    let boards = [&ends.forward, &ends.backward];
    let used = ids.into_iter().enumerate().filter_map(|(end, id)| Some((end, id?)));
    let mut chosen =
        Vec::from_iter(used.filter_map(|(end, id)| Some((end, boards[end].listing(id)?))));
    // For each tree, what each node stands for under the chosen heuristics.
    let mut weights = Vec::from_iter(surveys.iter().map(|survey| {
        let nodes = survey.factors[usize::from(survey.is_backward)][0].len();
        vec![(survey.size / nodes as f64) as f32; nodes]
    }));
    for turn in 0..if chosen.len() == 1 { 1 } else { TURNS } {
        let count = chosen.len();
        let (end, listing) = &mut chosen[turn % count];
        for (survey, weights) in surveys.iter().zip(&mut weights) {
            weights
                .iter_mut()
                .zip(survey.combined(*end, &listing.views))
                .for_each(|(w, f)| *w /= f);
        }
        let work = |views: &[usize]| {
            let size = |(survey, weights): (&Survey, &Vec<f32>)| {
                f64::from(
                    survey.combined(*end, views).zip(weights).map(|(f, w)| f * w).sum::<f32>(),
                )
            };
            balanced(&Vec::from_iter(surveys.iter().zip(&weights).map(size))).1
        };
        let heuristics = boards[*end].catalogue().heuristics.iter();
        let works = heuristics.map(|other| (other, work(&other.views)));
        *listing = works.min_by(|a, b| a.1.total_cmp(&b.1)).expect("it has a heuristic").0;
        for (survey, weights) in surveys.iter().zip(&mut weights) {
            weights
                .iter_mut()
                .zip(survey.combined(*end, &listing.views))
                .for_each(|(w, f)| *w *= f);
        }
    }
    match strategy {
        Strategy::Forward(_) => Strategy::Forward(chosen[0].1.id),
        Strategy::Backward(_) => Strategy::Backward(chosen[0].1.id),
        Strategy::TwoWay { split_offset, .. } => {
            let sizes = Vec::from_iter(weights.iter().map(|it| f64::from(it.iter().sum::<f32>())));
            let split_offset = split_offset.saturating_add(balanced(&sizes).0);
            Strategy::TwoWay { forward: chosen[0].1.id, backward: chosen[1].1.id, split_offset }
        }
    }
}

/// By how much to raise the split offset for the trees' sum to be least, and that sum. Each step
/// enlarges the forward tree and shrinks the backward one.
pub(super) fn balanced(sizes: &[f64]) -> (i8, f64) {
    let &[forward, backward] = sizes else { return (0, sizes[0]) };
    let steps = ((backward / forward).log(PRIORITY_GROWTH) / 2.0).round();
    let growth = PRIORITY_GROWTH.powf(steps);
    (steps as i8, forward * growth + backward / growth)
}
