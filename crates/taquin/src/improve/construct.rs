//! The constructive solver: it finishes the last row or column, whichever is shorter, tile by
//! tile, until a 2x2 corner is left.

use std::time::Duration;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{
    corner::Cornered,
    crop::Crop,
    region::{Point, Region, STEPS, distance},
};
use crate::{Move, puzzle::Position};

/// A solution, in time proportional to its length. It ignores the limits.
pub(crate) fn construct(start: &Position) -> Vec<Move> {
    if start.is_solved() {
        return Vec::new();
    }
    let crop = Crop::new(start);
    let cornered = Cornered::new(&crop.position);
    let mut region = Region::new(&cornered.position);
    region.stand_upright();
    region.finish();
    crop.complete(cornered.complete(region.moves))
}

/// A generous time for [`construct`] on a board of this Manhattan distance.
pub(super) fn construction_time(manhattan: usize) -> Duration {
    Duration::from_nanos(150 * manhattan as u64)
}

impl Region {
    /// Takes every tile home.
    pub fn finish(&mut self) {
        while self.height > 2 {
            self.place_next();
        }
        // In a 2x2 corner, two tiles at home leave the third at most one step from its own.
        self.arrange([(0, 1), (1, 1)], |_| true);
        if self.blank != (0, 0) {
            self.step_to((0, 0));
        }
    }

    /// Takes home the last row's last open tile. The final two go in together, within a window of
    /// two columns and three rows, and finish the row.
    pub fn place_next(&mut self) {
        let column = self.open.end - 1;
        let row = self.height - 1;
        if column >= 2 {
            self.bring(self.find((column, row)), (column, row), |_| false);
            self.open.end = column;
            return;
        }
        let in_window = |(x, y): Point| x < 2 && y >= row - 2;
        let pair = [(0, row), (1, row)];
        if pair.iter().any(|&home| self.find(home) != home) {
            self.open.start = 0;
            self.bring(self.find(pair[1]), pair[0], |_| false);
            self.open.start = 1;
            self.bring(self.find(pair[0]), (0, row - 1), in_window);
            let other = self.find(pair[0]);
            if !in_window(self.blank) {
                self.walk((i32::from(other != (1, row - 2)), row - 2), other);
            }
            self.open.start = 0;
            self.arrange(pair, in_window);
        }
        self.drop_last_row();
    }

    /// Takes the tile at `tile` to `target`, or until it is `near`. It zigzags where it can, which
    /// costs three moves a step, where going straight costs five.
    pub fn bring(&mut self, mut tile: Point, target: Point, near: impl Fn(Point) -> bool) {
        while tile != target && !near(tile) {
            let (dx, dy) = (target.0 - tile.0, target.1 - tile.1);
            let choices =
                [((tile.0 + dx.signum(), tile.1), dx), ((tile.0, tile.1 + dy.signum()), dy)];
            let (next, _) = (choices.into_iter())
                .filter(|&(next, left)| left != 0 && self.is_open(next))
                .min_by_key(|&(next, left)| {
                    let in_line = (next.0 - tile.0) * (self.blank.1 - tile.1)
                        == (next.1 - tile.1) * (self.blank.0 - tile.0);
                    let behind = in_line && distance(self.blank, tile) < distance(self.blank, next);
                    (distance(self.blank, next) + 2 * i32::from(behind), -left.abs())
                })
                .expect("the finished cells never bar both ways");
            self.walk(next, tile);
            self.step_to(tile);
            tile = next;
        }
    }

    /// Takes the blank to `target`, a neighbour of `tile` or near it, without moving that tile.
    pub fn walk(&mut self, target: Point, tile: Point) {
        while self.blank != target {
            let (x, y) = self.blank;
            let (dx, dy) = (target.0 - x, target.1 - y);
            let (across, along) = ((x + dx.signum(), y), (x, y + dy.signum()));
            let choices = if dx.abs() > dy.abs() { [across, along] } else { [along, across] };
            let free = |&next: &Point| next != self.blank && next != tile && self.is_open(next);
            let Some(next) = choices.into_iter().find(free) else { break };
            self.step_to(next);
        }
        let mut length = distance(self.blank, target);
        while !self.walk_back(target, tile, length) {
            length += 2;
        }
    }

    /// Looks backwards from `end` for a way of `length` steps from the blank, and takes it.
    fn walk_back(&mut self, end: Point, tile: Point, length: i32) -> bool {
        if length == 0 {
            return true;
        }
        let found = STEPS.into_iter().any(|(dx, dy)| {
            let before = (end.0 + dx, end.1 + dy);
            distance(self.blank, before) < length
                && before != tile
                && self.is_open(before)
                && self.walk_back(before, tile, length - 1)
        });
        if found {
            self.step_to(end);
        }
        found
    }

    /// Takes two tiles home by breadth-first search, with the blank kept `within` a few cells.
    fn arrange(&mut self, pair: [Point; 2], within: impl Fn(Point) -> bool) {
        let start = (self.blank, pair.map(|home| self.find(home)));
        let mut parents = FxHashMap::default();
        let mut queue = VecDeque::from([start]);
        let mut state = loop {
            let state @ (blank, tiles) = queue.pop_front().expect("the window is large enough");
            if tiles == pair {
                break state;
            }
            for next in STEPS.map(|(dx, dy)| (blank.0 + dx, blank.1 + dy)) {
                let child = (next, tiles.map(|tile| if tile == next { blank } else { tile }));
                if self.is_open(next) && within(next) && !parents.contains_key(&child) {
                    parents.insert(child, state);
                    queue.push_back(child);
                }
            }
        };
        let mut way = Vec::new();
        while state != start {
            way.push(state.0);
            state = parents[&state];
        }
        way.into_iter().rev().for_each(|next| self.step_to(next));
    }
}
