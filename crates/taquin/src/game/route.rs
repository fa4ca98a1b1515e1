use std::collections::VecDeque;

use crate::{Move, Solution};

/// What is known of the number of moves between a board and the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distance {
    /// The length of the shortest solution known.
    pub moves: usize,
    /// Whether no solution is shorter.
    pub exact: bool,
}

impl Distance {
    pub(super) fn is_no_better_than(self, other: Distance) -> bool {
        !self.exact && self.moves >= other.moves
    }
}

/// A way to the goal that stays valid whatever the player does.
///
/// Following it always shortens it, and only a shorter one replaces it. That is why hints cannot
/// go in circles, even where each search finds another solution and none is the shortest.
#[derive(Clone, Debug)]
pub(super) struct Route {
    moves: VecDeque<Move>,
    lower_bound: usize,
    /// Whether the player has left it since the last search.
    strayed: bool,
}

impl Route {
    pub fn new(solution: &Solution) -> Route {
        let moves = solution.moves().iter().copied().collect();
        Route { moves, lower_bound: solution.lower_bound(), strayed: false }
    }

    /// The route of a solved board.
    pub fn arrived() -> Route {
        Route { moves: VecDeque::new(), lower_bound: 0, strayed: false }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().copied()
    }

    pub fn distance(&self) -> Distance {
        Distance { moves: self.moves.len(), exact: self.moves.len() == self.lower_bound }
    }

    pub fn needs_search(&self) -> bool {
        self.strayed && !self.distance().exact
    }

    /// Takes account of a move. One that leaves the route is to be taken back first.
    pub fn advance(&mut self, step: Move) {
        if self.moves.front() == Some(&step) {
            self.moves.pop_front();
        } else {
            self.moves.push_front(step.opposite());
            self.strayed = true;
        }
        self.lower_bound = self.lower_bound.saturating_sub(1);
    }

    /// Keeps the best of this route and a newer one from the same board.
    pub fn merge(&mut self, newer: Route) {
        self.lower_bound = self.lower_bound.max(newer.lower_bound);
        self.strayed &= newer.strayed;
        if newer.moves.len() < self.moves.len() {
            self.moves = newer.moves;
        }
    }
}
