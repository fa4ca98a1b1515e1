//! Greedy best-first search: always expand the board that looks nearest to the goal.
//!
//! It ignores the moves already made, so it arrives quickly but by a long way round.

use super::{Found, Puzzle, Run, Tracer};
use crate::classic::{
    Discard,
    machinery::{Frontier, Visited},
};

pub(super) fn search<P: Puzzle, T: Tracer>(run: &mut Run<P, T>) -> Found {
    let mut frontier = Frontier::new();
    let mut visited = Visited::new(&run.puzzle);
    let root = run.root();
    visited.add(&run.puzzle, &root);
    frontier.push(root.h.into(), 0, root);

    while let Some((_, node)) = frontier.pop() {
        if run.is_goal(&node) {
            return Ok(visited.path_to(&run.puzzle, &node));
        }
        run.enter_level(node.g.into());
        for step in run.expand(&node)? {
            let child = run.generate(&node, step);
            if visited.add(&run.puzzle, &child) {
                frontier.push(child.h.into(), 0, child);
            } else {
                run.discard(&child, Discard::Duplicate);
            }
        }
        run.hold(visited.len(), visited.bytes() + run.bytes_of(frontier.len()))?;
    }
    unreachable!("the board is solvable")
}
