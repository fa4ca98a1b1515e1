//! One search tree: its root, and what prunes it.

use super::nodes::Node;
use crate::{
    Move,
    rules::reversed,
    tables::{OrientedPartition, PatternHeuristic},
};

/// An end to start from, and the gauges of the way to the other.
pub(super) struct End {
    pub blank: usize,
    pub is_goal: bool,
    pub gauges: Vec<PatternHeuristic>,
}

impl End {
    pub fn gauge(&self, id: u64) -> Option<&PatternHeuristic> {
        self.gauges.iter().find(|gauge| gauge.id == id)
    }
}

pub(super) struct Leg<'a> {
    pub root: Node,
    /// The views of the way ahead, and then any of the way back to the root.
    pub views: Vec<&'a OrientedPartition>,
    pub views_ahead: usize,
    /// On a two-way route: the limit on the [toll](super::route), less twice the bound.
    pub toll_margin: Option<i32>,
    from_goal: bool,
}

impl<'a> Leg<'a> {
    pub fn new(end: &End, ahead: &'a PatternHeuristic, bound: usize) -> Self {
        let mut root = Node::new(end.blank, bound);
        for view in &ahead.views {
            root.add_view(view.groups.iter().map(|it| [it.occupied, it.order, it.distance]));
        }
        let views: Vec<_> = ahead.views.iter().collect();
        Leg { root, views_ahead: views.len(), views, toll_margin: None, from_goal: end.is_goal }
    }

    /// Keeps only the paths that reach midway with a toll of at most `limit`.
    pub fn with_toll(mut self, behind: &'a PatternHeuristic, limit: i32) -> Self {
        for view in &behind.views {
            self.root.add_view(view.groups.iter().map(|group| [group.homes, 0, 0]));
            self.views.push(view);
        }
        Leg { toll_margin: Some(limit - 2 * self.root.budget() as i32), ..self }
    }

    /// Whether a node is the other end.
    pub fn has_arrived(&self, node: &Node) -> bool {
        node.distances().take(self.views[0].groups.len()).all(|distance| distance == 0)
    }

    /// How many moves a node may still waste. It is negative for one that breaks the toll's limit.
    pub fn slack(&self, node: &Node) -> i32 {
        let (mut distances, mut greatest) = (node.distances(), [0; 2]);
        for (number, view) in self.views.iter().enumerate() {
            let greatest = &mut greatest[usize::from(number >= self.views_ahead)];
            *greatest = distances.by_ref().take(view.groups.len()).sum::<u32>().max(*greatest);
        }
        let ([ahead, behind], budget) = (greatest.map(u32::cast_signed), node.budget() as i32);
        let margin = self.toll_margin.filter(|_| !node.is_past_midway());
        margin.map_or(budget, |margin| budget.min(2 * budget + behind + margin)) - ahead
    }

    /// Turns a path from the root to the other end into moves from the board to the goal.
    pub fn solution(&self, path: Vec<Move>) -> Vec<Move> {
        if self.from_goal { reversed(&path) } else { path }
    }
}
