//! Iterative deepening: depth-first search to depth 1, then afresh to depth 2, and so on.
//!
//! It finds a shortest path, as breadth-first search does, while storing only the path it is on.
//! Starting afresh costs little, because the last iteration outweighs all the others together.
//! Having no memory, though, it explores a board again for each path that leads there.

use super::{Found, Puzzle, Run, Tracer};
use crate::{
    Move,
    classic::{Discard, Limit, machinery::Node},
};

pub(super) fn search<P: Puzzle, T: Tracer>(run: &mut Run<P, T>) -> Found {
    let mut path = Vec::new();
    for depth in 1.. {
        run.enter_level(depth.into());
        run.prove(depth.into());
        let root = run.root();
        if descend(run, &root, depth, &mut path)? {
            break;
        }
    }
    Ok(path)
}

/// Whether the goal lies below `node`, no deeper than `depth`. If so, `path` leads to it.
fn descend<P: Puzzle, T: Tracer>(
    run: &mut Run<P, T>,
    node: &Node<P, T>,
    depth: u32,
    path: &mut Vec<Move>,
) -> Result<bool, Limit> {
    run.hold(path.len() + 1, run.bytes_of(path.len() + 1))?;
    if run.is_goal(node) {
        return Ok(true);
    }
    if node.g == depth {
        run.discard(node, Discard::OverBound);
        return Ok(false);
    }
    for step in run.expand(node)? {
        let child = run.generate(node, step);
        path.push(step);
        if descend(run, &child, depth, path)? {
            return Ok(true);
        }
        path.pop();
    }
    Ok(false)
}
