//! Fits the tiles together by their edges, without the whole picture.
//!
//! An *arrangement* gives for each place the cell whose tile belongs there, or says that its piece
//! is missing. Its cost is minus the log of its likelihood, so
//! the near misses of a search tell how sure each tile is.

mod beam;
mod costs;
mod margin;
mod seams;
mod search;

use crate::Board;
use crate::picture::{
    PictureError, cheapest,
    image::Colour,
    pieces::alike,
    pieces::grid::Grid,
    pieces::placement::{Placement, likeliest_swap},
    pieces::raster::Raster,
};
use costs::Costs;

/// The log-odds that a puzzle is solvable, which decides between readings that are close.
const SOLVABLE: f32 = 3.0;
/// The seams of one picture are not independent, so costs overstate the odds by about this factor.
const TEMPERATURE: f32 = 1.6;
/// The variance within the blank, above which it is doubtful, and above which it is no blank.
const DOUBTFUL_BLANK: f32 = 25.0;
const NO_BLANK: f32 = 400.0;
/// The [fit](Costs::fit) below which a reading is doubtful, and below which it is no puzzle.
const DOUBTFUL_FIT: f32 = 2.0;
const NO_FIT: f32 = 1.2;
/// On more cells the search may miss the best arrangement altogether, so no reading is sure.
const MAX_SURE_CELLS: usize = 25;

pub fn place(raster: &Raster, blank_home: Option<usize>) -> Result<Placement, PictureError> {
    let size = raster.size;
    let (grid, margin) = margin::find_tiles(raster);
    let contrasts = Vec::from_iter((0..size.cells()).map(|cell| contrast(raster, &grid, cell)));
    let seams = seams::seam_costs(raster, &grid, margin);
    let costs = Costs::new(size, blank_home, seams, &contrasts);

    let mut rivals = search::arrangements(&costs);
    for (cost, _) in rivals.iter_mut().filter(|(_, rival)| !is_solvable(&costs, rival)) {
        *cost += SOLVABLE;
    }
    let (_, best) = cheapest(&rivals, |(cost, _)| *cost);
    let (blank, home) = costs.blank(best);
    let blank = usize::from(blank);
    let plausibility = plausibility(&costs, best, contrasts[blank])?;

    let mut looks = alike::classes(raster, &grid);
    // The blank is unlike every tile, even one of its colour.
    looks[blank] = size.cells() + 1;
    looks.push(size.cells());
    let classes = Vec::from_iter(best.iter().map(|&cell| looks[usize::from(cell)]));
    let place_of =
        |cell: usize| best.iter().position(|&it| usize::from(it) == cell).unwrap_or(home);
    let places = Vec::from_iter((0..size.cells()).map(place_of));
    let agreement = |&place: &usize| {
        likelihood(&rivals, |rival| {
            looks[usize::from(rival[place])] == classes[place]
                && (place != home || !rival.contains(&(blank as u8)))
        })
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
    let (blank, home) = costs.blank(best);
    let fit = costs.fit(|joint| !joint.places.contains(&home), best);
    let as_seen = Vec::from_iter(0..size.cells() as u8);
    let fit_as_seen = costs.fit(|_| true, &as_seen);
    let blank_fit = costs.fit(|joint| joint.places.contains(&blank.into()), &as_seen);
    // In an uncut picture, or one read at the wrong size, most cells continue their neighbours,
    // and the emptiest is no exception.
    let looks_uncut = fit_as_seen > fit / 2.0;
    // A blank may show a logo, but then the pieces must fit well without it.
    let is_patterned = blank_contrast > NO_BLANK && (looks_uncut || fit < 1.5 * DOUBTFUL_FIT);
    if (looks_uncut && blank_fit > fit_as_seen / 2.0) || is_patterned {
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
    solved.insert(costs.blank(arrangement).1, 0);
    let mut tiles = vec![0; solved.len()];
    for (&cell, &tile) in arrangement.iter().zip(&solved).filter(|&(_, &tile)| tile != 0) {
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
