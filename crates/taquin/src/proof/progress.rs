//! Records how far a proof has come, so that it can be shown and resumed.

use std::collections::BTreeSet;

use super::{plan::Strategy, units::WorkUnit};
use crate::Move;

/// How far a proof has come beyond its lower bound.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProofProgress {
    /// A guess at the number of nodes in the iteration at the lower bound.
    pub expected_nodes: u64,
    /// How far that iteration, or the one after it, has come.
    pub cursor: Option<IterationCursor>,
}

/// How far an iteration has come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct IterationCursor {
    pub bound: usize,
    pub strategy: Strategy,
    /// Which of the strategy's trees is being searched. The earlier ones are refuted.
    pub tree: usize,
    /// That tree's paths which come alphabetically before these moves are refuted.
    pub refuted_before: Vec<Move>,
}

impl IterationCursor {
    /// The cursor of an iteration that has not begun.
    pub fn start(bound: usize, strategy: Strategy) -> IterationCursor {
        IterationCursor { bound, strategy, tree: 0, refuted_before: Vec::new() }
    }
}

/// The state of one tree's units, which start in alphabetical order and end in any order.
#[derive(Default)]
pub(super) struct TreeProgress {
    running: BTreeSet<WorkUnit>,
    /// The units that were refuted before the proof was resumed.
    pub skipped: usize,
    pub refuted: usize,
}

impl TreeProgress {
    pub fn start(&mut self, unit: &WorkUnit) {
        self.running.insert(unit.clone());
    }

    /// Records that a unit holds no solution. Returns moves before which every path is refuted.
    pub fn refute(&mut self, unit: &WorkUnit) -> Vec<Move> {
        self.running.remove(unit);
        self.refuted += 1;
        self.running.first().map_or(unit, |first| first.min(unit)).prefix.clone()
    }
}
