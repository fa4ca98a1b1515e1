//! Undoes eddies: large rings of tiles that all want to go the same way round.
//!
//! Short beams cannot see an eddy, and it traps the sparse beam. A lap of the blank around a
//! rectangle turns all the tiles on its border by one cell.

use super::board::SweptBoard;
use crate::improve::{
    beam::mix,
    region::{Point, distance},
};

/// How many pairs of rows are tried for each lap.
const TRIALS: usize = 200;
/// Smaller rectangles are left to the beams.
const MIN_SIDE: usize = 8;
/// How far the tiles on a lap must want to go on average, in quarters of a step.
const PRICE: i32 = 3;
/// The best of many laps gains about this many standard deviations by chance alone.
const CHANCE: f64 = 4.0;

/// Makes laps while one pays, up to a limit that bounds the time.
pub(super) fn undo_eddies(board: &mut SweptBoard) {
    for _ in 0..2 * (board.size.width() + board.size.height()) {
        let Some(mut corners) = best_lap(board) else { return };
        let nearest = (0..corners.len()).min_by_key(|&at| distance(corners[at], board.blank));
        corners.rotate_left(nearest.expect("there are corners"));
        corners.iter().chain(&corners[..1]).for_each(|&corner| board.walk_straight(corner));
    }
}

/// The corners, in the blank's order, of a lap that lowers the tiles' squared distances by much
/// more than it and the way there cost.
fn best_lap(board: &SweptBoard) -> Option<[Point; 4]> {
    let (width, height) = (board.size.width(), board.size.height());
    let [rightwards, downwards] = running_sums(board);
    let noise = CHANCE * board.manhattan as f64 / board.size.cells() as f64;
    let mut best = (0, None);
    for trial in 0..TRIALS {
        let mut rows = [0, 1].map(|end| mix(board.moves.len() + 2 * trial + end) as usize % height);
        rows.sort();
        let [top, bottom] = rows;
        let sign = if trial % 2 == 0 { 1 } else { -1 };
        // Its rise from one column to another is what a lap between them gains.
        let potential = |x: usize| {
            let [upper, lower] = rows.map(|y| y * width + x);
            let clockwise =
                rightwards[upper] - rightwards[lower] + downwards[lower] - downwards[upper];
            4 * sign * clockwise - 2 * PRICE * x as i32
        };
        let mut lowest = (i32::MAX, 0);
        for right in (MIN_SIDE..width).filter(|_| bottom - top >= MIN_SIDE) {
            lowest = lowest.min((potential(right - MIN_SIDE), right - MIN_SIDE));
            let gain = potential(right) - lowest.0 - 2 * PRICE * (bottom - top) as i32;
            if gain > best.0 {
                let [left, right, top, bottom] = [lowest.1, right, top, bottom].map(|it| it as i32);
                let mut corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
                // The tiles go against the blank.
                if sign > 0 {
                    corners.reverse();
                }
                let way = corners.iter().map(|&corner| distance(corner, board.blank)).min()?;
                let length = f64::from(2 * (right - left + bottom - top));
                let wanted = (f64::from(gain) + f64::from(PRICE) * length) / 4.0;
                if gain - PRICE * way > best.0 && wanted > noise * length.sqrt() {
                    best = (gain - PRICE * way, Some(corners));
                }
            }
        }
    }
    best.1
}

/// By cell, the steps that tiles want to make: rightwards in its row so far, and down its column.
fn running_sums(board: &SweptBoard) -> [Vec<i32>; 2] {
    let width = board.size.width();
    let [mut rightwards, mut downwards] = [(); 2].map(|()| vec![0; board.size.cells()]);
    for y in 0..board.size.height() {
        for (x, cell) in (y * width..).take(width).enumerate() {
            let left = if x > 0 { rightwards[cell - 1] } else { 0 };
            let above = if y > 0 { downwards[cell - width] } else { 0 };
            rightwards[cell] = left + i32::from(board.homes[0][cell]) - x as i32;
            downwards[cell] = above + i32::from(board.homes[1][cell]) - y as i32;
        }
    }
    [rightwards, downwards]
}
