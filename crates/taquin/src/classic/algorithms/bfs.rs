//! Breadth-first search: every board one move away, then every board two moves away, and so on.
//!
//! The first path to the goal is therefore a shortest one. The price is memory, since each depth
//! holds about twice as many boards as the one before and all of them are kept.

use std::collections::VecDeque;

use super::{Found, Puzzle, Run, Tracer};
use crate::classic::{Discard, machinery::Visited};

pub(super) fn search<P: Puzzle, T: Tracer>(run: &mut Run<P, T>) -> Found {
    let root = run.root();
    let mut visited = Visited::new(&run.puzzle);
    visited.add(&run.puzzle, &root);
    let mut queue = VecDeque::from([root]);

    while let Some(node) = queue.pop_front() {
        run.enter_level(node.g.into());
        // Every board as near as this one has been generated, and none was the goal.
        run.prove(u64::from(node.g) + 1);
        for step in run.expand(&node)? {
            let child = run.generate(&node, step);
            if !visited.add(&run.puzzle, &child) {
                run.discard(&child, Discard::Duplicate);
            } else if run.is_goal(&child) {
                return Ok(visited.path_to(&run.puzzle, &child));
            } else {
                queue.push_back(child);
            }
        }
        run.hold(visited.len(), visited.bytes() + run.bytes_of(queue.len()))?;
    }
    unreachable!("the board is solvable")
}
