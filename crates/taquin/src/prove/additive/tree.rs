//! One search tree: its root, and the limits that prune it.

use crate::{
    puzzle::Position,
    tables::additive::{AdditiveTables, GroupState, PatternHeuristic},
};

/// All that decides which paths a depth-first search follows.
pub(super) struct AdditiveTree<'a> {
    /// Its place among its iteration's trees.
    pub number: usize,
    pub tables: &'a AdditiveTables,
    pub root: &'a Position,
    /// Whether the root is the user's goal, so that paths lead back to the user's board.
    pub is_backward: bool,
    /// The most moves that a path may have.
    pub bound: usize,
    /// Estimates the distance to the other end.
    pub ahead: PatternHeuristic,
    /// Set for each tree of a two-way search.
    pub priority_limit: Option<PriorityLimit>,
}

/// Keeps only the paths that reach midway with a [priority](crate::prove::strategy::Strategy::TwoWay) of at
/// most `limit`.
pub(super) struct PriorityLimit {
    /// Estimates the distance back to the root.
    pub behind: PatternHeuristic,
    pub limit: i32,
}

impl AdditiveTree<'_> {
    /// The views behind, as they see the root.
    pub fn views_behind(&self) -> impl Iterator<Item = Vec<GroupState>> {
        let views = self.priority_limit.iter().flat_map(|limit| &limit.behind.views);
        views.map(|groups| groups.iter().map(|group| group.solved()).collect())
    }

    /// A node with `budget` moves left keeps the limit on its priority while its estimate ahead is
    /// at most `2 × budget + behind + margin`. This is that margin, in a two-way search.
    pub fn priority_margin(&self) -> Option<i32> {
        Some(self.priority_limit.as_ref()?.limit - 2 * self.bound as i32)
    }
}
