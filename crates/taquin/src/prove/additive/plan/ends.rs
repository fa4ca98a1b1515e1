//! The two ends of a search, and the trees that each strategy grows from them.

use std::sync::Arc;

use crate::{
    prove::{
        additive::tree::{AdditiveTree, PriorityLimit},
        strategy::Strategy,
    },
    puzzle::Position,
    tables::additive::{AdditiveTables, MeasuredBoard},
};

/// The board and the goal, each as the root of a search for the other.
pub(in crate::prove) struct Ends {
    pub forward: MeasuredBoard,
    /// It has no heuristics if no table serves the cell in which the board has its blank.
    pub backward: MeasuredBoard,
}

impl Ends {
    pub fn new(tables: Arc<AdditiveTables>, start: &Position) -> Ends {
        let forward = MeasuredBoard::new(tables.clone(), start.clone());
        Ends { forward, backward: MeasuredBoard::new(tables, start.reversed()) }
    }

    /// The root of a forward tree, or that of a backward one.
    pub fn end(&self, is_backward: bool) -> &MeasuredBoard {
        if is_backward { &self.backward } else { &self.forward }
    }

    /// A strategy of each kind that the tables allow, with the heuristics that estimate highest.
    pub fn strategies(&self) -> Vec<Strategy> {
        let (forward, _) = self.forward.best_family().expect("the tables serve the goal");
        let others = self.backward.best_family().into_iter().flat_map(|(backward, _)| {
            [Strategy::Backward(backward), Strategy::TwoWay { forward, backward, split_offset: 0 }]
        });
        [Strategy::Forward(forward)].into_iter().chain(others).collect()
    }

    /// The one-way strategy with the greater estimate of the distance, and that estimate.
    pub fn best_estimate(&self) -> (Strategy, usize) {
        let (forward, estimate) = self.forward.best_family().expect("the tables serve the goal");
        match self.backward.best_family() {
            Some((backward, greater)) if greater > estimate => {
                (Strategy::Backward(backward), greater)
            }
            _ => (Strategy::Forward(forward), estimate),
        }
    }

    /// The trees that together hold a shortest solution, if one is within `bound`. `None` if the
    /// tables lack one of the strategy's heuristics.
    pub fn trees(&self, strategy: Strategy, bound: usize) -> Option<Vec<AdditiveTree<'_>>> {
        let tree = |is_backward, id| {
            let end = self.end(is_backward);
            Some(AdditiveTree {
                number: 0,
                tables: &end.tables,
                root: &end.position,
                is_backward,
                bound,
                ahead: end.heuristic(id)?,
                priority_limit: None,
            })
        };
        Some(match strategy {
            Strategy::Forward(id) => vec![tree(false, id)?],
            Strategy::Backward(id) => vec![tree(true, id)?],
            Strategy::TwoWay { forward, backward, split_offset } => {
                let mut forward = tree(false, forward)?;
                let mut backward = AdditiveTree { number: 1, ..tree(true, backward)? };
                let limit = bound as i32 + 2 * i32::from(split_offset);
                forward.priority_limit =
                    Some(PriorityLimit { behind: backward.ahead.clone(), limit });
                let limit = 2 * bound as i32 - 2 - limit;
                backward.priority_limit =
                    Some(PriorityLimit { behind: forward.ahead.clone(), limit });
                vec![forward, backward]
            }
        })
    }
}
