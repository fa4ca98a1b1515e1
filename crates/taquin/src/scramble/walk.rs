//! Finds a board at an exact distance along a random walk away from the goal.
//!
//! A move changes the distance by one, so a walk that has passed the distance has also met it.
//! Every choice depends on true distances alone, never on which solution the solver returned.

use super::{Dice, DistanceError};
use crate::{Board, Goal, Move, Observer, Size, Solver, heuristic::manhattan, rules::Position};

/// How many times the walk is extended before giving up.
const MAX_ROUNDS: usize = 500;

pub(super) fn to_distance(
    goal: &Board,
    distance: usize,
    dice: &mut Dice,
    solver: &Solver,
    observer: &dyn Observer,
) -> Result<Board, DistanceError> {
    let size = goal.size();
    if let Some(most) = furthest(goal).filter(|&most| distance > most) {
        return Err(DistanceError::Impossible { size, most });
    }
    if distance > size.cells() * (size.width() + size.height()) {
        return Err(DistanceError::OutOfReach);
    }
    let solver = solver.clone().goal(Goal::Custom(goal.clone())).optimal(true);
    let measure = |board: &Board| match solver.solve_with(board, observer) {
        Ok(solution) if solution.is_optimal() => Ok(solution.length()),
        _ => Err(DistanceError::OutOfReach),
    };
    let mut walk = Walk { position: Position::new(goal, goal), last: None };
    let (mut near, mut length) = (goal.clone(), distance);
    for round in 0..MAX_ROUNDS {
        // Proofs on large boards are only quick when nearly every move leads a tile from home.
        let pull = if size.cells() > 16 { 1000 } else { 3 + 2 * round };
        let moves: Vec<Move> = (0..length).map(|_| walk.step(pull, dice)).collect();
        let far = after(&near, &moves);
        let direct = round == 0 && manhattan(&walk.position) == distance;
        let reached = if direct { distance } else { measure(&far)? };
        if reached == distance {
            return Ok(far);
        } else if reached > distance {
            return bisect(near, &moves, distance, measure);
        }
        (near, length) = (far, (distance - reached) * if size.cells() > 16 { 1 } else { 4 });
    }
    Err(DistanceError::OutOfReach)
}

/// `moves` lead from `near`, which is closer than `distance`, to a board that is further. Both
/// have the parity of `distance`, and so has every board that is measured.
fn bisect(
    mut near: Board,
    mut moves: &[Move],
    distance: usize,
    measure: impl Fn(&Board) -> Result<usize, DistanceError>,
) -> Result<Board, DistanceError> {
    loop {
        let (first, second) = moves.split_at(moves.len() / 4 * 2);
        let middle = after(&near, first);
        match measure(&middle)?.cmp(&distance) {
            std::cmp::Ordering::Equal => return Ok(middle),
            std::cmp::Ordering::Greater => moves = first,
            std::cmp::Ordering::Less => (near, moves) = (middle, second),
        }
    }
}

fn after(board: &Board, moves: &[Move]) -> Board {
    let mut board = board.clone();
    board.play(moves).expect("a walk makes legal moves");
    board
}

struct Walk {
    position: Position,
    last: Option<Move>,
}

impl Walk {
    /// Makes a move that does not undo the last. One that takes a tile further from its home is
    /// `pull` times as likely as one that does not.
    fn step(&mut self, pull: usize, dice: &mut Dice) -> Move {
        let Position { size, blank, ref homes, .. } = self.position;
        let weights = Move::ALL.map(|step| match size.neighbour(blank, step) {
            Some(cell) if Some(step.opposite()) != self.last => {
                let home = usize::from(homes[cell]);
                if size.distance(blank, home) > size.distance(cell, home) { pull } else { 1 }
            }
            _ => 0,
        });
        let (mut draw, mut index) = (dice.below(weights.iter().sum()), 0);
        while draw >= weights[index] {
            (draw, index) = (draw - weights[index], index + 1);
        }
        self.position.slide(Move::ALL[index]);
        *self.last.insert(Move::ALL[index])
    }
}

/// A distance that no board exceeds, from published complete searches (lightln2/SlidingTilesSolver).
///
/// They keep the blank in a corner, so another goal adds the steps to the nearest one.
fn furthest(goal: &Board) -> Option<usize> {
    let size: Size = goal.size();
    let (width, height) = (size.width(), size.height());
    let from_corner = match (width.max(height), width.min(height)) {
        (4, 3) => 53,
        (6, 2) | (4, 4) => 80,
        (5, 3) => 84,
        (7, 2) => 108,
        (8, 2) => 140,
        _ => return None,
    };
    let (row, column) = size.row_column(goal.blank());
    Some(from_corner + row.min(height - 1 - row) + column.min(width - 1 - column))
}
