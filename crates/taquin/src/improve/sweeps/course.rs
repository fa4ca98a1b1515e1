//! Sweeps: the blank goes up and down the lanes of the board, and all tiles drift homewards.

use std::ops::Range;

use super::{MIN_KEPT, Pass};
use crate::{
    Size,
    improve::{beam::Beam, region::Point},
    platform::threads,
};

/// The width of a lane.
const LANE: f64 = 8.0;
/// The number of moves that a sweep makes for each cell.
const MOVES_PER_CELL: f64 = 3.0;
/// A thread sweeps at least this many lanes, since no tile can cross the edges of its strip.
const LANES_PER_STRIP: f64 = 5.0;

/// How many threads can share a sweep of a board of this size.
pub fn most_strips(size: Size) -> usize {
    let width = size.width().min(size.height());
    ((width as f64 / LANE / LANES_PER_STRIP) as usize).max(1)
}

/// The course of one sweep, which starts in the corner nearest to the blank.
struct Course {
    width: i32,
    height: i32,
    lanes: i32,
    starts_right: bool,
    starts_below: bool,
}

impl Course {
    /// The steps along one lane.
    fn lane_length(&self) -> i32 {
        self.height - 2
    }

    /// The point that is this many steps along the course.
    fn point(&self, along: i32) -> Point {
        let lane = along / self.lane_length();
        let x = (2 * lane + 1) * self.width / (2 * self.lanes);
        let y = along % self.lane_length() + 1;
        let upwards = self.starts_below != (lane % 2 == 1);
        let x = if self.starts_right { self.width - 1 - x } else { x };
        (x, if upwards { self.height - 1 - y } else { y })
    }

    fn columns(&self, lanes: &Range<i32>) -> Range<i32> {
        let [near, far] = [lanes.start, lanes.end].map(|lane| lane * self.width / self.lanes);
        if self.starts_right { self.width - far..self.width - near } else { near..far }
    }
}

impl Pass<'_> {
    /// Sweeps the whole board once.
    pub(super) fn sweep(&mut self, round: usize) -> Option<()> {
        let (width, height) = (self.board.size.width() as i32, self.board.size.height() as i32);
        // The lanes shift from time to time, so that their borders leave no seams.
        let extra = i32::from(round / 2 % 2 == 1 && f64::from(width) > LANE);
        let course = Course {
            width,
            height,
            lanes: (f64::from(width) / LANE).round().max(1.0) as i32 + extra,
            starts_right: 2 * self.board.blank.0 > width,
            starts_below: 2 * self.board.blank.1 > height,
        };
        if self.strips == 1 {
            self.follow(&course, 0..course.lanes)
        } else {
            self.sweep_in_strips(&course, round)
        }
    }

    /// Each thread sweeps a strip of lanes, on a copy of the board where the blank has jumped
    /// there. The strips share no cell, so their moves can then be made one strip after another.
    fn sweep_in_strips(&mut self, course: &Course, round: usize) -> Option<()> {
        let strips = self.strips as i32;
        // The edges move with every round, to let through the tiles that they held up.
        let shift = (round % 3) as i32 - 1;
        let edge = |strip: i32| {
            let even = strip * course.lanes / strips;
            if strip % strips == 0 { even } else { even + shift }
        };
        let swept = threads::run(self.strips, |strip| {
            let lanes = edge(strip as i32)..edge(strip as i32 + 1);
            let columns = course.columns(&lanes);
            let near_edge = if course.starts_right { columns.end - 1 } else { columns.start };
            let entrance = (near_edge, course.point(lanes.start * course.lane_length()).1);
            let mut pass = Pass {
                board: self.board.strip(columns, entrance),
                budget: self.budget.clone(),
                beam: Beam::new(),
                ..*self
            };
            let outcome = pass.follow(course, lanes);
            (entrance, pass.board.moves, pass.budget, outcome, pass.pace)
        });
        let mut all_done = Some(());
        for (entrance, moves, budget, outcome, pace) in swept {
            self.board.walk_straight(entrance);
            self.board.play(&moves);
            // The cost of a node is that for one thread.
            (self.budget, self.pace) = (budget, pace);
            all_done = all_done.and(outcome);
        }
        all_done
    }

    /// Leads the blank along some lanes.
    fn follow(&mut self, course: &Course, lanes: Range<i32>) -> Option<()> {
        let moves_per_step = MOVES_PER_CELL * f64::from(course.width) / f64::from(course.lanes);
        let mut along = f64::from(lanes.start * course.lane_length());
        while (along as i32) < lanes.end * course.lane_length() {
            let moves = self.search(course.point(along as i32))?;
            let before = self.board.manhattan as f64;
            self.board.play(&moves);
            let spent = MIN_KEPT.max(moves.len()) as f64;
            let gain = (before - self.board.manhattan as f64) / spent;
            along += spent / moves_per_step * self.pace.after(gain, &self.board);
        }
        Some(())
    }
}
