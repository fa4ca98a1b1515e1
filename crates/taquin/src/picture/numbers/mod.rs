//! Reads numbered tiles.
//!
//! A network reads the marks that look like numbers, and those that line up make a lattice. Then
//! every site of the lattice is read, and an assignment gives each tile its cell.

mod blobs;
mod board;
mod lattice;
mod marks;
mod network;
mod sites;
mod window;

pub use board::NumberedBoard;

use super::{
    Picture,
    image::{Quad, distance},
};
use crate::{Goal, Size};
use window::{Sighting, Window};

const MAX_LATTICES: usize = 6;
/// A board with a smaller share of legible tiles is none.
const MIN_LEGIBLE: f32 = 0.55;
/// A board with these shares of the best one's merit and area may be the one that is meant.
const RIVAL_MERIT: f32 = 0.7;
const RIVAL_AREA: f32 = 0.5;

/// The numbered board in a picture, from a look at so many of its marks.
pub fn read(picture: &Picture, size: Option<Size>, marks: usize) -> Option<NumberedBoard> {
    read_windows(picture, marks::find(picture, marks), size)
}

/// The same where the tiles are known to lie, for numbers too faint to be found as marks.
pub fn read_tiles(picture: &Picture, corners: Quad, size: Size) -> Option<NumberedBoard> {
    let project = corners.projection();
    let [columns, rows] = [size.width(), size.height()].map(|side| side as f32);
    let windows = (0..size.cells()).flat_map(|cell| {
        let (row, column) = size.row_column(cell);
        let centre = project([(column as f32 + 0.5) / columns, (row as f32 + 0.5) / rows]);
        [0.2, 0.35, 0.55].map(|share| Window::upright(centre, share * corners.extent()[1] / rows))
    });
    read_windows(picture, windows.collect(), None)
}

fn read_windows(
    picture: &Picture,
    windows: Vec<Window>,
    size: Option<Size>,
) -> Option<NumberedBoard> {
    let lattices = lattice::find(sightings(picture, windows), MAX_LATTICES);
    let boards = lattices.into_iter().filter_map(|mut lattice| {
        let seen = sites::read(picture, &mut lattice);
        board::best(&lattice, &seen, size)
    });
    choose(boards.filter(|found| is_board(found, size)).collect())
}

/// The numbers in these windows, each once, the clearest first.
fn sightings(picture: &Picture, windows: Vec<Window>) -> Vec<Sighting> {
    let glances = windows.iter().map(|window| window.look(picture));
    let looks = glances.filter(|glance| glance.presence > 0.3).map(|it| it.window.look(picture));
    let mut looks =
        Vec::from_iter(looks.filter(|look| look.presence > 0.5 && look.clarity() > 0.3));
    looks.sort_by(|a, b| b.clarity().total_cmp(&a.clarity()));
    let mut sightings: Vec<Sighting> = Vec::new();
    for look in looks {
        let Window { centre, height, .. } = look.window;
        let overlaps = |other: &Sighting| distance(other.window.centre, centre) < 0.9 * height;
        if !sightings.iter().any(overlaps) {
            sightings.push(look);
        }
    }
    sightings
}

/// A few numbers can line up by chance, so a 2x2 board must be asked for.
fn is_board(found: &NumberedBoard, size: Option<Size>) -> bool {
    let tiles = (found.board.size().cells() - 1) as f32;
    found.corners.is_convex()
        && found.legible >= MIN_LEGIBLE
        && found.has_blank
        && (found.legible * tiles > 4.5 || found.legible == 1.0 && size.is_some())
}

/// The largest board, or the first of several. A solved one beside it only shows the goal.
fn choose(mut boards: Vec<NumberedBoard>) -> Option<NumberedBoard> {
    let best = boards.iter().map(NumberedBoard::merit).reduce(f32::max)?;
    boards.retain(|found| found.merit() > RIVAL_MERIT * best);
    let largest = boards.iter().map(|found| found.corners.area()).fold(0.0, f32::max);
    boards.retain(|found| found.corners.area() >= RIVAL_AREA * largest);
    let is_solved = |found: &NumberedBoard| {
        let goals = [Goal::Last, Goal::First, Goal::Snail];
        goals.iter().any(|goal| goal.board(found.board.size()).is_ok_and(|it| it == found.board))
    };
    if !boards.iter().all(is_solved) {
        boards.retain(|found| !is_solved(found));
    }
    let is_alone = boards.iter().all(|other| other.board == boards[0].board);
    let place = |found: &NumberedBoard| found.corners.0[0][0] + 4.0 * found.corners.0[0][1];
    let mut first = super::cheapest(boards, place);
    first.has_rivals = !is_alone;
    Some(first)
}
