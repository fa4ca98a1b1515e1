//! Shortens a finished solution by solving segments of it again, each as a puzzle of its own.

use super::{
    beam::mix, crop::Rectangle, pass::solve_either_way, small, sparse, widths::BeamWidths,
};
use crate::{
    Metric, Move, Size,
    heuristic::manhattan,
    platform::threads,
    puzzle::{Position, join},
    search::SearchContext,
};

/// The lengths of the segments, which the rounds take in turn.
const LENGTHS: [usize; 3] = [40, 100, 250];
/// The beams double in width after this many rounds, which take each length in both directions.
const ROUNDS_PER_WIDTH: usize = 2 * LENGTHS.len();

/// Shortens any solution of `start`, until the limits or until its beams are about a thousand wide.
/// The result is never longer. It is not offered to `context`.
pub(crate) fn shorten(start: &Position, moves: Vec<Move>, context: &SearchContext) -> Vec<Move> {
    shorten_for(start, moves, 7 * ROUNDS_PER_WIDTH, context)
}

/// The same for at most so many rounds, each of which takes about 100 nodes a move at first.
pub(super) fn shorten_for(
    start: &Position,
    mut moves: Vec<Move>,
    rounds: usize,
    context: &SearchContext,
) -> Vec<Move> {
    for round in (0..rounds).take_while(|_| !context.must_stop()) {
        let width = sparse::MIN_WIDTH << (round / ROUNDS_PER_WIDTH);
        let mut budget = BeamWidths::new(context, width, None);
        budget.passes = budget.free_threads();
        moves = solve_again(start, &moves, round, &budget);
    }
    moves
}

/// Cuts a solution into segments, elsewhere in each round, and solves each again.
fn solve_again(start: &Position, moves: &[Move], round: usize, budget: &BeamWidths) -> Vec<Move> {
    let length = LENGTHS[round % LENGTHS.len()];
    let offset = if length < moves.len() { mix(round) as usize % length } else { 0 };
    let (first, rest) = moves.split_at(offset);
    let mut blank = start.blank;
    let mut segments = Vec::new();
    for moves in std::iter::once(first).chain(rest.chunks(length)) {
        segments.push(Segment { size: start.size, blank, moves });
        blank = segments[segments.len() - 1].cells().last().expect("the blank starts somewhere");
    }
    let better =
        threads::map(budget.passes, &segments, |segment| segment.solve(round, &mut budget.clone()));
    let mut all = Vec::with_capacity(moves.len());
    for (segment, better) in segments.iter().zip(better) {
        join(&mut all, better.as_deref().unwrap_or(segment.moves).iter().copied());
    }
    all
}

/// Some moves of a blank that starts in the cell `blank`.
struct Segment<'a> {
    size: Size,
    blank: usize,
    moves: &'a [Move],
}

impl Segment<'_> {
    /// The cells that the blank is in, from first to last.
    fn cells(&self) -> impl Iterator<Item = usize> {
        let reached = self.moves.iter().scan(self.blank, |cell, &step| {
            *cell = self.size.neighbour(*cell, step).expect("a solution's moves are legal");
            Some(*cell)
        });
        std::iter::once(self.blank).chain(reached)
    }

    /// The puzzle that these moves solve, on the part of the board around them.
    fn position(&self) -> Position {
        let rectangle = Rectangle::around(self.size, self.cells()).grown();
        let size = rectangle.size().expect("a grown rectangle has two lines each way");
        let blank = rectangle.inner(self.blank);
        let homes = (0..size.cells()).map(|cell| cell as u16).collect();
        let mut end = Position { size, homes, blank, blank_home: blank };
        self.moves.iter().for_each(|&step| end.slide(step));
        end.reversed()
    }

    /// Other moves with the same effect. They may be as many, which gives later rounds a new start.
    fn solve(&self, round: usize, budget: &mut BeamWidths) -> Option<Vec<Move>> {
        if budget.context.must_stop() {
            return None;
        }
        let position = self.position();
        let length = self.moves.len();
        if position.is_solved() {
            return Some(Vec::new());
        }
        if manhattan(&position) == length {
            return None;
        }
        let moves = solve_either_way(&position, round % 2 == 1, |position| {
            if small::serves_any_goal(position.size) {
                small::solve(position, Metric::SingleTile, length, budget)
            } else {
                sparse::solve(position, length, round, budget)
            }
        })?;
        (moves.len() <= length).then_some(moves)
    }
}
