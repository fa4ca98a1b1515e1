//! Lets alike tiles exchange their homes during a search.
//!
//! Nothing says which of them a shuffle took from where, and one wrong guess costs dozens of moves.
//! So the tile that has just moved takes the home of an alike tile nearby, where that scores better.

use super::{grid::Grid, route::Route, weights::Weights};

/// So many of the cells near a tile, the first ones, touch it.
const ADJACENT: usize = 4;

/// For each cell of the grid, the class of tiles that it asks for. `None` takes any.
pub struct Alike(Vec<Option<u16>>);

/// An exchange of homes with the tile in the cell `partner`, and what it adds to the score.
#[derive(Clone, Copy)]
pub struct Exchange {
    pub partner: usize,
    pub change: i32,
}

impl Alike {
    /// `wanted` has the board's cells in reading order.
    pub fn new(grid: &Grid, wanted: impl IntoIterator<Item = Option<u16>>) -> Alike {
        let mut classes = vec![None; grid.cells()];
        let open = (0..grid.cells()).filter(|&cell| !grid.is_wall(cell));
        open.zip(wanted).for_each(|(cell, class)| classes[cell] = class);
        Alike(classes)
    }

    /// The exchange that gains most for the tile in `cell`, if any gains. The grid ends as it was.
    pub fn best_exchange(
        &self,
        grid: &mut Grid,
        route: &Route,
        weights: &Weights,
        cell: usize,
    ) -> Option<Exchange> {
        let class = self.0[grid.home(cell)];
        let mut best: Option<Exchange> = None;
        for (side, partner) in grid.cells_near(cell).into_iter().enumerate() {
            // The partner's cell joins the route, which must stay in one piece.
            let is_in_reach = side < ADJACENT || route.has(partner);
            if !is_in_reach || !grid.is_tile(partner) || self.0[grid.home(partner)] != class {
                continue;
            }
            let before = grid.score_of_two([cell, partner], weights);
            grid.exchange(cell, partner);
            let change = grid.score_of_two([cell, partner], weights) - before;
            grid.exchange(cell, partner);
            if change < best.map_or(0, |best| best.change) {
                best = Some(Exchange { partner, change });
            }
        }
        best
    }
}
