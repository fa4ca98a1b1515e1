//! One pass over a board that is too large for the networks.
//!
//! First the blank sweeps the board again and again, and every tile drifts towards its home. When
//! that no longer pays, it finishes the lines one by one until a network can take over. Both
//! stages are chains of short beams in a [`Window`].

use std::time::Duration;

use super::{
    beam::Beam,
    construct,
    pace::Pace,
    region::{Point, Region},
    small,
    window::{DONE, Delivery, Errand, Node, Window},
};
use crate::{Move, rules::Position};

/// Nodes for each move and unit of width, counting the moves that a beam looks ahead in vain.
const NODES_PER_MOVE: f64 = 3.6;
/// A generous time for the constructive solver to remove one unit of Manhattan distance.
const CONSTRUCTION: Duration = Duration::from_nanos(350);
/// Sweeps go on while a move removes at least this much Manhattan distance.
const WORTHWHILE_GAIN: f64 = 0.48;
/// Nor do they start where tiles are on average this near their homes.
const NEARLY_SORTED: usize = 2;
/// The width of a sweep's lanes.
const LANE: f64 = 5.1;
/// The usual number of moves that a sweep makes for each cell.
const DWELL: f64 = 2.6;
/// How sharply a sweep speeds up where it gains less than usual.
const HASTE: f64 = 2.4;
/// A narrower beam gains less than this one does on a part of the way.
const MIN_WIDTH: usize = 6;
/// Beams narrower than this ask about the limits only when they start.
const BRIEF_WIDTH: usize = 100;

/// The nodes that a pass needs for each unit of its width.
pub(super) fn nodes_needed(manhattan: usize, tiles: usize) -> f64 {
    NODES_PER_MOVE * (1.35 * manhattan as f64 + 6.0 * tiles as f64)
}

/// A solution of a board whose blank belongs in cell 0. Each `variant` takes another way. If the
/// limits come first, the constructive solver does the rest, unless they leave no time even for it.
pub(super) fn solve(start: &Position, variant: usize, pace: &mut Pace) -> Option<Vec<Move>> {
    let mut region = Region::new(start);
    region.stand_upright();
    pace.fit(Beam::<Node>::bytes_per_width(256));
    let mut pass = Pass { region, pace, beam: Beam::new(), variant };
    pass.in_time()?;
    let shrunk = pass.shrink();
    let mut region = pass.region;
    drop(pass.beam);
    if shrunk.is_some() && region.manhattan > 0 {
        let rest = region.position();
        region.play(&small::solve(&rest, construct(&rest).len(), pace).unwrap_or_default());
    }
    region.finish();
    Some(region.moves)
}

struct Pass<'a, 'b> {
    region: Region,
    pace: &'a mut Pace<'b>,
    beam: Beam<Node>,
    variant: usize,
}

/// Methods return `None` when the limits end the pass.
impl Pass<'_, '_> {
    fn in_time(&self) -> Option<()> {
        self.pace.can_spare(CONSTRUCTION * self.region.manhattan as u32).then_some(())
    }

    fn shrink(&mut self) -> Option<()> {
        let mut round = self.variant;
        let nearly_sorted = NEARLY_SORTED * (self.region.width * self.region.height) as usize;
        while self.region.manhattan > nearly_sorted
            && self.gain(|pass| pass.sweep(round))? >= WORTHWHILE_GAIN
        {
            round += 1;
        }
        while self.region.height as usize > small::MAX_SIDE {
            self.finish_row()?;
        }
        Some(())
    }

    /// The Manhattan distance that `play` gains for each move that it makes.
    fn gain(&mut self, play: impl FnOnce(&mut Self) -> Option<()>) -> Option<f64> {
        let (manhattan, moves) = (self.region.manhattan as f64, self.region.moves.len() as f64);
        play(self)?;
        let spent = (self.region.moves.len() as f64 - moves).max(1.0);
        Some((manhattan - self.region.manhattan as f64) / spent)
    }

    /// Leads the blank up and down the lanes of the board, slowly where its moves gain most.
    fn sweep(&mut self, round: usize) -> Option<()> {
        let Region { width, height, blank, .. } = self.region;
        // The lanes shift from time to time, so that their borders leave no seams.
        let extra = i32::from(round / 2 % 2 == 1 && f64::from(width) > LANE);
        let lanes = (f64::from(width) / LANE).round().max(1.0) as i32 + extra;
        let length = height - 2;
        let stop = |along: i32| -> Point {
            let (lane, y) = (along / length, along % length + 1);
            let x = (2 * lane + 1) * width / (2 * lanes);
            let upwards = (2 * blank.1 > height) != (lane % 2 == 1);
            (
                if 2 * blank.0 > width { width - 1 - x } else { x },
                if upwards { height - 1 - y } else { y },
            )
        };
        let moves_per_step = DWELL * f64::from(width) / f64::from(lanes);
        let (mut along, mut usual) = (0.0, 0.6);
        while (along as i32) < lanes * length {
            let moves = self.search(Errand::Linger(stop(along as i32)))?;
            let gain = self.gain(|pass| {
                pass.region.play(&moves);
                Some(())
            })?;
            usual += 0.02 * (gain - usual);
            let haste = (HASTE * (usual - gain)).exp();
            along += (haste * moves.len().max(8) as f64 / moves_per_step).min(8.0);
        }
        Some(())
    }

    /// Beams deliver the tiles, and the constructive solver helps where they make no headway.
    fn finish_row(&mut self) -> Option<()> {
        let (width, height) = (self.region.width, self.region.height);
        let (mut least, mut failures) = ((i32::MAX, 0), 0);
        while (self.region.width, self.region.height) == (width, height) {
            let region = &mut self.region;
            let next = Delivery::remaining(region).next().expect("the row is unfinished");
            let (column, row, spot) = (next.home.0, height - 1, region.find(next.home));
            let left = (column, next.work(spot, region.blank));
            (least, failures) = if left < least { (left, 0) } else { (least, failures + 1) };
            let is_pair_home =
                column == 1 && [(0, row), (1, row)].iter().all(|&home| region.find(home) == home);
            let is_trapped = column == 0 && spot == (1, row);
            if spot == next.target && column == 1 {
                region.open.start = 1;
            } else if spot == next.target || is_pair_home || is_trapped || failures > 1 {
                region.place_next();
            } else {
                let moves = self.search(Errand::Deliver)?;
                self.region.play(&moves);
            }
        }
        Some(())
    }

    /// The first moves of the best line that a beam finds. The last ones are left out, since they
    /// were chosen without a look at what follows.
    fn search(&mut self, errand: Errand) -> Option<Vec<Move>> {
        let region = &self.region;
        let tiles = (region.width * (region.height - 1) + region.open.end) as usize;
        let width = self.pace.width(nodes_needed(region.manhattan, tiles)).max(MIN_WIDTH);
        // A wider beam sees further.
        let reach = width.ilog2() as usize;
        let (kept, foresight) = (8 + 7 * reach / 2, 7 * reach / 4);
        let (window, root) = Window::new(region, errand, self.variant);
        self.beam.start(&window, root, width);
        loop {
            self.pace.count(self.beam.children());
            if self.beam.depth() == 1 || width >= BRIEF_WIDTH {
                self.in_time()?;
            }
            let is_last = self.beam.depth() >= kept + foresight;
            if is_last || matches!(errand, Errand::Deliver) {
                match self.beam.best() {
                    None => return Some(Vec::new()),
                    Some((..DONE, moves)) => return Some(moves()),
                    Some((_, moves)) if is_last => return Some(moves()[..kept].to_vec()),
                    Some(_) => {}
                }
            }
            self.beam.advance(&window, width, self.pace.threads());
        }
    }
}
