//! From where the pieces belong to a solvable board.

use super::cheapest;
use crate::{Board, Goal, Size, Target, notation::Entry};

/// A tile with less confidence than this is doubtful.
const SURE: f32 = 0.95;

/// Where each cell's piece belongs. A *place* is a cell of the whole picture.
pub(super) struct Placement {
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
pub(super) fn likeliest_swap(
    cells: usize,
    blank: usize,
    cost: impl Fn(usize, usize) -> f32,
) -> (usize, usize) {
    let pairs = (0..cells).flat_map(|second| (0..second).map(move |first| (first, second)));
    cheapest(pairs.filter(|&(a, b)| a != blank && b != blank), |&(a, b)| cost(a, b))
}

/// A board as it was read from a picture. It can always reach its goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    board: Board,
    goal: Goal,
    confidence: Vec<f32>,
    swapped: Option<(usize, usize)>,
}

impl Reading {
    pub(super) fn new(placement: Placement, size: Size, solved: Option<Board>) -> Reading {
        let Placement { places, blank, classes, mut confidence, likeliest_swap } = placement;
        let to_board = |tiles| Board::new(size, tiles).expect("each piece has its own place");
        let solved = solved.unwrap_or_else(|| {
            let mut tiles = Vec::from_iter(1..size.cells() as u16);
            tiles.insert(places[blank], 0);
            to_board(tiles)
        });
        let mut tiles = Vec::from_iter(places.iter().map(|&place| solved.tiles()[place]));
        let target = target(solved, &classes);
        let is_solvable = target.is_reachable_from(&to_board(tiles.clone()));
        let swapped = (!is_solvable).then_some(likeliest_swap);
        if let Some((first, second)) = swapped {
            tiles.swap(first, second);
            for cell in [first, second] {
                confidence[cell] = (1.0 - confidence[cell]).min(0.5);
            }
        }
        let board = to_board(tiles);
        // A picture that was never cut reads as solved too, with a plain corner as its blank.
        if target.is_met_by(&board) {
            confidence.iter_mut().for_each(|tile| *tile = tile.min(0.5));
        }
        let goal = match target.is_exact() {
            true => Goal::Custom(target.board().clone()),
            false => Goal::Labelled(target),
        };
        Reading { board, goal, confidence, swapped }
    }

    /// The board. The piece in each cell belongs where the [goal's board](Goal::board) has its tile.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal to solve it for. Tiles that look the same are alike in it, and their label is the
    /// least of their numbers.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The board with its goal, for writing: alike tiles have one label.
    pub fn entry(&self) -> Entry {
        Entry::towards(self.board.clone(), self.goal.clone())
    }

    /// For each cell, from 0 to 1, how sure it is that its tile was read rightly.
    pub fn confidence(&self) -> &[f32] {
        &self.confidence
    }

    /// The cells that a person should check.
    pub fn doubtful(&self) -> Vec<usize> {
        (0..self.confidence.len()).filter(|&cell| self.confidence[cell] < SURE).collect()
    }

    /// Whether no cell is doubtful.
    pub fn is_sure(&self) -> bool {
        self.doubtful().is_empty()
    }

    /// The two cells whose tiles were swapped, if the best reading was unsolvable. Both are doubtful.
    pub fn swapped(&self) -> Option<(usize, usize)> {
        self.swapped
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
