//! Where the tiles lie on a raster: a frame, or corners that are a little off, shift them.

use crate::Size;
use crate::picture::{
    cheapest,
    image::Colour,
    image::Point,
    least_squares::LeastSquares,
    median,
    pieces::raster::{Raster, TILE},
};

/// How many pixels to each side of its even position a line between tiles is looked for.
const REACH: usize = TILE / 5;
/// The most pixels by which a line's ends may lie to the side of its middle.
const MAX_SLANT: i32 = TILE as i32 / 10;
/// The points at which a line is examined, for each tile along it.
const STATIONS: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    size: Size,
    /// For x and for y, the shift of the top left, top right, bottom left and bottom right corners.
    pub shifts: [[f32; 4]; 2],
    /// The share of a cell's width that its piece fills. It is under 1 if tiles have gaps.
    pub zoom: f32,
}

impl Grid {
    pub fn even(size: Size) -> Grid {
        Grid { size, shifts: [[0.0; 4]; 2], zoom: 1.0 }
    }

    /// The grid that follows the lines between the tiles, or the breaks in the picture there.
    pub fn detect(raster: &Raster) -> Grid {
        let mut grid = Grid::even(raster.size);
        let sides = [raster.size.width(), raster.size.height()];
        for axis in 0..2 {
            let length = sides[1 - axis];
            let point = |across: f32, along: f32| match axis {
                0 => [across, along],
                _ => [along, across],
            };
            let mut fit = LeastSquares::new([1e-3; 4]);
            for line in 1..sides[axis] {
                let across = line as f32;
                let found =
                    find_line(length, |shift, along| raster.at(point(across + shift, along)));
                for (along, shift) in [0, length].into_iter().zip(found.shifts) {
                    fit.observe(grid.weights(point(across, along as f32)), shift, found.strength);
                }
            }
            grid.shifts[axis] = fit.solve();
        }
        grid
    }

    /// The position of a point of a cell's piece, which reaches from -0.5 to 0.5 each way.
    pub fn point(&self, cell: usize, [x, y]: Point) -> Point {
        let (row, column) = self.size.row_column(cell);
        let even = [column as f32 + 0.5 + x * self.zoom, row as f32 + 0.5 + y * self.zoom];
        let weights = self.weights(even);
        [0, 1].map(|axis| {
            even[axis]
                + (0..4).map(|corner| weights[corner] * self.shifts[axis][corner]).sum::<f32>()
        })
    }

    /// The colours at `side` by `side` points, spread evenly over this share of a piece's width.
    pub fn sample(&self, raster: &Raster, cell: usize, side: usize, share: f32) -> Vec<Colour> {
        let offset = |index: usize| ((index as f32 + 0.5) / side as f32 - 0.5) * share;
        let mut colours = Vec::with_capacity(side * side);
        for y in (0..side).map(offset) {
            colours.extend((0..side).map(|x| raster.at(self.point(cell, [offset(x), y]))));
        }
        colours
    }

    /// How much each corner's shift moves a point.
    fn weights(&self, [x, y]: Point) -> [f32; 4] {
        let right = x / self.size.width() as f32;
        let down = y / self.size.height() as f32;
        [(1.0 - right) * (1.0 - down), right * (1.0 - down), (1.0 - right) * down, right * down]
    }
}

struct Line {
    /// How far its two ends lie to the side, in tiles.
    shifts: [f32; 2],
    strength: f32,
}

/// Finds a line that is `length` tiles long, given the colour at each distance beside and along
/// its even position.
fn find_line(length: usize, colour: impl Fn(f32, f32) -> Colour) -> Line {
    let stations = length * STATIONS;
    let span = REACH + MAX_SLANT as usize;
    // The root makes a faint edge along the whole line count for more than a short, bold one.
    let edges_at = |station: usize| {
        let along = (station as f32 + 0.5) / STATIONS as f32;
        let beside = |pixel: usize| (pixel as f32 - span as f32 - 0.5) / TILE as f32;
        let colours = Vec::from_iter((0..2 * span + 2).map(|pixel| colour(beside(pixel), along)));
        Vec::from_iter(colours.windows(2).map(|pair| (pair[1] - pair[0]).energy().sqrt().sqrt()))
    };
    let edges = Vec::from_iter((0..stations).map(edges_at));
    let profile = |slant: i32| {
        let mut sums = [0.0; 2 * REACH + 1];
        for (station, edges) in edges.iter().enumerate() {
            let from_middle = (2 * station + 1) as f32 / stations as f32 - 1.0;
            let start = (MAX_SLANT as f32 + slant as f32 * from_middle).round() as usize;
            for (sum, edge) in sums.iter_mut().zip(&edges[start..]) {
                *sum += edge / stations as f32;
            }
        }
        let usual = median(sums.iter().copied());
        (slant, Vec::from_iter(sums.iter().map(|sum| (sum - usual).max(0.0))))
    };
    let sharpness = |profile: &[f32]| profile.iter().map(|edge| edge.powi(3)).sum::<f32>();
    let (slant, profile) = cheapest((-MAX_SLANT..=MAX_SLANT).map(profile), |(_, p)| -sharpness(p));
    // A drawn line has two edges, and its middle is halfway between them.
    let strength = profile.iter().copied().fold(0.0, f32::max);
    let is_edge = |&edge: &f32| edge >= strength / 2.0;
    let first = profile.iter().position(is_edge).unwrap_or(REACH);
    let last = profile.iter().rposition(is_edge).unwrap_or(REACH);
    let middle = (first + last) as f32 / 2.0 - REACH as f32;
    Line { shifts: [-slant, slant].map(|end| (middle + end as f32) / TILE as f32), strength }
}
