use super::{Dice, DistanceError};
use crate::{Board, Size};

pub(super) const MAX_CELLS: usize = 10;

/// Every board at one distance from the goal, found by breadth-first search.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    size: Size,
    distance: usize,
    /// Sorted, with four bits a cell and the first cell lowest.
    boards: Vec<u64>,
}

fn tile(board: u64, cell: usize) -> u64 {
    board >> (4 * cell) & 15
}

impl Layer {
    pub fn new(goal: &Board, distance: usize) -> Result<Layer, DistanceError> {
        let size = goal.size();
        let packed = goal.tiles().iter().rfold(0, |board, &tile| board << 4 | u64::from(tile));
        let (mut nearer, mut boards) = (Vec::new(), vec![packed]);
        for most in 0..distance {
            let mut further = Vec::new();
            for &board in &boards {
                let blank = (0..size.cells()).take_while(|&cell| tile(board, cell) != 0).count();
                further.extend(size.neighbours(blank).map(|(_, cell)| {
                    board ^ tile(board, cell) << (4 * cell) ^ tile(board, cell) << (4 * blank)
                }));
            }
            further.sort_unstable();
            further.dedup();
            // By parity no move stays within a layer.
            further.retain(|board| nearer.binary_search(board).is_err());
            if further.is_empty() {
                return Err(DistanceError::Impossible { size, most });
            }
            (nearer, boards) = (boards, further);
        }
        Ok(Layer { size, distance, boards })
    }

    pub fn distance(&self) -> usize {
        self.distance
    }

    pub fn pick(&self, dice: &mut Dice) -> Board {
        let board = self.boards[dice.below(self.boards.len())];
        let tiles = (0..self.size.cells()).map(|cell| tile(board, cell) as u16).collect();
        Board::new(self.size, tiles).expect("moves keep each tile once")
    }
}
