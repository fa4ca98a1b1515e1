//! From where the pieces belong to a board and its goal.

use crate::{
    Board, Goal, Size, Target,
    picture::{Doubt, Reading, cheapest, image::Quad},
};

/// An unsolvable reading is believed only if every tile has this confidence.
pub const CLEAR: f32 = 0.995;

/// Where each cell's piece belongs. A *place* is a cell of the whole picture.
pub struct Placement {
    /// By cell. The blank's is the place whose piece is missing.
    pub places: Vec<usize>,
    /// The cell that is empty.
    pub blank: usize,
    /// By place: a number that pieces share if they look the same.
    pub classes: Vec<usize>,
    /// By cell.
    pub confidence: Vec<f32>,
    /// The two cells, other than the blank, whose pieces fit best in each other's places.
    pub likeliest_swap: (usize, usize),
}

/// The two cells, other than `blank`, that cost least to swap.
pub fn likeliest_swap(
    cells: usize,
    blank: usize,
    cost: impl Fn(usize, usize) -> f32,
) -> (usize, usize) {
    let pairs = (0..cells).flat_map(|second| (0..second).map(move |first| (first, second)));
    cheapest(pairs.filter(|&(a, b)| a != blank && b != blank), |&(a, b)| cost(a, b))
}

impl Placement {
    /// Numbers the tiles as `solved` has them, or else in reading order.
    pub fn into_reading(self, size: Size, corners: Quad, solved: Option<Board>) -> Reading {
        let Placement { places, blank, classes, mut confidence, likeliest_swap } = self;
        let to_board = |tiles| Board::new(size, tiles).expect("each piece has its own place");
        let solved = solved.unwrap_or_else(|| {
            let mut tiles = Vec::from_iter(1..size.cells() as u16);
            tiles.insert(places[blank], 0);
            to_board(tiles)
        });
        let mut tiles = Vec::from_iter(places.iter().map(|&place| solved.tiles()[place]));
        let target = target(solved, &classes);
        let is_credible = target.is_reachable_from(&to_board(tiles.clone()))
            || confidence.iter().all(|&tile| tile >= CLEAR);
        let swapped = (!is_credible).then_some(likeliest_swap);
        if let Some((first, second)) = swapped {
            tiles.swap(first, second);
            for cell in [first, second] {
                confidence[cell] = (1.0 - confidence[cell]).min(0.5);
            }
        }
        let board = to_board(tiles);
        // A picture that was never cut reads as solved too, with a plain corner as its blank.
        let is_solved = target.is_met_by(&board);
        let goal = match target.is_exact() {
            true => Goal::Custom(target.board().clone()),
            false => Goal::Labelled(target),
        };
        let reading =
            Reading { board, goal, confidence, swapped, corners, is_numbered: false, doubt: None };
        let alike = |class| classes.iter().filter(|&other| other == class).count();
        let is_plain = classes.iter().any(|class| 2 * alike(class) > size.cells());
        reading.doubted_if(is_plain, Doubt::Plain).doubted_if(is_solved, Doubt::Uncut)
    }
}

fn target(solved: Board, classes: &[usize]) -> Target {
    let mut labels = vec![0; classes.len()];
    let tiles = || solved.tiles().iter().zip(classes).filter(|&(&tile, _)| tile != 0);
    for (&tile, class) in tiles() {
        let alike = tiles().filter(|&(_, other)| other == class).map(|(&other, _)| other);
        labels[usize::from(tile)] = alike.fold(tile, u16::min);
    }
    Target::labelled(solved, |tile| labels[usize::from(tile)].into())
}
