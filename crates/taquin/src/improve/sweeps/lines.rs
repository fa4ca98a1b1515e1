//! Finishes a board line by line, until a network can take over.
//!
//! That suits thin boards, where a tile cannot pass others without pushing them back.

use super::{
    MIN_WIDTH,
    chain::first_moves,
    deliveries::{Deliveries, Delivery, Node},
};
use crate::{
    Metric, Move,
    heuristic::manhattan,
    improve::{
        beam::Beam, construct::construct, corner::Cornered, region::Region, small,
        widths::BeamWidths,
    },
    puzzle::Position,
};

/// Nodes for each unit of width: for a unit of Manhattan distance, and for a tile.
const NODES_PER_STEP: f64 = 5.1;
const NODES_PER_TILE: f64 = 60.0;
/// Deliveries soon leave the window's middle, so it is read again after this many moves.
const KEPT: usize = 8;

/// If the limits come first, the constructive solver does the rest.
pub(super) fn solve(start: &Position, variant: usize, budget: &mut BeamWidths) -> Vec<Move> {
    let cornered = Cornered::new(start);
    let mut region = Region::new(&cornered.position);
    region.stand_upright();
    let mut lines = LineSolver { region, beam: Beam::new(), variant };
    while lines.region.height as usize > small::MAX_SIDE && lines.finish_row(budget).is_some() {}
    let mut region = lines.region;
    if region.height as usize <= small::MAX_SIDE {
        let rest = region.position();
        if !rest.is_solved() {
            let moves = small::solve(&rest, Metric::SingleTile, construct(&rest).len(), budget);
            region.play(&moves.unwrap_or_default());
        }
    }
    region.finish();
    cornered.complete(region.moves)
}

struct LineSolver {
    region: Region,
    beam: Beam<Node>,
    variant: usize,
}

impl LineSolver {
    /// Beams deliver the tiles, and the constructive solver helps where they make no headway.
    fn finish_row(&mut self, budget: &mut BeamWidths) -> Option<()> {
        let rest = self.region.position();
        let (steps, tiles) = (manhattan(&rest) as f64, rest.size.cells() as f64);
        let beam_width =
            budget.width(NODES_PER_STEP * steps + NODES_PER_TILE * tiles).max(MIN_WIDTH);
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
                let (deliveries, root) = Deliveries::new(region, self.variant);
                let problem = (&deliveries, root);
                region.play(&first_moves(&mut self.beam, problem, beam_width, KEPT, true, budget)?);
            }
        }
        Some(())
    }
}
