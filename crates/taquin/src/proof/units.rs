//! Cuts a leg into units of work.
//!
//! A unit is all the paths that start with certain moves. Those moves, the board, the bound and
//! the leg describe it fully: it needs nothing from any other unit.

use super::{nodes::Node, walker::Walker};
use crate::{Move, search::SearchContext};

pub(super) struct Unit {
    pub prefix: Vec<Move>,
    pub node: Node,
}

/// The units whose prefixes have one length, made one at a time in alphabetical order.
pub(super) struct Units {
    length: usize,
    pending: Vec<Unit>,
}

impl Units {
    pub fn new(root: &Node, length: usize) -> Units {
        Units { length, pending: vec![Unit { prefix: Vec::new(), node: root.clone() }] }
    }

    /// The shortest prefixes that give `wanted` units, and how many units they give. After a limit
    /// they are still all the units, but fewer and miscounted.
    pub fn at_least(wanted: usize, walker: &mut Walker, context: &SearchContext) -> (Units, usize) {
        let (root, mut length, mut count) = (&walker.leg().root, 0, 1);
        while (1..wanted).contains(&count) && length < root.budget() {
            // No level has more than three times the nodes of the one before.
            length = root.budget().min(length + 1 + (wanted / count).ilog(3) as usize);
            let mut units = Units::new(root, length);
            count = std::iter::from_fn(|| units.next(walker))
                .take_while(|_| !context.must_stop())
                .count();
        }
        (Units::new(root, length), count)
    }

    pub fn next(&mut self, walker: &mut Walker) -> Option<Unit> {
        loop {
            let unit = self.pending.pop()?;
            if unit.prefix.len() == self.length || walker.leg().has_arrived(&unit.node) {
                return Some(unit);
            }
            self.pending.extend(walker.children(&unit.node, &Move::ALL).rev().map(|node| Unit {
                prefix: unit.prefix.iter().copied().chain(node.trail()).collect(),
                node,
            }));
        }
    }
}
