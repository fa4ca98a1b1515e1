//! Brings the tiles of a large board near their homes with few, long slides.
//!
//! While tiles are far from home, one slide can take dozens of them the right way. A beam search
//! lowers the sum of their squared distances, until slides gain no more than single moves would.

use std::time::Duration;

use super::blank_costs::BlankCosts;
use crate::{
    Metric, Move, Size, Slide,
    heuristic::manhattan,
    improve::{
        beam::{Candidate, OutOfMemory, Tree, mix},
        construct::construction_time,
        widths::BeamWidths,
    },
    puzzle::Position,
    search::SearchContext,
};

/// The most that it takes of the budget.
const SHARE: f64 = 0.7;
/// The time to write one of its moves into a solution. Long slides make a hundred million of them.
pub(super) const WRITING: Duration = Duration::from_nanos(14);
/// The Manhattan distance that a slide must remove to be worth making here.
const WORTHWHILE_GAIN: f64 = 0.25;
/// The search ends after this many slides that did not pay, and more on a larger board.
const PATIENCE: usize = 40;
const PATIENCE_PER_LINE: usize = 6;
/// For each doubling of the width, a slide may be this many usual distances worse than a shorter one.
const SLACK: f64 = 2.0;
/// The clock is read, and the width planned anew, after about this many nodes.
const NODES_BETWEEN_PLANS: usize = 4096;

#[derive(Clone)]
struct Node {
    /// The row and the column of the home of the tile in each cell.
    homes: Vec<[u8; 2]>,
    blank: usize,
    /// The sum of the tiles' squared distances from home.
    squares: i64,
    manhattan: usize,
    tiles_moved: usize,
}

/// The first moves of a multi-tile solution, and the board that they lead to. There are none if
/// long slides are of no use.
pub(super) fn slide_homewards(start: &Position, context: &SearchContext) -> (Vec<Move>, Position) {
    let moves = SlideBeam::new(start).run(context).unwrap_or_default();
    let mut end = start.clone();
    for slide in Metric::MultiTile.split(&moves) {
        let (_, stride) = direction(start.size, slide.step);
        let blank_tile = end.homes[end.blank];
        end.blank = shift(&mut end.homes, end.blank, stride, slide.tiles);
        end.homes[end.blank] = blank_tile;
    }
    (moves, end)
}

struct SlideBeam {
    size: Size,
    tree: Tree,
    layer: Vec<Node>,
    costs: BlankCosts,
    /// By a home's row, and by its column. A tile's hash is their product.
    hashes: [Vec<u32>; 2],
}

impl SlideBeam {
    fn new(start: &Position) -> SlideBeam {
        let size = start.size;
        let home =
            |&home: &u16| <[usize; 2]>::from(size.row_column(home.into())).map(|it| it as u8);
        let root = Node {
            homes: start.homes.iter().map(home).collect(),
            blank: start.blank,
            squares: squared_distances(start),
            manhattan: manhattan(start),
            tiles_moved: 0,
        };
        let costs = BlankCosts::new(size);
        let hashes = [0, 256].map(|first| (first..first + 256).map(mix).collect());
        SlideBeam { size, tree: Tree::default(), layer: vec![root], costs, hashes }
    }

    fn run(&mut self, context: &SearchContext) -> Result<Vec<Move>, OutOfMemory> {
        let side = self.size.width().max(self.size.height());
        let part = context.part(SHARE);
        let mut budget = BeamWidths::following(&part);
        let layers = |node: &Node| 3 * node.manhattan / (2 * side.isqrt()) + PATIENCE + 2 * side;
        let boards = 2 * self.size.cells() * size_of::<[u8; 2]>();
        budget.fit(boards + Tree::bytes_per_width(layers(&self.layer[0]), side));
        self.tree.restart(1)?;
        self.rate(0, None, 0, self.layer[0].squares, 0);
        // Where the slides have removed most distance, beyond what they should have.
        let mut best = (self.layer[0].manhattan as f64, 0, None);
        let (mut width, mut unplanned) = (1, NODES_BETWEEN_PLANS);
        while self.tree.depth() < best.1 + PATIENCE + PATIENCE_PER_LINE * side {
            unplanned += self.layer.len() * side;
            if unplanned >= NODES_BETWEEN_PLANS {
                budget.count(std::mem::take(&mut unplanned));
                width = budget.width((layers(&self.layer[0]) * side) as f64);
                let Node { manhattan, tiles_moved, .. } = self.layer[0];
                let reserve = construction_time(manhattan) + WRITING.mul_f64(tiles_moved as f64);
                if part.is_over() || context.left().time.is_some_and(|left| left < reserve) {
                    break;
                }
            }
            let depth = self.tree.depth();
            self.advance(width)?;
            let nodes = self.layer.iter().zip(&self.tree.chosen);
            let Some((node, &last)) = nodes.min_by_key(|(node, _)| node.manhattan) else { break };
            let cost = node.manhattan as f64 + WORTHWHILE_GAIN * depth as f64;
            if cost < best.0 {
                best = (cost, depth, Some(last));
            }
        }
        Ok(best.2.map_or(Vec::new(), |last| self.tree.moves_to_earlier(last, best.1)))
    }

    /// A parent's last child takes over its board, so a beam of one never copies.
    fn advance(&mut self, width: usize) -> Result<(), OutOfMemory> {
        self.tree.add_layer(width)?;
        let mut parents = Vec::from_iter(self.layer.drain(..).map(Some));
        for family in self.tree.chosen.chunk_by(|a, b| a.link.parent() == b.link.parent()) {
            let parent = parents[family[0].link.parent()].take().expect("a family is together");
            for (mut node, child) in std::iter::repeat_n(parent, family.len()).zip(family) {
                node.slide(self.size, child.link.slide());
                self.layer.push(node);
            }
        }
        let side = self.size.width().max(self.size.height());
        self.tree.clear_candidates(1, self.layer.len() * side)?;
        let Some(first) = self.layer.first() else { return Ok(()) };
        self.costs.visit(first.blank, first.usual_distance());
        if self.tree.depth() % side == 2 {
            self.costs.offset_drift(&first.homes);
        }
        let slack = (SLACK * first.usual_distance() * (width as f64).log2()) as i64;
        let base = first.squares + self.costs.at(first.blank);
        for index in 0..self.layer.len() {
            let node = self.tree.chosen[index];
            self.rate(index, Some(node.link.step()), node.hash(), base, slack);
        }
        Ok(())
    }

    /// Rates the slides across the line of the last one. Scores count from `base`. A slide is
    /// left out if a shorter one is better by more than `slack`.
    fn rate(&mut self, index: usize, last: Option<Move>, hash: u32, base: i64, slack: i64) {
        let (size, node) = (self.size, &self.layer[index]);
        let is_across =
            |step: &Move| last.is_none_or(|last| last.is_vertical() != step.is_vertical());
        let score = node.squares - base;
        for step in Move::ALL.into_iter().filter(is_across) {
            let axis = usize::from(!step.is_vertical());
            let (sign, stride) = direction(size, step);
            let costs = self.costs.along(axis, node.blank);
            let place = <[usize; 2]>::from(size.row_column(node.blank))[axis];
            let to_wall =
                if sign > 0 { [size.height(), size.width()][axis] - 1 - place } else { place };
            let (mut cell, mut line, mut score, mut hash) = (node.blank, place, score, hash);
            let mut least = i64::MAX / 2;
            for tiles in 1..to_wall + 1 {
                cell = cell.wrapping_add_signed(stride as isize);
                line = line.wrapping_add_signed(sign as isize);
                let home = node.homes[cell].map(usize::from);
                score += i64::from(1 - 2 * sign * (line as i32 - home[axis] as i32));
                let key = self.hashes[0][home[0]].wrapping_mul(self.hashes[1][home[1]] | 1);
                hash = hash.wrapping_add(key.wrapping_mul(stride as u32));
                let total = score + costs(line);
                if total <= least + slack {
                    least = least.min(total);
                    let slide = Slide { step, tiles };
                    self.tree.candidates[0].push(Candidate::new(index, slide, total as i32, hash));
                }
            }
        }
    }
}

impl Node {
    fn usual_distance(&self) -> f64 {
        (self.squares as f64 / self.homes.len() as f64).sqrt()
    }

    fn slide(&mut self, size: Size, Slide { step, tiles }: Slide) {
        let axis = usize::from(!step.is_vertical());
        let (sign, stride) = direction(size, step);
        let mut line = <[usize; 2]>::from(size.row_column(self.blank))[axis] as i32;
        self.tiles_moved += tiles;
        for _ in 0..tiles {
            let from = shift(&mut self.homes, self.blank, stride, 1);
            line += sign;
            // The tile moves against the blank, which helps if this is positive.
            let lead = sign * (line - i32::from(self.homes[self.blank][axis]));
            self.squares += i64::from(1 - 2 * lead);
            self.manhattan = self.manhattan.wrapping_add_signed(if lead > 0 { -1 } else { 1 });
            self.blank = from;
        }
    }
}

/// Slides so many tiles towards the blank, and returns the cell that is left empty.
fn shift<T: Copy>(cells: &mut [T], mut blank: usize, stride: i32, tiles: usize) -> usize {
    for _ in 0..tiles {
        let next = blank.wrapping_add_signed(stride as isize);
        cells[blank] = cells[next];
        blank = next;
    }
    blank
}

fn squared_distances(position: &Position) -> i64 {
    let squared_distance = |(cell, &home): (usize, &u16)| {
        let [from, to] = [cell, home.into()].map(|cell| position.size.row_column(cell));
        (from.0.abs_diff(to.0).pow(2) + from.1.abs_diff(to.1).pow(2)) as i64
    };
    let tiles = position.homes.iter().enumerate().filter(|&(cell, _)| cell != position.blank);
    tiles.map(squared_distance).sum()
}

/// What a step adds to the blank's row or column, and to its cell.
fn direction(size: Size, step: Move) -> (i32, i32) {
    let sign = if matches!(step, Move::Down | Move::Right) { 1 } else { -1 };
    (sign, if step.is_vertical() { sign * size.width() as i32 } else { sign })
}
