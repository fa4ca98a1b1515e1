//! One pass over a board that is only partly disturbed: a single beam, whose work for each node
//! does not depend on the board's size.

mod alike;
mod grid;
mod route;
pub mod search;
pub mod weights;

use alike::Alike;
use search::{SOLVED, Search};

use super::{beam::mix, construct, crop::misplaced, widths::BeamWidths};
use crate::{
    Move,
    heuristic::manhattan,
    puzzle::{Position, join, reversed},
};

/// A narrower beam may die out, all its children being boards that it has seen.
pub(super) const MIN_WIDTH: usize = 16;
/// The children of a node, on average.
const BRANCHING: f64 = 2.8;
/// A beam is stuck when its best score has not fallen for this many layers.
const PATIENCE: usize = 120;
/// Until then its width doubles after every so many of them, to find a way out.
const DOUBLING: usize = 40;
/// A pass gives up when this many beams in a row remove no more than so much Manhattan distance.
const MOST_FAILURES: usize = 12;
const HEADWAY: usize = 10;
/// While this much distance is left, a blank that is stuck finds easier work elsewhere.
const WORTH_LEAVING: usize = 2000;
/// It may do so once for each so much of the board's distance.
const DISTANCE_FOR_A_WALK: usize = 100;

/// The nodes that a pass needs for each unit of its width.
pub(super) fn nodes_needed(manhattan: usize) -> f64 {
    BRANCHING * (1.6 * manhattan as f64 + 20.0)
}

/// A solution, unless the beam dies out within `max_length` moves. If the limits come first, the
/// constructive solver does the rest. Each `variant` breaks ties anew.
///
/// What stops a beam is usually a knot of tiles that is easier from the other side. So where one is
/// stuck, the rest is solved from its other end, and with a wider beam if that is stuck too.
pub(super) fn solve(
    start: &Position,
    max_length: usize,
    variant: usize,
    budget: &mut BeamWidths,
) -> Option<Vec<Move>> {
    // From the start, and from the goal.
    let mut legs = [Vec::new(), Vec::new()];
    let mut rest = start.clone();
    let (mut side, mut failures, mut nearest) = (0, 0, manhattan(start));
    let mut walks = 1 + nearest / DISTANCE_FOR_A_WALK;
    while !rest.is_solved() && failures < MOST_FAILURES && walks > 0 && !budget.context.must_stop()
    {
        let moves_left = max_length.checked_sub(legs[0].len() + legs[1].len())?;
        let first_width = MIN_WIDTH << (failures / 2);
        let search = Search::new(&rest, &weights::TRAINED, moves_left);
        let (moves, gain) = descend(search, variant + failures, first_width, budget)?;
        if gain > 0 {
            moves.iter().for_each(|&step| rest.slide(step));
            join(&mut legs[side], moves);
        }
        // Scores from the two ends do not agree, so each could seem to gain for ever.
        let distance = manhattan(&rest);
        failures = if distance + HEADWAY < nearest { 0 } else { failures + 1 };
        nearest = nearest.min(distance);
        if failures > 0 && distance > WORTH_LEAVING {
            let moves = walk_elsewhere(&mut rest, legs[side].len());
            join(&mut legs[side], moves);
            (failures, nearest, walks) = (0, manhattan(&rest), walks - 1);
        }
        (rest, side) = (rest.reversed(), 1 - side);
    }
    join(&mut legs[side], construct(&rest));
    let [mut moves, from_goal] = legs;
    join(&mut moves, reversed(&from_goal));
    Some(moves)
}

/// Moves towards any board whose cells hold the `wanted` classes, as `start`'s goal does, until a
/// beam is stuck.
pub(super) fn approach_alike(
    start: &Position,
    wanted: impl IntoIterator<Item = Option<u16>>,
    variant: usize,
    budget: &mut BeamWidths,
) -> Option<Vec<Move>> {
    let mut search = Search::new(start, &weights::TRAINED, usize::MAX);
    search.alike = Some(Alike::new(&search.grid, wanted));
    let (moves, gain) = descend(search, variant, MIN_WIDTH, budget)?;
    (gain > 0).then_some(moves)
}

/// Takes the blank to a misplaced tile, which `seed` picks.
fn walk_elsewhere(position: &mut Position, seed: usize) -> Vec<Move> {
    let cells = Vec::from_iter(misplaced(position));
    let (size, target) = (position.size, cells[mix(seed) as usize % cells.len()]);
    let step = || {
        let nearest = size.neighbours(position.blank).min_by_key(|it| size.distance(it.1, target));
        let (step, _) = nearest.filter(|_| position.blank != target)?;
        position.slide(step);
        Some(step)
    };
    std::iter::from_fn(step).collect()
}

/// The moves to the best board that a beam reaches before it is stuck or must stop, and by how many
/// moves that board looks nearer. Its first layers are at least `first_width` wide.
fn descend(
    mut search: Search,
    variant: usize,
    first_width: usize,
    budget: &mut BeamWidths,
) -> Option<(Vec<Move>, i32)> {
    let likely_depth = 2 * (search.grid.manhattan + search.route.count) + PATIENCE;
    budget.fit(Search::bytes_per_width(likely_depth));
    let plan = |budget: &BeamWidths, search: &Search| {
        let least = if search.tree.depth() < PATIENCE { first_width } else { MIN_WIDTH };
        // Near the end, the way back over finished cells outweighs the tiles' own ways.
        let distance = 7 * (search.grid.manhattan + search.route.count) / 8;
        budget.width(nodes_needed(distance)).max(least)
    };
    let outcome = search.start(plan(budget, &search), variant);
    budget.check_memory(outcome)?;
    let mut lowest = search.tree.best()?;
    let mut lowest_depth = 1;
    loop {
        budget.count(search.tree.children());
        let best = search.tree.best()?;
        if best.score() < lowest.score() {
            lowest = best;
            lowest_depth = search.tree.depth();
        }
        let stalled = search.tree.depth() - lowest_depth;
        if best.score() == SOLVED || stalled == PATIENCE || budget.context.must_stop() {
            let gain = -(lowest.score() / weights::ONE);
            return Some((search.tree.moves_to_earlier(lowest, lowest_depth), gain));
        }
        let outcome = search.advance(plan(budget, &search) << (stalled / DOUBLING));
        budget.check_memory(outcome)?;
    }
}
