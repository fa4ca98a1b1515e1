//! Whether the best match is a puzzle at all, and how sure each of its tiles is.

use super::{Matcher, patch::Patch};
use crate::picture::{
    PictureError, logistic,
    pieces::placement::{CLEAR, Placement, likeliest_swap},
    reading::SURE,
};

/// The share of the contrast that the match leaves unexplained: below the first it is beyond doubt,
/// and above the second there is no match.
const CLOSE_MATCH: f32 = 0.15;
const NO_MATCH: f32 = 0.55;
/// The share of one tile's variance that, left unexplained, makes it as likely wrong as right.
const POOR_TILE: f32 = 0.65;
/// No light leaves less than this share of the contrast.
const FADED: f32 = 0.35;
/// The mean square by which nearly alike pieces differ.
const TWIN: f32 = 100.0;
/// The variance within a flat cell, beyond the noise.
const FLAT: f32 = 25.0;

pub fn conclude(matcher: &Matcher, classes: Vec<usize>) -> Result<Placement, PictureError> {
    let Matcher { tiles, pieces, noise, assignment, .. } = matcher;
    let size = matcher.seen.size;
    let cells = size.cells();
    let mut places = assignment.columns.clone();
    let blank = places.iter().position(|&place| place == cells).expect("each column is taken");
    // The missing piece's place, which is last, becomes the blank's.
    places.swap_remove(blank);

    let error = |cell: usize| matcher.difference((cell, places[cell]));
    // The error that unrelated pieces would have.
    let variance =
        |cell: usize| tiles[cell].contrast().detail() + pieces[places[cell]].contrast().detail();
    let others = || (0..cells).filter(|&cell| cell != blank);
    let errors: f32 = others().map(|cell| error(cell).detail().sqrt()).sum();
    let contrasts: f32 = others().map(|cell| (variance(cell) + 0.5).sqrt()).sum();
    let unexplained = errors / contrasts;
    // A plain picture matches any tiles, once the light has been taken to explain their contrast.
    let seen = Patch::all(matcher.seen, &matcher.seen_grid);
    let seen: f32 = others().map(|cell| seen[cell].contrast().detail().sqrt()).sum();
    if unexplained > NO_MATCH || contrasts < FADED * seen {
        return Err(PictureError::NoMatch(size));
    }
    // The supposed blank may show the very piece that should be missing.
    let blank_variance = tiles[blank].contrast().detail();
    if error(blank).detail() < blank_variance / 4.0 && error(blank).total() < 5.0 * noise.total() {
        return Err(PictureError::NoBlank(size));
    }

    // A blank with a pattern is known only by elimination.
    let is_blank_certain = blank_variance < FLAT + noise.detail() || unexplained < CLOSE_MATCH;
    let fit = |cell: usize| match cell == blank {
        true if is_blank_certain => 1.0,
        true => 0.5,
        false => logistic(20.0 * (POOR_TILE - error(cell).detail() / (variance(cell) + 4.0))),
    };
    let margins = assignment.margins(|place| classes.get(place).copied().unwrap_or(cells));
    // A loose match may have bent the light or the grid to fit, so its margins count for less.
    let temperature = 1.0 + 4.0 * unexplained;
    // The fitted light may be all that tells near twins apart, so they cannot prove it unsolvable.
    let most = |place: usize| {
        let mut others = (0..cells).filter(|&other| classes[other] != classes[place]);
        let has_twin = others.any(|other| pieces[other].difference(&pieces[place]).total() < TWIN);
        if has_twin { (SURE + CLEAR) / 2.0 } else { 1.0 }
    };
    let confidence =
        |cell| (fit(cell) * logistic(margins[cell] / temperature)).min(most(places[cell]));
    let confidence = (0..cells).map(confidence).collect();
    let swap_cost = |a, b| assignment.extra(a, b) + assignment.extra(b, a);
    let likeliest_swap = likeliest_swap(cells, blank, swap_cost);
    Ok(Placement { places, blank, classes, confidence, likeliest_swap })
}
