//! Which pieces look the same.

use crate::picture::{image::Colour, pieces::grid::Grid, pieces::raster::Raster};

/// Pieces are compared at this many pixels a side, over this share of their width.
const SIDE: usize = 24;
const SHARE: f32 = 0.88;
/// The most by which alike pieces differ, in levels of 255: over all, and at any one point.
const MAX_MEAN_DIFFERENCE: f32 = 1.5;
const MAX_DIFFERENCE: f32 = 6.0;

/// For each cell, the first cell of its class. Every two pieces of a class look the same, so a
/// gentle gradient does not chain into one class.
pub fn classes(raster: &Raster, grid: &Grid) -> Vec<usize> {
    let raster = raster.reduced(SIDE);
    let cells = 0..raster.size.cells();
    let pieces = Vec::from_iter(cells.map(|cell| grid.sample(&raster, cell, SIDE, SHARE)));
    let mut classes: Vec<usize> = Vec::new();
    for (cell, piece) in pieces.iter().enumerate() {
        let admits = |&class: &usize| {
            let mut members = (class..cell).filter(|&other| classes[other] == class);
            classes[class] == class && members.all(|other| look_the_same(piece, &pieces[other]))
        };
        classes.push((0..cell).find(admits).unwrap_or(cell));
    }
    classes
}

fn look_the_same(first: &[Colour], second: &[Colour]) -> bool {
    let mut squares = first.iter().zip(second).map(|(&a, &b)| (a - b).energy());
    squares.clone().sum::<f32>() <= MAX_MEAN_DIFFERENCE.powi(2) * first.len() as f32
        && squares.all(|square| square <= MAX_DIFFERENCE.powi(2))
}
