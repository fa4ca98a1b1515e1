//! Finds grids of tiles in a picture, and previews beside them, by their straight edges.

mod comb;
mod edges;
mod preview;
mod slant;

pub use preview::previews;

use std::ops::RangeInclusive;

use super::{MAX_SIDE, Picture, image::Quad};
use crate::Size;
use comb::Comb;
use edges::Edges;

/// The pixels in which edges are looked for, and those in which a photo's slant is.
const MAX_PIXELS: usize = 1_200_000;
const SLANT_PIXELS: usize = 300_000;
/// The combs that are kept for each band of the picture, and for each of those the other way.
const COMBS: usize = 4;
const MAX_GRIDS: usize = 24;
/// A grid may be only a part of a larger one that has this share of its score.
const LARGER_RIVAL: f32 = 0.85;

/// Where a board may lie.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub corners: Quad,
    pub size: Size,
    /// How much of a grid shows there. It is negative where there is none.
    pub score: f32,
    /// Whether it clearly ends at all four sides. If not, it may be a part of a board.
    pub is_outlined: bool,
}

/// A picture's straight edges.
pub struct Outlines {
    edges: [Edges; 2],
    /// The part of the picture that the edges are of.
    part: Quad,
}

/// The columns and the rows.
type Grid = [Comb; 2];

impl Outlines {
    pub fn of(picture: &Picture) -> Outlines {
        let (small, scale) = picture.reduced(SLANT_PIXELS);
        let slanted = || Some(Quad(slant::find(small)?.0.map(|at| at.map(|at| at * scale))));
        match picture.corners().or_else(slanted) {
            Some(part) => {
                let straight = picture.straightened(part, SLANT_PIXELS);
                Outlines { part, ..Outlines::upright(&straight) }
            }
            None => Outlines::upright(picture),
        }
    }

    fn upright(picture: &Picture) -> Outlines {
        let (bitmap, scale) = picture.reduced(MAX_PIXELS);
        let far = [bitmap.width, bitmap.height].map(|side| side as f32 * scale);
        let edges = [0, 1].map(|axis| Edges::new(bitmap, axis));
        Outlines { edges, part: Quad::rectangle([0.0; 2], far) }
    }

    /// The likeliest boards anywhere, the best first.
    pub fn boards(&self, size: Option<Size>) -> Vec<Location> {
        let mut grids = self.grids(sides(size));
        // Too much else looks like a board of four cells.
        grids.retain(|(_, grid)| size.is_some() || grid[0].tiles * grid[1].tiles > 4);
        let location = |&(score, grid): &(f32, Grid)| {
            let is_part = grids.iter().any(|(rival, other)| {
                *rival > LARGER_RIVAL * score
                    && other[0].tiles * other[1].tiles > grid[0].tiles * grid[1].tiles
                    && (0..2).all(|axis| grid[axis].is_within(&other[axis]))
            });
            let location = self.location(score, grid);
            Location { is_outlined: location.is_outlined && !is_part, ..location }
        };
        grids.iter().map(location).collect()
    }

    /// The likeliest board that fills the picture, or its marked corners.
    pub fn filling_board(&self, size: Option<Size>) -> Location {
        let combs = [0, 1].map(|axis| {
            let edges = &self.edges[axis];
            let profile = edges.profile([0.0, edges.breadth as f32]);
            let span = [0.0, edges.length as f32];
            let fits = sides(size)[axis].clone().map(|tiles| Comb::fit(&profile, span, tiles));
            Comb { gap: 0.0, ..super::cheapest(fits, |fit| -fit.0).1 }
        });
        Location { is_outlined: true, ..self.location(self.score(combs), combs) }
    }

    /// Each band of the picture suggests columns or rows, and those suggest the others.
    fn grids(&self, sides: [RangeInclusive<usize>; 2]) -> Vec<(f32, Grid)> {
        let find = |axis: usize, span: [f32; 2], count: usize| {
            Comb::find(&self.edges[axis].profile(span), sides[axis].clone(), count)
        };
        let mut grids = Vec::new();
        for axis in 0..2 {
            let mut tried: Vec<Comb> = Vec::new();
            let breadth = self.edges[axis].breadth as f32;
            for first in bands(breadth).flat_map(|band| find(axis, band, COMBS)) {
                if tried.iter().any(|other| other.is_like(&first)) {
                    continue;
                }
                tried.push(first);
                for second in find(1 - axis, first.span, COMBS) {
                    for first in find(axis, second.span, 1).into_iter().chain([first]) {
                        let grid = if axis == 0 { [first, second] } else { [second, first] };
                        grids.push((self.score(grid), grid));
                    }
                }
            }
        }
        let mut grids = distinct(grids);
        for (_, grid) in grids.clone() {
            for (axis, comb) in
                (0..2).flat_map(|axis| grid[axis].resized().map(move |it| (axis, it)))
            {
                let fits =
                    comb.span[0] > -2.0 && comb.span[1] < self.edges[axis].length as f32 + 2.0;
                if fits && sides[axis].contains(&comb.tiles) {
                    let grid = if axis == 0 { [comb, grid[1]] } else { [grid[0], comb] };
                    grids.push((self.score(grid), grid));
                }
            }
        }
        grids.retain(|&(_, grid)| !self.has_empty_rim(grid));
        distinct(grids)
    }

    /// The evidence along every side of every tile. Large and square tiles are likelier.
    fn score(&self, grid: Grid) -> f32 {
        let across = |axis: usize| {
            let lines = (0..grid[1 - axis].tiles).map(|line| grid[1 - axis].tile(line));
            lines.map(|span| grid[axis].score(&self.edges[axis].profile(span))).sum::<f32>()
        };
        let [width, height] = grid.map(|comb| comb.pitch());
        let squareness = 1.0 / (1.0 + 3.0 * (width / height).ln().powi(2));
        let [columns, rows] = [across(0), across(1)];
        // A window's own panels often make two rows or columns.
        let rarity: f32 = grid.iter().map(|comb| if comb.tiles == 2 { 0.6 } else { 1.0 }).product();
        (columns + rows - 0.5 * (columns - rows).abs())
            * width.min(height).powf(0.7)
            * squareness
            * rarity
    }

    /// Whether its first or last row or column shows no tiles: a line beside a board can happen to
    /// lie one tile away.
    fn has_empty_rim(&self, grid: Grid) -> bool {
        (0..2).any(|axis| {
            let lines = [0, grid[1 - axis].tiles - 1].map(|line| grid[1 - axis].tile(line));
            lines.iter().any(|&line| !grid[axis].shows(&self.edges[axis].profile(line)))
        })
    }

    fn is_outlined(&self, grid: Grid) -> bool {
        (0..2).all(|axis| {
            let profile = self.edges[axis].profile(grid[1 - axis].span);
            grid[axis].span.iter().all(|&end| profile.at(end) > 0.5)
        })
    }

    fn location(&self, score: f32, grid: Grid) -> Location {
        let size = Size::new(grid[0].tiles, grid[1].tiles).expect("a comb has a board's side");
        Location { corners: self.corners(grid), size, score, is_outlined: self.is_outlined(grid) }
    }

    fn corners(&self, grid: Grid) -> Quad {
        let [[left, right], [top, bottom]] = grid.map(|comb| comb.bounds());
        let frame = Quad::rectangle([0.0; 2], [0, 1].map(|axis| self.edges[axis].length as f32));
        self.part.locate(Quad::rectangle([left, top], [right, bottom]), frame)
    }
}

fn sides(size: Option<Size>) -> [RangeInclusive<usize>; 2] {
    match size {
        Some(size) => [size.width(), size.height()].map(|side| side..=side),
        None => [2..=MAX_SIDE, 2..=MAX_SIDE],
    }
}

/// The whole breadth, then overlapping halves and quarters of it.
fn bands(breadth: f32) -> impl Iterator<Item = [f32; 2]> {
    [1, 2, 4].into_iter().flat_map(move |parts: i32| {
        let half = breadth / (2 * parts) as f32;
        (0..2 * parts - 1).map(move |band| [band, band + 2].map(|end| end as f32 * half))
    })
}

/// The best of these grids, no two of them alike.
fn distinct(mut grids: Vec<(f32, Grid)>) -> Vec<(f32, Grid)> {
    grids.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best: Vec<(f32, Grid)> = Vec::new();
    for (score, grid) in grids.into_iter().filter(|&(score, _)| score > 0.0) {
        let is_like = |(_, it): &(f32, Grid)| it[0].is_like(&grid[0]) && it[1].is_like(&grid[1]);
        if best.len() < MAX_GRIDS && !best.iter().any(is_like) {
            best.push((score, grid));
        }
    }
    best
}
