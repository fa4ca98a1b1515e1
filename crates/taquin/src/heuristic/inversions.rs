//! A bound from the pairs of tiles that are out of order, which is strong on the deepest boards.
//!
//! In reading order, only a vertical move changes the order of the tiles: it takes one past a row's
//! worth of others, less one. In the order of the columns, the same holds for a horizontal move.

use super::conflicts::{Line, line_conflicts};
use crate::puzzle::Position;

/// No solution is shorter. It is at least the linear conflicts' estimate.
pub(crate) fn by_axes(position: &Position) -> usize {
    moves_along(position, true) + moves_along(position, false)
}

/// No solution makes fewer vertical moves, or fewer horizontal ones.
fn moves_along(position: &Position, is_vertical: bool) -> usize {
    let size = position.size;
    let length = if is_vertical { size.width() } else { size.height() };
    // A cell's place in the order that only these moves change.
    let rank = |cell: usize| {
        let (row, column) = size.row_column(cell);
        if is_vertical { cell } else { column * length + row }
    };
    let mut ranks = vec![None; size.cells()];
    let mut steps = 0;
    for (cell, &home) in position.homes.iter().enumerate().filter(|it| it.0 != position.blank) {
        steps += (rank(cell) / length).abs_diff(rank(home.into()) / length);
        ranks[rank(cell)] = Some(rank(home.into()));
    }
    let lines = Line::all(size).filter(|line| matches!(line, Line::Row(_)) == is_vertical);
    let conflicts: usize = lines.map(|line| line_conflicts(position, line)).sum();
    let inversions = count_inversions(ranks.into_iter().flatten(), size.cells());
    let least = (steps + 2 * conflicts).max(inversions.div_ceil(length - 1));
    // Each move changes the tiles' steps by one.
    least + (least + steps) % 2
}

/// With a Fenwick tree of the values so far, all of which are below `limit`.
fn count_inversions(values: impl Iterator<Item = usize>, limit: usize) -> usize {
    let mut tree = vec![0; limit + 1];
    let mut inversions = 0;
    for value in values {
        let mut node = limit - value - 1;
        while node > 0 {
            inversions += tree[node];
            node &= node - 1;
        }
        node = limit - value;
        while node <= limit {
            tree[node] += 1;
            node += 1 << node.trailing_zeros();
        }
    }
    inversions
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};

    use super::*;
    use crate::{Size, heuristic::linear_conflict};

    #[test]
    fn it_lies_between_linear_conflicts_and_the_distance() {
        let mut gains = 0;
        for (width, height, home) in [(3, 3, 0), (3, 3, 4), (4, 2, 1), (2, 4, 0), (2, 2, 0)] {
            let size = Size::new(width, height).unwrap();
            let homes = Vec::from_iter(0..size.cells() as u16);
            let mut seen = HashSet::from([homes.clone()]);
            let goal = Position { size, homes, blank: home, blank_home: home };
            let mut queue = VecDeque::from([(0, goal)]);
            while let Some((distance, position)) = queue.pop_front() {
                let (bound, least) = (by_axes(&position), linear_conflict(&position));
                assert!((least..=distance).contains(&bound));
                gains += usize::from(bound > least);
                for (step, _) in size.neighbours(position.blank) {
                    let mut next = position.clone();
                    next.slide(step);
                    queue.extend(seen.insert(next.homes.clone()).then_some((distance + 1, next)));
                }
            }
        }
        assert!(gains > 0);
    }

    #[test]
    fn the_half_turned_5x5_board_needs_140_moves() {
        let (size, homes) = (Size::new(5, 5).unwrap(), (0..25).rev().collect());
        assert_eq!(by_axes(&Position { size, homes, blank: 24, blank_home: 0 }), 140);
    }
}
