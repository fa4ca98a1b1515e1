use super::{Dice, DistanceError};
use crate::{Board, Size};

pub(super) const MAX_CELLS: usize = 10;

/// Every board at each distance from the goal, found by breadth-first search as far as is needed.
#[derive(Clone, Debug)]
pub(super) struct Layers {
    size: Size,
    /// Each is sorted, with four bits a cell and the first cell lowest.
    layers: Vec<Vec<u64>>,
}

fn tile(board: u64, cell: usize) -> u64 {
    board >> (4 * cell) & 15
}

impl Layers {
    pub fn new(goal: &Board) -> Layers {
        let packed = goal.tiles().iter().rfold(0, |board, &tile| board << 4 | u64::from(tile));
        Layers { size: goal.size(), layers: vec![vec![packed]] }
    }

    pub fn pick(&mut self, distance: usize, dice: &mut Dice) -> Result<Board, DistanceError> {
        while self.layers.len() <= distance {
            self.extend()?;
        }
        let layer = &self.layers[distance];
        let board = layer[dice.below(layer.len())];
        let tiles = (0..self.size.cells()).map(|cell| tile(board, cell) as u16).collect();
        Ok(Board::new(self.size, tiles).expect("moves keep each tile once"))
    }

    fn extend(&mut self) -> Result<(), DistanceError> {
        let size = self.size;
        let most = self.layers.len() - 1;
        let mut further = Vec::new();
        for &board in &self.layers[most] {
            let blank = (0..size.cells()).take_while(|&cell| tile(board, cell) != 0).count();
            further.extend(size.neighbours(blank).map(|(_, cell)| {
                board ^ tile(board, cell) << (4 * cell) ^ tile(board, cell) << (4 * blank)
            }));
        }
        further.sort_unstable();
        further.dedup();
        // By parity no move stays within a layer.
        if let Some(nearer) = self.layers.iter().nth_back(1) {
            further.retain(|board| nearer.binary_search(board).is_err());
        }
        if further.is_empty() {
            return Err(DistanceError::Impossible { size, most });
        }
        self.layers.push(further);
        Ok(())
    }
}
