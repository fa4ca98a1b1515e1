//! Finds a game's small copy of the whole picture, beside its board.

use super::{Grid, Outlines, SLANT_PIXELS, bands, comb::Comb, distinct};
use crate::picture::{Picture, image::Quad};

/// A preview needs this many pixels each way to be of use.
const MIN_SIDE: f32 = 40.0;
/// The least strength of its outline, and the edges that are tried as its left and right sides.
const MIN_OUTLINE: f32 = 0.55;
const SIDES: usize = 12;

/// The outlined rectangles of about the board's shape on all four sides of it, the best first.
pub fn previews(picture: &Picture, board: Quad) -> Vec<Quad> {
    let [width, height] = picture.frame().extent();
    let [[left, top], _, [right, bottom], _] = board.0;
    let margins = [
        [[0.0, 0.0], [left, height]],
        [[right, 0.0], [width, height]],
        [[0.0, 0.0], [width, top]],
        [[0.0, bottom], [width, height]],
    ];
    let mut found = Vec::new();
    for [near, far] in margins {
        if (0..2).all(|axis| far[axis] - near[axis] >= MIN_SIDE) {
            let part = Quad::rectangle(near, far);
            let copy = picture.straightened(part, SLANT_PIXELS);
            let outlines = Outlines { part, ..Outlines::upright(&copy) };
            found.extend(rectangles(&outlines).map(|(score, it)| (score, outlines.corners(it))));
        }
    }
    let aspect = |quad: &Quad| quad.extent()[0] / quad.extent()[1];
    found.retain(|(_, quad)| (0.7..1.4).contains(&(aspect(quad) / aspect(&board))));
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().map(|(_, quad)| quad).collect()
}

/// Each with its score. Unrelated lines make rectangles too, but not with whole sides.
fn rectangles(outlines: &Outlines) -> impl Iterator<Item = (f32, Grid)> {
    let [upright, level] = &outlines.edges;
    let sides = |band| Comb::find(&upright.profile(band), 1..=1, SIDES);
    let mut rectangles = Vec::new();
    for across in bands(upright.breadth as f32).flat_map(sides) {
        for down in Comb::find(&level.profile(across.span), 1..=1, SIDES) {
            let grid = [across, down];
            let halves = (0..2).flat_map(|axis| {
                let [start, end] = grid[1 - axis].span;
                [[start, (start + end) / 2.0], [(start + end) / 2.0, end]].map(|half| (axis, half))
            });
            let weakest = |(axis, half): (usize, [f32; 2])| {
                let profile = outlines.edges[axis].profile(half);
                grid[axis].span.map(|side| profile.at(side)).into_iter().fold(1.0, f32::min)
            };
            let shape = across.pitch() / down.pitch();
            if (0.4..2.5).contains(&shape) && across.pitch().min(down.pitch()) >= MIN_SIDE {
                let outline = halves.map(weakest).fold(1.0, f32::min);
                rectangles.push(((outline - MIN_OUTLINE) * across.pitch().min(down.pitch()), grid));
            }
        }
    }
    distinct(rectangles).into_iter()
}
