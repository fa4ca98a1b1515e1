//! The rectangle of a lattice that is a board, in which each number occurs once.

use std::collections::BTreeMap;

use pathfinding::matrix::Matrix;

use super::{
    lattice::{Lattice, Site},
    window::Sighting,
};
use crate::{
    Board, Size,
    picture::{MAX_SIDE, assignment::Assignment, image::Quad, logistic, reading::SURE},
};

/// No reading of a cell is taken to be less likely than this.
const FLOOR: f32 = 2e-4;
/// A cell counts for a board if it shows its tile with more than this probability.
const CHANCE: f32 = 0.1;
/// The network is surer of real pictures than it should be, by about this factor in log-odds.
const TEMPERATURE: f32 = 1.5;
/// No tile is sure unless this share of them all is legible.
const MOSTLY: f32 = 0.75;
/// The rectangles whose tiles are assigned in full.
const FINALISTS: usize = 3;

pub struct NumberedBoard {
    pub board: Board,
    pub corners: Quad,
    /// By cell.
    pub confidence: Vec<f32>,
    /// The share of the tiles that were read as what they were then assigned.
    pub legible: f32,
    /// Whether some cell could be the blank. A table of numbers has none.
    pub has_blank: bool,
    /// Whether the picture shows other boards that might be meant.
    pub has_rivals: bool,
}

impl NumberedBoard {
    /// It grows with the legible tiles, and falls with the others.
    pub fn merit(&self) -> f32 {
        (2.0 * self.legible - 0.8) * self.confidence.len() as f32
    }

    /// The share of the cells that are expected to be right.
    pub fn sureness(&self) -> f32 {
        self.confidence.iter().sum::<f32>() / self.confidence.len() as f32
    }

    pub fn is_mostly_legible(&self) -> bool {
        self.legible > MOSTLY
    }

    pub fn is_sure(&self) -> bool {
        self.confidence.iter().all(|&cell| cell >= SURE)
    }
}

/// The likeliest board, of `size` if that is known.
pub fn best(
    lattice: &Lattice,
    seen: &BTreeMap<Site, Sighting>,
    size: Option<Size>,
) -> Option<NumberedBoard> {
    let sides = 2..=MAX_SIDE;
    let sizes = sides.clone().flat_map(|width| sides.clone().map(move |height| (width, height)));
    let sizes = sizes.filter_map(|(width, height)| Size::new(width, height).ok());
    let sizes = Vec::from_iter(sizes.filter(|&other| size.is_none_or(|size| size == other)));
    let views = BTreeMap::from_iter(seen.iter().map(|(&site, seen)| (site, (seen.number(), seen))));
    let mut regions = Vec::new();
    for (&first, &size) in seen.keys().flat_map(|first| sizes.iter().map(move |size| (first, size)))
    {
        let region = Region { first, size };
        if seen.contains_key(&region.site(size.cells() - 1)) {
            regions.extend(region.promise(&views).map(|promise| (promise, region)));
        }
    }
    regions.sort_by(|a, b| b.0.total_cmp(&a.0));
    let boards = regions
        .iter()
        .take(FINALISTS)
        .map(|(_, region)| region.assign(lattice, seen, size.is_some()));
    boards.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, board)| board)
}

#[derive(Clone, Copy)]
struct Region {
    first: Site,
    size: Size,
}

impl Region {
    fn site(&self, cell: usize) -> Site {
        let (row, column) = self.size.row_column(cell);
        [self.first[0] + column as i32, self.first[1] + row as i32]
    }

    /// A quick score, from each site's likeliest number alone.
    fn promise(&self, views: &BTreeMap<Site, (usize, &Sighting)>) -> Option<f32> {
        let mut chances = vec![0.0_f32; self.size.cells()];
        for cell in 0..self.size.cells() {
            let &(number, seen) = views.get(&self.site(cell))?;
            if let Some(chance) = chances.get_mut(number) {
                *chance = chance.max(seen.chance(number));
            }
        }
        Some(chances[1..].iter().map(|&chance| support(chance)).sum())
    }

    /// The board, after its score. `is_asked` says that the caller gave this size.
    fn assign(
        &self,
        lattice: &Lattice,
        seen: &BTreeMap<Site, Sighting>,
        is_asked: bool,
    ) -> (f32, NumberedBoard) {
        let cells = self.size.cells();
        let chances = Matrix::from_fn(cells, cells, |(cell, tile)| {
            let seen = &seen[&self.site(cell)];
            // A few programs draw the blank as 0, and a few as the next number.
            let blank = 1.0 - seen.presence + 0.02 * seen.chance(cells);
            seen.chance(tile) + if tile == 0 { blank } else { 0.0 }
        });
        let assignment = Assignment::new(chances.clone().map(|chance| -(chance + FLOOR).ln()));
        let own = |cell: usize| chances[(cell, assignment.columns[cell])];
        let tiles = || (0..cells).filter(|&cell| assignment.columns[cell] != 0);
        let legible = tiles().filter(|&cell| own(cell) > 0.4).count() as f32 / (cells - 1) as f32;
        // Numbers beside it would make it a part of something larger, and two lines often are.
        let is_broad = is_asked || self.size.width().min(self.size.height()) > 2;
        let is_whole = legible > MOSTLY && is_broad && self.neighbours(seen) < 2;
        let margins = assignment.margins(|tile| tile);
        let confidence = (0..cells).map(|cell| {
            let most = if is_whole && own(cell) > 0.05 { 1.0 } else { 0.5 };
            logistic(margins[cell] / TEMPERATURE).min(most)
        });
        let numbers = assignment.columns.iter().map(|&tile| tile as u16).collect();
        let [left, top] = self.first.map(|at| at as f32 - 0.5);
        let far = [left + self.size.width() as f32, top + self.size.height() as f32];
        let board = NumberedBoard {
            board: Board::new(self.size, numbers).expect("each tile has its own cell"),
            corners: Quad(Quad::rectangle([left, top], far).0.map(|corner| lattice.point(corner))),
            confidence: confidence.collect(),
            legible,
            has_blank: (0..cells).any(|cell| chances[(cell, 0)] > 0.01),
            has_rivals: false,
        };
        (tiles().map(|cell| support(own(cell))).sum(), board)
    }

    /// The most clear numbers along any one side, just outside it.
    fn neighbours(&self, seen: &BTreeMap<Site, Sighting>) -> usize {
        let [first, last] = [self.first, self.site(self.size.cells() - 1)];
        let along = |axis: usize, line: i32| {
            let span = first[1 - axis]..=last[1 - axis];
            let beside = seen.iter().filter(|(site, _)| site[axis] == line);
            beside.filter(|(site, it)| span.contains(&site[1 - axis]) && it.clarity() > 0.9).count()
        };
        let sides = (0..2).flat_map(|at| [along(at, first[at] - 1), along(at, last[at] + 1)]);
        sides.max().unwrap_or(0)
    }
}

/// The log-odds for a board that a tile gives, which was read with this probability.
fn support(chance: f32) -> f32 {
    ((chance + CHANCE / 16.0) / CHANCE).ln()
}
