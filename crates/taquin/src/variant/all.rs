//! Lists every shortest solution, by asking at each step whether it still leads to one.

use crate::{Board, Metric, Move, search::Outcome};

/// Calls `each` with the solutions as long as `known`, a shortest one, in alphabetical order.
/// `within(board, bound)` looks for the rest of one. Returns whether all were listed.
pub(crate) fn list_shortest(
    start: &Board,
    mut known: Vec<Move>,
    metric: Metric,
    within: &dyn Fn(&Board, usize) -> Outcome,
    each: &mut dyn FnMut(&[Move]) -> bool,
) -> bool {
    let shortest = metric.length(&known);
    let mut pending = vec![(start.clone(), Vec::new())];
    while let Some((board, path)) = pending.pop() {
        let made = metric.length(&path);
        // Whether a shortest solution has a move that ends here.
        let is_on_the_way = (known.starts_with(&path)
            && made + metric.length(&known[path.len()..]) == shortest)
            || match within(&board, shortest - made) {
                Outcome::Found(rest) => {
                    known = [&path[..], &rest].concat();
                    true
                }
                Outcome::Refuted => false,
                Outcome::Stopped => return false,
            };
        if is_on_the_way && made == shortest && !each(&path) {
            return false;
        }
        for step in Move::ALL.into_iter().rev() {
            let longer = [&path[..], &[step]].concat();
            let is_same_move = metric.length(&longer) == made;
            let is_new_move = is_on_the_way && made < shortest;
            let mut next = board.clone();
            if (is_same_move || is_new_move)
                && path.last() != Some(&step.opposite())
                && next.slide(step).is_some()
            {
                pending.push((next, longer));
            }
        }
    }
    true
}
