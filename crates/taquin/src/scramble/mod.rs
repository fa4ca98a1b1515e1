//! Dealing solvable boards.
//!
//! ```
//! use taquin::{Goal, scramble::Scrambler};
//!
//! let goal = Goal::Last.board("4x4".parse()?)?;
//! let board = Scrambler::new(goal.clone(), 7).deal();
//! assert!(board.reaches(&goal) && board != goal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dice;
mod layer;
mod walk;

use dice::Dice;
use layer::Layer;

use crate::{Board, Goal, Observer, Size, Solver};

/// Why no board was dealt at a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DistanceError {
    /// No board is that far from the goal.
    #[error("that distance is impossible: no {size} board needs more than {most} moves")]
    #[non_exhaustive]
    Impossible {
        /// The size of the goal.
        size: Size,
        /// No board is further from the goal than this.
        most: usize,
    },
    /// Such a board may exist, but none was found and proven within the limits.
    #[error("that distance is out of reach: no such board was found and proven within the limits")]
    OutOfReach,
}

/// Deals boards that reach one goal.
///
/// A seed gives the same boards on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Scrambler {
    goal: Board,
    dice: Dice,
    /// The boards at the distance last asked for, on sizes small enough to list them.
    layer: Option<Layer>,
}

impl Scrambler {
    /// A dealer of boards that reach `goal`.
    pub fn new(goal: Board, seed: u64) -> Scrambler {
        Scrambler { goal, dice: Dice::new(seed), layer: None }
    }

    /// A uniformly random board among those that reach the goal, other than the goal itself.
    pub fn deal(&mut self) -> Board {
        let size = self.goal.size();
        let board = |tiles| Board::new(size, tiles).expect("a shuffle keeps each tile once");
        loop {
            let mut tiles = self.goal.tiles().to_vec();
            for last in (1..tiles.len()).rev() {
                tiles.swap(last, self.dice.below(last + 1));
            }
            let mut dealt = board(tiles);
            if !dealt.reaches(&self.goal) {
                // This swap pairs each unsolvable board with its own solvable one.
                let (mut tiles, cell) =
                    (dealt.tiles().to_vec(), if dealt.blank() < 2 { 2 } else { 0 });
                tiles.swap(cell, cell + 1);
                dealt = board(tiles);
            }
            if dealt != self.goal {
                return dealt;
            }
        }
    }

    /// A board whose shortest solution has exactly `distance` moves.
    ///
    /// Up to 10 cells it is uniform among all such boards. A larger one comes from a random walk,
    /// and `solver` proves its distance. The solver's limits apply to each proof, and `observer`
    /// may cancel them. Neither changes which board is dealt, only whether one is. Beyond 25 cells
    /// the board's Manhattan distance usually equals `distance`, which needs no search.
    pub fn deal_at(
        &mut self,
        distance: usize,
        solver: &Solver,
        observer: &dyn Observer,
    ) -> Result<Board, DistanceError> {
        let solver = solver.clone().goal(Goal::Custom(self.goal.clone())).optimal(true);
        let measure = |board: &Board| match solver.solve_with(board, observer) {
            Ok(solution) if solution.is_optimal() => Ok(solution.length()),
            _ => Err(DistanceError::OutOfReach),
        };
        self.deal_measured(distance, &measure, observer)
    }

    /// The same, where `measure` gives a board's distance from the goal. For a board beyond
    /// `distance`, any number beyond it will do.
    pub(crate) fn deal_measured(
        &mut self,
        distance: usize,
        measure: &dyn Fn(&Board) -> Result<usize, DistanceError>,
        observer: &dyn Observer,
    ) -> Result<Board, DistanceError> {
        if self.goal.size().cells() > layer::MAX_CELLS {
            return walk::to_distance(&self.goal, distance, &mut self.dice, measure, observer);
        }
        let layer = match self.layer.take() {
            Some(layer) if layer.distance() == distance => layer,
            _ => Layer::new(&self.goal, distance)?,
        };
        Ok(self.layer.insert(layer).pick(&mut self.dice))
    }
}
