//! Picks the route that suits one board, by surveying each.
//!
//! The tree's size differs tenfold between directions and partitions, and differently on every
//! board.

use super::{Batched, Route, leg::Leg, survey};
use crate::{platform::threads, search::SearchContext};

/// An iteration of fewer nodes does not repay a trial.
pub(crate) const WORTH_A_TRIAL: u64 = 5_000_000;
/// A survey's width is the root of the iteration's nodes over this, up to the widest. That weighs
/// its cost against that of a wrong choice.
const NARROWING: u64 = 10;
const WIDEST: u64 = 30_000;
/// What a node costs on a two-way route, where it has twice the views.
const TWO_WAY_PRICE: f64 = 1.55;
/// How many times as large a leg gets when its limit on the toll rises by two.
const TOLL_GROWTH: f64 = 4.5;

/// The quickest route for an iteration, and its work in nodes of a one-way route.
pub(super) fn best_route(
    search: &Batched,
    bound: usize,
    expected: u64,
    threads: usize,
    context: &SearchContext,
) -> (Route, f64) {
    let ends = &search.ends;
    let width = (expected.isqrt() / NARROWING).min(WIDEST) as usize;
    let sizes = |legs: &[Leg]| {
        threads::map(threads, legs, |leg| survey::size(&mut search.walker(leg), width, context))
    };
    let entrants: Vec<_> = [&ends.forward, &ends.backward]
        .into_iter()
        .flat_map(|end| end.gauges.iter().map(move |gauge| (end, gauge)))
        .collect();
    let legs: Vec<_> = entrants.iter().map(|(end, gauge)| Leg::new(end, gauge, bound)).collect();
    let mut ranking: Vec<_> = entrants.into_iter().zip(sizes(&legs)).collect();
    ranking.sort_by(|a, b| a.1.total_cmp(&b.1));
    let ((end, gauge), least) = ranking[0];
    let best_from = |is_goal| ranking.iter().find(|((end, _), _)| end.is_goal == is_goal);
    let [Some(&((_, forward), there)), Some(&((_, backward), back))] = [false, true].map(best_from)
    else {
        return (Route::one_way(end, gauge), least);
    };

    // Two legs are smallest together when they are alike. A step of lean enlarges the forward one
    // and shrinks the other, and with none the forward limit is already two above the other.
    let steps = |there: f64, back: f64| (back / there).log(TOLL_GROWTH) / 2.0;
    let two_way =
        |lean: f64| Route::TwoWay { forward: forward.id, backward: backward.id, lean: lean as i8 };
    let guess = (steps(there, back) - 0.5).round();
    let legs = sizes(&ends.legs(two_way(guess), bound));
    let more = steps(legs[0], legs[1]).round();
    let both =
        TWO_WAY_PRICE * (legs[0] * TOLL_GROWTH.powf(more) + legs[1] / TOLL_GROWTH.powf(more));
    if both < least { (two_way(guess + more), both) } else { (Route::one_way(end, gauge), least) }
}
