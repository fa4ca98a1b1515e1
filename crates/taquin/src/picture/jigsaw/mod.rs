//! Fits the tiles together by their edges, without the whole picture.
//!
//! An *arrangement* gives for each place the cell whose tile belongs there. Its cost is minus the
//! log of its likelihood, so the near misses of a search tell how sure each tile is.

mod beam;
mod costs;
mod margin;
mod seams;
mod search;

use super::{
    PictureError, alike, cheapest,
    colour::Colour,
    grid::Grid,
    raster::Raster,
    reading::{Placement, likeliest_swap},
};
use crate::Board;
use costs::{Costs, Joint};

/// The log-odds that a puzzle is solvable, which decides between readings that are close.
const SOLVABLE: f32 = 3.0;
/// The seams of one picture are not independent, so costs overstate the odds by about this factor.
const TEMPERATURE: f32 = 1.4;
/// The variance within the blank, above which it is doubtful, and above which it is no blank.
const DOUBTFUL_BLANK: f32 = 25.0;
const NO_BLANK: f32 = 400.0;
/// The [fit](Costs::fit) below which a reading is doubtful, and below which it is no puzzle.
const DOUBTFUL_FIT: f32 = 2.0;
const NO_FIT: f32 = 1.2;
/// On more cells the search may miss the best arrangement altogether, so no reading is sure.
const MAX_SURE_CELLS: usize = 25;

pub fn place(raster: &Raster, blank_home: usize) -> Result<Placement, PictureError> {
    let size = raster.size;
    let (grid, margin) = margin::find_tiles(raster);
    let contrasts = Vec::from_iter((0..size.cells()).map(|cell| contrast(raster, &grid, cell)));
    let seams = seams::seam_costs(raster, &grid, margin);
    let costs = Costs::new(size, blank_home, seams, &contrasts);

    let rivals = search::arrangements(&costs);
    let (_, best) =
        cheapest(
            &rivals,
            |(cost, arrangement)| {
                if is_solvable(&costs, arrangement) { *cost } else { cost + SOLVABLE }
            },
        );
    let blank = usize::from(best[blank_home]);
    let plausibility = plausibility(&costs, best, contrasts[blank])?;

    let mut looks = alike::classes(raster, &grid);
    // The blank is unlike every tile, even one of its colour.
    looks[blank] = size.cells();
    let classes = Vec::from_iter(best.iter().map(|&cell| looks[usize::from(cell)]));
    let mut places = vec![0; size.cells()];
    for (place, &cell) in best.iter().enumerate() {
        places[usize::from(cell)] = place;
    }
    let agreement = |&place: &usize| {
        likelihood(&rivals, |rival| looks[usize::from(rival[place])] == classes[place])
    };
    let confidence = places.iter().map(|place| plausibility * agreement(place)).collect();
    let likeliest_swap = likeliest_swap(size.cells(), blank, |first, second| {
        let mut swapped = best.clone();
        swapped.swap(places[first], places[second]);
        costs.of(&swapped)
    });
    Ok(Placement { places, blank, classes, confidence, likeliest_swap })
}

/// From 0 to 1, how much the picture looks like a puzzle at all, given its best arrangement.
fn plausibility(costs: &Costs, best: &[u8], blank_contrast: f32) -> Result<f32, PictureError> {
    let size = costs.size;
    let blank = usize::from(best[costs.blank_home]);
    let fit = costs.fit(&costs.joints, best);
    let as_seen = Vec::from_iter(0..size.cells() as u8);
    let mut joints = Joint::all(size);
    let fit_as_seen = costs.fit(&joints, &as_seen);
    joints.retain(|joint| joint.places.contains(&blank));
    let blank_fit = costs.fit(&joints, &as_seen);
    // In an uncut picture, or one read at the wrong size, most cells continue their neighbours,
    // and the emptiest is no exception.
    let looks_uncut = fit_as_seen > fit / 2.0;
    if (looks_uncut && blank_fit > fit_as_seen / 2.0) || blank_contrast > NO_BLANK {
        return Err(PictureError::NoBlank(size));
    }
    if fit < NO_FIT {
        return Err(PictureError::NoFit(size));
    }
    let blank_merges = looks_uncut && blank_fit > 0.0;
    let is_doubtful = blank_merges
        || blank_contrast > DOUBTFUL_BLANK
        || fit < DOUBTFUL_FIT
        || size.cells() > MAX_SURE_CELLS;
    Ok(if is_doubtful { 0.5 } else { 1.0 })
}

/// The share of the rivals' likelihood that belongs to those which pass the test.
fn likelihood(rivals: &[(f32, Vec<u8>)], test: impl Fn(&[u8]) -> bool) -> f32 {
    let least = rivals.iter().map(|&(cost, _)| cost).fold(f32::INFINITY, f32::min);
    let mut passing = 0.0;
    let mut total = 0.0;
    for (cost, rival) in rivals {
        let weight = ((least - cost) / TEMPERATURE).exp();
        total += weight;
        passing += if test(rival) { weight } else { 0.0 };
    }
    passing / total
}

fn is_solvable(costs: &Costs, arrangement: &[u8]) -> bool {
    let mut solved = Vec::from_iter(1..arrangement.len() as u16);
    solved.insert(costs.blank_home, 0);
    let mut tiles = solved.clone();
    for (&cell, &tile) in arrangement.iter().zip(&solved) {
        tiles[usize::from(cell)] = tile;
    }
    let board = |tiles| Board::new(costs.size, tiles).expect("each cell is used once");
    board(tiles).reaches(&board(solved))
}

/// The variance of the inside of a cell.
fn contrast(raster: &Raster, grid: &Grid, cell: usize) -> f32 {
    let colours = grid.sample(raster, cell, 24, 0.7);
    let mean = Colour::mean(colours.iter().copied());
    colours.iter().map(|&colour| (colour - mean).energy()).sum::<f32>() / colours.len() as f32
}
