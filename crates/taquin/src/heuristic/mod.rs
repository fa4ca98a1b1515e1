//! Estimates of the distance to the goal that need no tables.

mod conflicts;
mod inversions;
mod travel;
mod ways_home;

pub(crate) use conflicts::{Line, line_conflicts, linear_conflict, manhattan};
pub(crate) use inversions::by_axes;
pub(crate) use travel::TravelBound;

use crate::puzzle::{Classes, Metric, Problem};

/// No solution is shorter. It is 0 only for a solved board.
pub(crate) fn lower_bound(problem: &Problem) -> usize {
    let Problem { rules, start } = problem;
    if rules.is_ordinary() {
        return by_axes(start);
    }
    let classes = Classes::new(rules);
    let moves = TravelBound::new(&classes, rules.metric).estimate(&classes.state(start)).bound;
    let is_plain = rules.has_ordinary_moves() || rules.metric == Metric::MultiTile;
    let ways_home = if is_plain { 0 } else { ways_home::total(problem, &classes) };
    problem.round_up(ways_home.max(moves.saturating_mul(rules.least_cost())))
}
