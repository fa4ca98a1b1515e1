//! Searches for alike tiles, partial goals and the multi-tile metric. docs/variants.md describes
//! the method.

mod all;
mod assignment;
mod beam;
mod bound;
mod classes;

pub(crate) use all::list_shortest;
use classes::Classes;

use crate::{
    Board, Move, Target,
    anytime::construct,
    rules::{Position, Symmetry},
    search::SearchContext,
};

/// Leaves in `context` the best solution of a solvable board, and a lower bound.
pub(crate) fn solve(board: &Board, target: &Target, context: &SearchContext) {
    let classes = Classes::new(target);
    context.prove(
        bound::Estimator::new(&classes, context.metric).estimate(&classes.state(board)).bound,
    );
    context.offer(first_solution(board, target, &classes, context));
    let mut width = 16;
    while !context.is_proven() && !context.must_stop() && width <= beam::widest(&classes, context) {
        beam::pass(board, &classes, width, context);
        width *= 4;
    }
}

fn first_solution(
    board: &Board,
    target: &Target,
    classes: &Classes,
    context: &SearchContext,
) -> Vec<Move> {
    if board.size().cells() == 4 {
        return target.circuit(board).expect("the board is solvable");
    }
    let assignment = assignment::assign(board, target, classes);
    if context.metric == crate::Metric::SingleTile {
        context.prove(assignment.bound);
    }
    let goal = assignment.goal;
    let symmetry = Symmetry::normalising(goal.size(), goal.blank());
    let moves = construct(&Position::new(board, &goal).seen_through(symmetry));
    until_solved(board, target, moves.into_iter().map(|step| symmetry.restore(step)).collect())
}

/// Drops the moves after the first solved board.
fn until_solved(board: &Board, target: &Target, mut moves: Vec<Move>) -> Vec<Move> {
    let is_wrong = |board: &Board, cell| usize::from(!target.accepts(cell, board.tiles()[cell]));
    let mut board = board.clone();
    let mut wrong: usize = (0..board.size().cells()).map(|cell| is_wrong(&board, cell)).sum();
    let mut made = 0;
    while wrong > 0 {
        let from = board.blank();
        let to = board.size().neighbour(from, moves[made]).expect("a solution's moves are legal");
        wrong -= is_wrong(&board, from) + is_wrong(&board, to);
        board.slide(moves[made]);
        wrong += is_wrong(&board, from) + is_wrong(&board, to);
        made += 1;
    }
    moves.truncate(made);
    moves
}
