//! Uniform-cost search: always expand the node with the least `g`. It is A* with `h = 0`.
//!
//! Every move costs 1, so it goes depth by depth like breadth-first search. But it tests for the
//! goal on choosing a node, not on generating it, and so expands up to one depth more.

use super::{Found, Puzzle, Run, Tracer, astar};

/// A blind search's `h` is 0 already.
pub(super) fn search<P: Puzzle, T: Tracer>(run: &mut Run<P, T>) -> Found {
    astar::search(run)
}
