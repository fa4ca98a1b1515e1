//! How well each tile continues each other one, to its right and below it.

use std::ops::Range;

use pathfinding::matrix::Matrix;

use super::margin::Side;
use crate::picture::{
    image::Colour,
    median,
    pieces::grid::Grid,
    pieces::raster::{Raster, TILE},
};

/// The points along an edge, and how many of them make a stretch.
const POINTS: usize = 32;
const STRETCH: usize = 4;

type Line = [Colour; POINTS];

/// For tiles side by side and for one above the other, the cost of the first being followed by the
/// second. The median seam, which is a wrong one, costs 0.
pub fn seam_costs(raster: &Raster, grid: &Grid, margin: f32) -> [Matrix<f32>; 2] {
    let cells = raster.size.cells();
    [0, 1].map(|axis| {
        let [ends, starts] = [1.0, -1.0].map(|sign| {
            let side = Side { axis, sign };
            let edge = |cell| {
                Edge::new(margin, |depth, along| {
                    raster.at(grid.point(cell, side.point(depth, along)))
                })
            };
            Vec::from_iter((0..cells).map(edge))
        });
        let costs = Matrix::from_fn(cells, cells, |(a, b)| ends[a].dissimilarity(&starts[b]));
        let usual = median(costs.values().copied());
        costs.map(|cost| cost - usual)
    })
}

/// One side of a tile, just inside its margin.
struct Edge {
    colours: Line,
    /// How the colours change on the way out of the tile.
    slopes: Line,
    /// How much they vary around each point.
    roughness: [f32; POINTS],
    /// The colours further in, which a line between the tiles has not tinged.
    deep: Line,
}

impl Edge {
    /// `colour` takes the depth into the tile, and the position along the side from -0.5 to 0.5.
    fn new(margin: f32, colour: impl Fn(f32, f32) -> Colour) -> Edge {
        const PIXELS: usize = TILE / POINTS;
        let along =
            |pixel: usize| ((pixel as f32 + 0.5) / TILE as f32 - 0.5) * (1.0 - 2.0 * margin);
        let line = |pixels_in: f32| -> Line {
            let colour = |pixel| colour(margin + pixels_in / TILE as f32, along(pixel));
            std::array::from_fn(|point| {
                Colour::mean((point * PIXELS..(point + 1) * PIXELS).map(colour))
            })
        };
        let colours = line(0.0);
        let slopes = difference(&colours, &line(2.0));
        let roughness = std::array::from_fn(|point| {
            let change = |near: usize| {
                slopes[near].energy() + (colours[near] - colours[point]).energy() / 2.0
            };
            around(point).map(change).sum::<f32>() / around(point).len() as f32
        });
        Edge { colours, slopes, roughness, deep: line(8.0) }
    }

    /// Minus the log-likelihood that the edges are the two sides of one seam. The weights are those
    /// under which the right arrangements of puzzles made from photographs were likeliest.
    fn dissimilarity(&self, other: &Edge) -> f32 {
        let [ours, theirs] = [&self.colours, &other.colours];
        // Each point may meet a neighbour of its opposite, since a shape may cross at a slant.
        let step = mean_log((0..POINTS).map(|point| {
            let steps = around(point)
                .flat_map(|near| [ours[point] - theirs[near], ours[near] - theirs[point]]);
            1.0 + steps.map(Colour::energy).fold(f32::INFINITY, f32::min)
        }));
        // A rough picture excuses a larger step.
        let roughness = mean_log(
            (0..POINTS).map(|point| 1.0 + (self.roughness[point] + other.roughness[point]) / 2.0),
        );
        let bend = mean_log(
            (0..POINTS).map(|point| 1.0 + (self.slopes[point] + other.slopes[point]).energy()),
        );
        let tint = mean_log(
            difference(&self.deep, &other.deep)
                .chunks(STRETCH)
                .map(|stretch| 0.5 + Colour::mean(stretch.iter().copied()).chroma().energy()),
        );
        1.42 * step - 2.12 * roughness + 0.33 * bend + 0.73 * tint + 0.66 * discord(ours, theirs)
    }
}

/// How differently two lines rise and fall: 0 if they are unrelated, and less if they agree.
fn discord(first: &Line, second: &Line) -> f32 {
    const NOISE: f32 = 8.0;
    let mut apart = NOISE;
    let mut together = NOISE;
    for point in STRETCH..POINTS {
        let [ours, theirs] = [first, second].map(|line| line[point] - line[point - STRETCH]);
        apart += (ours - theirs).energy();
        together += ours.energy() + theirs.energy();
    }
    (apart / together).ln()
}

/// A point and its neighbours.
fn around(point: usize) -> Range<usize> {
    point.saturating_sub(1)..POINTS.min(point + 2)
}

fn difference(first: &Line, second: &Line) -> Line {
    std::array::from_fn(|point| first[point] - second[point])
}

/// It takes one logarithm, of a product that [`POINTS`] squared colours cannot overflow.
fn mean_log(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.map(f64::from).product::<f64>().ln() as f32 / count
}
