//! A beam that copies no boards. It walks one board through its tree, from each node to the next.

use super::{
    alike::{Alike, Exchange},
    grid::Grid,
    route::Route,
    weights::{ROUTE_CELL, Weights},
};
use crate::{
    Move,
    improve::beam::{Candidate, OutOfMemory, STEP_BRANCHING, Tree, mix},
    platform::Simd,
    puzzle::Position,
};

/// The score of the goal.
pub const SOLVED: i32 = i32::MIN;

/// A node below the root is named by its index in [`Tree::links`].
pub struct Search<'a> {
    pub tree: Tree,
    pub grid: Grid,
    pub route: Route,
    weights: &'a Weights,
    max_length: usize,
    /// The nodes from the root to the one that the grid shows.
    path: Vec<usize>,
    /// The cells that each node's move toggled on the route, and where each node's begin.
    toggles: Vec<u32>,
    toggle_starts: Vec<u32>,
    pub alike: Option<Alike>,
    /// With alike tiles: the cell with which each node's moved tile exchanged homes, or its own.
    partners: Vec<u32>,
}

impl<'a> Search<'a> {
    /// The memory that each unit of width takes, in a search of up to `depth` layers.
    pub fn bytes_per_width(depth: usize) -> usize {
        (Tree::bytes_per_width(depth, STEP_BRANCHING) + depth * size_of::<[u32; 3]>()) * 5 / 4
    }

    /// Prepares to look for a solution of at most `max_length` moves.
    pub fn new(start: &Position, weights: &'a Weights, max_length: usize) -> Self {
        let grid = Grid::new(start);
        Search {
            tree: Tree::default(),
            route: Route::new(&grid),
            grid,
            weights,
            max_length,
            path: Vec::new(),
            toggles: Vec::new(),
            toggle_starts: vec![0],
            alike: None,
            partners: Vec::new(),
        }
    }

    /// Rates the root's children. Each `variant` breaks ties anew.
    pub fn start(&mut self, width: usize, variant: usize) -> Result<(), OutOfMemory> {
        self.tree.restart(width)?;
        self.rate(0, None, 0, mix(variant));
        Ok(())
    }

    /// Makes about `width` of the best children, and rates theirs.
    pub fn advance(&mut self, width: usize) -> Result<(), OutOfMemory> {
        let first = self.tree.links.len();
        self.tree.add_layer(width)?;
        let count = self.tree.chosen.len();
        self.tree.clear_candidates(1, STEP_BRANCHING * count)?;
        self.toggle_starts.try_reserve(count)?;
        if self.alike.is_some() {
            self.partners.try_reserve(count)?;
        }
        self.toggles.try_reserve(4 * count + self.grid.cells())?;
        Simd::in_use().run(
            #[inline(always)]
            || (0..count).for_each(|index| self.expand(first, index)),
        );
        Ok(())
    }

    /// Makes the node at `index` in the last layer, which begins at `first`, and rates its children.
    #[inline(always)]
    fn expand(&mut self, first: usize, index: usize) {
        let node = self.tree.chosen[index];
        let step = node.link.step();
        self.go_to(self.tree.depth() - 2, node.link.parent());
        let mut expected = self.route.count as i32 + self.route_growth(step);
        let vacated = self.grid.blank;
        self.grid.slide(step);
        if self.alike.is_some() {
            expected += self.exchange(vacated);
        }
        self.route.update(&self.grid, vacated, &mut self.toggles);
        self.toggle_starts.push(self.toggles.len() as u32);
        self.path.push(first + index);
        let correction = (self.route.count as i32 - expected) * i32::from(self.weights[ROUTE_CELL]);
        self.rate(index, Some(step.opposite()), node.score() + correction, node.hash());
    }

    /// Makes the best exchange for the tile that has moved into `cell`. Returns what that usually
    /// adds to the route.
    fn exchange(&mut self, cell: usize) -> i32 {
        let partner = self.best_exchange(cell).map_or(cell, |exchange| exchange.partner);
        self.partners.push(partner as u32);
        if partner == cell {
            return 0;
        }
        let unfinished = |grid: &Grid| [cell, partner].map(|it| i32::from(!grid.is_finished(it)));
        let before = unfinished(&self.grid);
        self.grid.exchange(cell, partner);
        self.route.add(self.grid.blank, &mut self.toggles);
        self.route.add(partner, &mut self.toggles);
        self.route.prune(&self.grid, partner, &mut self.toggles);
        unfinished(&self.grid).iter().sum::<i32>() - before.iter().sum::<i32>()
    }

    fn best_exchange(&mut self, cell: usize) -> Option<Exchange> {
        self.alike.as_ref()?.best_exchange(&mut self.grid, &self.route, self.weights, cell)
    }

    /// What the exchange after a move adds to the score and to the hash, and the Manhattan distance
    /// that is then left.
    fn preview_exchange(&mut self, step: Move) -> (i32, u32, usize) {
        let cell = self.grid.blank;
        self.grid.slide(step);
        let Exchange { partner, change } =
            self.best_exchange(cell).unwrap_or(Exchange { partner: cell, change: 0 });
        let hash = self.grid.exchange(cell, partner);
        let manhattan = self.grid.manhattan;
        self.grid.exchange(cell, partner);
        self.grid.slide(step.opposite());
        (change, hash, manhattan)
    }

    /// What a move usually adds to the route. The exact figure is found only for the moves kept.
    #[inline(always)]
    fn route_growth(&self, step: Move) -> i32 {
        let slide = self.grid.preview(step);
        i32::from(!self.route.has(slide.from)) - i32::from(slide.takes_tile_home())
    }

    #[inline(always)]
    fn rate(&mut self, index: usize, undoing: Option<Move>, score: i32, hash: u32) {
        let weights = self.weights;
        for step in Move::ALL {
            let slide = self.grid.preview(step);
            let manhattan = self.grid.manhattan.wrapping_add_signed(slide.farther() as isize);
            let is_too_long = self.path.len().wrapping_add(manhattan) >= self.max_length;
            if Some(step) == undoing || self.grid.is_wall(slide.from) || is_too_long {
                continue;
            }
            let mut score = score + self.route_growth(step) * i32::from(weights[ROUTE_CELL]);
            self.grid.changes(slide, |weight, times| score += times * i32::from(weights[weight]));
            let (change, exchanged, manhattan) =
                if self.alike.is_some() { self.preview_exchange(step) } else { (0, 0, manhattan) };
            let score = if manhattan == 0 { SOLVED } else { score + change };
            let hash = hash ^ slide.hash() ^ exchanged;
            self.tree.candidates[0].push(Candidate::new(index, step.into(), score, hash));
        }
    }

    /// Brings the grid and the route to the node at `index` in the layer `depth` moves deep.
    #[inline(always)]
    pub fn go_to(&mut self, depth: usize, mut index: usize) {
        while self.path.len() > depth {
            let node = self.path.pop().expect("the path is longer");
            self.undo(node);
        }
        // Climbs to the common ancestor, taking back the old path while writing in the new one.
        let made = self.path.len();
        self.path.resize(depth, usize::MAX);
        let mut shared = depth;
        while shared > 0 {
            let node = self.tree.layer_starts[shared - 1] + index;
            let old = std::mem::replace(&mut self.path[shared - 1], node);
            if old == node {
                break;
            }
            if shared <= made {
                self.undo(old);
            }
            index = self.tree.links[node].parent();
            shared -= 1;
        }
        for level in shared..depth {
            let node = self.path[level];
            let vacated = self.grid.blank;
            self.grid.slide(self.tree.links[node].step());
            if let Some(&partner) = self.partners.get(node) {
                self.grid.exchange(vacated, partner as usize);
            }
            self.toggle_route(node);
        }
    }

    #[inline(always)]
    fn undo(&mut self, node: usize) {
        let back = self.tree.links[node].step().opposite();
        if let Some(&partner) = self.partners.get(node) {
            self.grid.exchange(self.grid.preview(back).from, partner as usize);
        }
        self.grid.slide(back);
        self.toggle_route(node);
    }

    #[inline(always)]
    fn toggle_route(&mut self, node: usize) {
        let toggles = self.toggle_starts[node] as usize..self.toggle_starts[node + 1] as usize;
        for &cell in &self.toggles[toggles] {
            self.route.toggle(cell as usize);
        }
    }
}
