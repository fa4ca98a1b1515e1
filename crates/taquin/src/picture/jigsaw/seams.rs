//! How well each tile continues each other one, to its right and below it.

use pathfinding::matrix::Matrix;

use crate::picture::{
    colour::Colour,
    grid::Grid,
    raster::{Raster, TILE},
};

/// The points along an edge.
const POINTS: usize = 32;

/// The colours along one side of a tile.
struct Edge {
    outer: [Colour; POINTS],
    /// A little further in.
    inner: [Colour; POINTS],
    rough: [f32; POINTS],
}

impl Edge {
    /// `colour` takes the depth into the tile, and the position along the side from -0.5 to 0.5.
    fn new(inset: f32, colour: impl Fn(f32, f32) -> Colour) -> Edge {
        let line = |depth: f32| -> [Colour; POINTS] {
            std::array::from_fn(|point| {
                let along =
                    |third: usize| ((3 * point + third) as f32 + 0.5) / (3 * POINTS) as f32 - 0.5;
                Colour::mean((0..3).map(|third| colour(depth, along(third) * (1.0 - 2.0 * inset))))
            })
        };
        let outer = line(inset);
        let inner = line(inset + 2.0 / TILE as f32);
        let rough = std::array::from_fn(|p| {
            let r = p.saturating_sub(1)..(p + 2).min(POINTS);
            let n = r.len() as f32;
            r.map(|q| (outer[q] - inner[q]).energy() + 0.5 * (outer[q] - outer[p]).energy())
                .sum::<f32>()
                / n
        });
        Edge { outer, inner, rough }
    }

    /// How unlike the two sides of one seam the edges are.
    fn dissimilarity(&self, other: &Edge) -> f32 {
        let steps: [Colour; POINTS] = std::array::from_fn(|point| {
            let slopes =
                (self.outer[point] - self.inner[point]) - (other.outer[point] - other.inner[point]);
            other.outer[point] - self.outer[point] - slopes * 0.25
        });
        let band = |length: usize, k: usize, w: [f32; 2]| {
            let mut brightness = 1f64;
            let mut chroma = 1f64;
            for steps in steps.chunks(length) {
                let step = Colour::mean(steps.iter().copied());
                brightness *= f64::from(step.brightness().powi(2) + 2.0);
                chroma *= f64::from(step.chroma().energy() + 0.5);
            }
            (w[0] * brightness.ln() as f32 + w[1] * chroma.ln() as f32) * length as f32
                / POINTS as f32
        };
        let mut both = 1f64;
        let mut each = 1f64;
        for point in 0..POINTS {
            let a = f64::from(self.rough[point] + 1.0);
            let b = f64::from(other.rough[point] + 1.0);
            both *= (a + b) / 2.0;
            each *= (a * b).sqrt();
        }
        band(1, 26, [2.0, 1.5])
            + band(8, 28, [0.3, 0.7])
            + (3.0 * (both / each).ln() as f32 + -1.0 * both.ln() as f32) / POINTS as f32
    }
}

/// For tiles side by side and for one above the other, the log-odds against the first being
/// followed by the second.
pub struct Seams(pub [Matrix<f32>; 2]);

impl Seams {
    /// The edges are read `inset` into the tiles, to stay clear of lines between them.
    pub fn new(raster: &Raster, grid: &Grid, inset: f32) -> Seams {
        let cells = raster.size.cells();
        Seams([0, 1].map(|axis| {
            let edges = |side: f32| {
                Vec::from_iter((0..cells).map(|cell| {
                    Edge::new(inset, |depth, along| {
                        let mut offset = [along; 2];
                        offset[axis] = side * (0.5 - depth);
                        raster.at(grid.point(cell, offset))
                    })
                }))
            };
            let ends = edges(1.0);
            let starts = edges(-1.0);
            let costs = Matrix::from_fn(cells, cells, |(a, b)| ends[a].dissimilarity(&starts[b]));
            // Plain edges are close to everything, so a seam counts by how it beats its rivals.
            let others = |cell: usize| (0..cells).filter(move |&other| other != cell);
            let after =
                Vec::from_iter((0..cells).map(|a| soft_minimum(others(a).map(|b| costs[(a, b)]))));
            let before =
                Vec::from_iter((0..cells).map(|b| soft_minimum(others(b).map(|a| costs[(a, b)]))));
            Matrix::from_fn(cells, cells, |(a, b)| costs[(a, b)] - (after[a] + before[b]) / 2.0)
        }))
    }

    /// How strongly the tiles prefer some neighbours to others. Those that they have in the picture
    /// are left out, since a grid that misses the seams would make them fit perfectly.
    pub fn clarity(&self, width: usize) -> f32 {
        let mut sum = 0.0;
        for (costs, stride) in self.0.iter().zip([1, width]) {
            for first in 0..costs.rows {
                let others =
                    (0..costs.rows).filter(|&second| second != first && second != first + stride);
                sum -= others.map(|second| costs[(first, second)]).fold(0.0, f32::min);
            }
        }
        sum
    }
}

fn soft_minimum(costs: impl Iterator<Item = f32>) -> f32 {
    let softness = 3.0;
    let weights = Vec::from_iter(costs.map(|cost| f64::from(-cost / softness).exp()));
    -softness * (weights.iter().sum::<f64>() / weights.len() as f64).ln() as f32
}
