//! The ways to run an iteration: from the board, from the goal, or from both.
//!
//! Every path passes a *midway* board, where the estimates to both ends differ by at most one.
//! Call twice the moves made, plus the estimate ahead, less the estimate behind, a board's *toll*.
//! It never falls along a path, and a board's tolls from the two ends add up to twice the path's
//! length. So if two legs' limits on the toll add up to twice the bound, less the two that parity
//! grants, any path within the bound reaches midway within the limit of one of them. Those two
//! trees are far smaller than the one that the bound alone allows, and nothing needs storing.

use super::leg::{End, Leg};
use crate::{
    rules::Position,
    tables::{PatternHeuristic, TableSet},
};

/// A way to run an iteration. It names gauges by their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Forward(u64),
    Backward(u64),
    /// The forward leg's limit on the toll is the bound plus twice `lean`.
    TwoWay {
        forward: u64,
        backward: u64,
        lean: i8,
    },
}

impl Route {
    pub(super) fn one_way(from: &End, gauge: &PatternHeuristic) -> Route {
        if from.is_goal { Route::Backward(gauge.id) } else { Route::Forward(gauge.id) }
    }
}

/// The two ends of the search.
pub(super) struct Ends {
    pub forward: End,
    /// It has no gauges if no table serves the cell in which the board has its blank.
    pub backward: End,
}

impl Ends {
    pub fn new(tables: &TableSet, start: &Position) -> Ends {
        let end = |position: &Position, is_goal| End {
            blank: position.blank,
            is_goal,
            gauges: PatternHeuristic::all(tables, position),
        };
        Ends { forward: end(start, false), backward: end(&start.reversed(), true) }
    }

    /// The greatest estimate, and the first one-way route that has it.
    pub fn boldest(&self) -> (usize, Route) {
        let routes = [&self.backward, &self.forward].into_iter().flat_map(|end| {
            end.gauges.iter().rev().map(|gauge| (gauge.estimate(), Route::one_way(end, gauge)))
        });
        routes.max_by_key(|&(estimate, _)| estimate).expect("the tables serve the goal")
    }

    pub fn offers(&self, route: Route) -> bool {
        self.try_legs(route, 0).is_some()
    }

    /// The trees that together hold a shortest solution, if one is within `bound`.
    pub fn legs(&self, route: Route, bound: usize) -> Vec<Leg<'_>> {
        self.try_legs(route, bound).expect("the route is on offer")
    }

    fn try_legs(&self, route: Route, bound: usize) -> Option<Vec<Leg<'_>>> {
        let (there, back) = (&self.forward, &self.backward);
        Some(match route {
            Route::Forward(id) => vec![Leg::new(there, there.gauge(id)?, bound)],
            Route::Backward(id) => vec![Leg::new(back, back.gauge(id)?, bound)],
            Route::TwoWay { forward, backward, lean } => {
                let (forward, backward) = (there.gauge(forward)?, back.gauge(backward)?);
                let limit = bound as i32 + 2 * i32::from(lean);
                vec![
                    Leg::new(there, forward, bound).with_toll(backward, limit),
                    Leg::new(back, backward, bound)
                        .with_toll(forward, 2 * bound as i32 - 2 - limit),
                ]
            }
        })
    }
}
