//! One pass over a board that is too large for the networks.
//!
//! First the blank sweeps the board again and again, and every tile drifts towards its home. When
//! that no longer pays, it finishes the lines one by one until a network can take over. Both
//! stages are chains of short beams in a [`Window`].

mod sweep;
mod window;

pub(super) use sweep::most_strips;
use window::{DONE, Delivery, Node, Subgoal, Window};

use super::{
    beam::{Beam, STEP_BRANCHING},
    construct::{construct, construction_time},
    region::Region,
    small,
    widths::BeamWidths,
};
use crate::{Metric, Move, puzzle::Position};

/// Nodes for each move and unit of width, counting the moves that a beam looks ahead in vain.
const NODES_PER_MOVE: f64 = 3.8;
/// Sweeps go on while a move removes at least this much Manhattan distance.
const WORTHWHILE_GAIN: f64 = 0.48;
/// While tiles are on average this far from home, finishing lines gains little too, so less will do.
const FAR: usize = 5;
const WORTHWHILE_GAIN_WHEN_FAR: f64 = 0.3;
/// Sweeps end, or do not start, where tiles are on average this near their homes.
const SWEPT_DISTANCE: usize = 2;
/// A narrower beam gains less than this one does on a part of the way.
const MIN_WIDTH: usize = 4;
pub(super) const FIRST_WIDTH: usize = 8;
/// Reading a window costs too much to keep fewer moves from it.
const MIN_KEPT: usize = 16;
/// Deliveries soon leave the window's middle, so it is read again after this many moves.
const KEPT_IN_LINES: usize = 8;
/// The fewest moves that the constructive solver takes for one unit of Manhattan distance.
const CONSTRUCTION_MOVES: usize = 3;
/// Beams narrower than this ask about the limits only when they start.
const BRIEF_WIDTH: usize = 100;

/// The nodes that a pass needs for each unit of its width, on one of the threads that share its
/// sweeps.
pub(super) fn nodes_needed(manhattan: usize, tiles: usize, strips: usize) -> f64 {
    let unshared = manhattan.min(SWEPT_DISTANCE * tiles);
    let distance = unshared + (manhattan - unshared) / strips;
    NODES_PER_MOVE * (1.35 * distance as f64 + 16.0 * tiles as f64)
}

/// A solution of a board whose blank belongs in cell 0. Each `variant` takes another way. If the
/// limits come first, the constructive solver does the rest, unless they leave no time even for it.
/// Solutions that it finds on the way go to `offer`.
pub(super) fn solve(
    start: &Position,
    variant: usize,
    budget: &mut BeamWidths,
    offer: impl Fn(Vec<Move>),
) -> Option<Vec<Move>> {
    let mut region = Region::new(start);
    region.stand_upright();
    budget.fit(Beam::<Node>::bytes_per_width(256, STEP_BRANCHING));
    let strips = budget.free_threads().min(budget.threads()).min(most_strips(start.size));
    let mut pass = Pass { region, budget: budget.clone(), beam: Beam::new(), variant, strips };
    pass.in_time()?;
    let shrunk = pass.shrink(offer);
    drop(pass.beam);
    *budget = pass.budget;
    let mut region = pass.region;
    if shrunk.is_some() && region.manhattan > 0 {
        let rest = region.position();
        region.play(
            &small::solve(&rest, Metric::SingleTile, construct(&rest).len(), budget)
                .unwrap_or_default(),
        );
    }
    region.finish();
    Some(region.moves)
}

struct Pass<'a> {
    region: Region,
    budget: BeamWidths<'a>,
    beam: Beam<Node>,
    variant: usize,
    /// How many threads share each sweep.
    strips: usize,
}

/// Methods return `None` when the limits end the pass.
impl Pass<'_> {
    fn in_time(&self) -> Option<()> {
        self.budget.can_spare(construction_time(self.region.manhattan)).then_some(())
    }

    fn shrink(&mut self, offer: impl Fn(Vec<Move>)) -> Option<()> {
        let mut round = self.variant;
        let tiles = (self.region.width * self.region.height) as usize;
        let mut milestone = self.region.manhattan;
        while self.region.manhattan > SWEPT_DISTANCE * tiles {
            let is_far = self.region.manhattan > FAR * tiles;
            let worthwhile = if is_far { WORTHWHILE_GAIN_WHEN_FAR } else { WORTHWHILE_GAIN };
            if self.gain_of_sweep(round)? < worthwhile {
                break;
            }
            if self.region.manhattan < milestone {
                self.secure_gains(&offer);
                milestone = self.region.manhattan * 3 / 4;
            }
            round += 1;
        }
        while self.region.height as usize > small::MAX_SIDE {
            self.finish_row()?;
        }
        Some(())
    }

    /// A pass that meets a node limit is thrown away. So it offers a solution from time to time, at
    /// points that do not depend on the limit.
    fn secure_gains(&self, offer: impl Fn(Vec<Move>)) {
        let context = self.budget.context;
        let least = self.region.moves.len() + CONSTRUCTION_MOVES * self.region.manhattan;
        if context.limits.nodes.is_some() && least < context.best_length() {
            let mut region = self.region.clone();
            region.finish();
            offer(region.moves);
        }
    }

    /// Sweeps once, and returns the Manhattan distance gained for each move.
    fn gain_of_sweep(&mut self, round: usize) -> Option<f64> {
        let manhattan = self.region.manhattan as f64;
        let moves = self.region.moves.len() as f64;
        self.sweep(round)?;
        let spent = (self.region.moves.len() as f64 - moves).max(1.0);
        Some((manhattan - self.region.manhattan as f64) / spent)
    }

    /// Beams deliver the tiles, and the constructive solver helps where they make no headway.
    fn finish_row(&mut self) -> Option<()> {
        let (width, height) = (self.region.width, self.region.height);
        let mut least = (i32::MAX, 0);
        let mut failures = 0;
        while (self.region.width, self.region.height) == (width, height) {
            let region = &mut self.region;
            let next = Delivery::remaining(region).next().expect("the row is unfinished");
            let (column, row) = next.home;
            let spot = region.find(next.home);
            let left = (column, next.work(spot, region.blank));
            failures = if left < least { 0 } else { failures + 1 };
            least = least.min(left);
            let is_pair_home =
                column == 1 && [(0, row), (1, row)].iter().all(|&home| region.find(home) == home);
            let is_trapped = column == 0 && spot == (1, row);
            if spot == next.target && column == 1 {
                region.open.start = 1;
            } else if spot == next.target || is_pair_home || is_trapped || failures > 1 {
                region.place_next();
            } else {
                let moves = self.search(Subgoal::Deliver)?;
                self.region.play(&moves);
            }
        }
        Some(())
    }

    /// The first moves of the best line that a beam finds. The last ones are left out, since they
    /// were chosen without a look at what follows.
    fn search(&mut self, subgoal: Subgoal) -> Option<Vec<Move>> {
        let region = &self.region;
        let tiles = (region.width * (region.height - 1) + region.open.end) as usize;
        let width =
            self.budget.width(nodes_needed(region.manhattan, tiles, self.strips)).max(MIN_WIDTH);
        // A wider beam sees further.
        let reach = width.ilog2() as usize;
        let kept = match subgoal {
            Subgoal::StayNear(_) => (2 + 7 * reach / 2).max(MIN_KEPT),
            Subgoal::Deliver => KEPT_IN_LINES,
        };
        let lookahead = 7 * reach / 4;
        let (window, root) = Window::new(region, subgoal, self.variant);
        self.budget.check_memory(self.beam.start(&window, root, width))?;
        loop {
            let tree = &self.beam.tree;
            self.budget.count(tree.children());
            if tree.depth() == 1 || width >= BRIEF_WIDTH {
                self.in_time()?;
            }
            let is_last = tree.depth() >= kept + lookahead;
            if is_last || matches!(subgoal, Subgoal::Deliver) {
                match tree.best() {
                    None => return Some(Vec::new()),
                    Some(best) if best.score() < DONE => return Some(tree.moves_to(best)),
                    Some(best) if is_last => return Some(tree.moves_to(best)[..kept].to_vec()),
                    Some(_) => {}
                }
            }
            let outcome = self.beam.advance(&window, width, 1);
            self.budget.check_memory(outcome)?;
        }
    }
}
