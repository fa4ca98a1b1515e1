//! Short solutions at any size: the ordinary searches' way to one solved board, cut off as soon as
//! it passes any.

use super::{Method, budget::Budget};
use crate::{
    Board, Move, Note, Observer, Progress, Target,
    anytime::{Anytime, construct},
    rules::{Position, Symmetry},
    search::SearchContext,
};

pub(super) struct Shortening<'a> {
    board: &'a Board,
    target: &'a Target,
    /// The board on its way to the chosen goal, as seen through `symmetry`.
    start: Position,
    symmetry: Symmetry,
    first_solution: Vec<Move>,
}

impl<'a> Shortening<'a> {
    /// Offers `context` a first solution. `goal` is a solved board that `board` can reach.
    pub fn new(
        board: &'a Board,
        target: &'a Target,
        goal: &Board,
        context: &SearchContext,
    ) -> Self {
        let symmetry = Symmetry::normalising(goal.size(), goal.blank());
        let start = Position::new(board, goal).seen_through(symmetry);
        let first_solution = construct(&start);
        let restored = Move::ALL.map(|step| symmetry.restore(step));
        let moves = first_solution.iter().map(|&step| restored[step as usize]).collect();
        context.offer(until_solved(board, target, moves));
        Shortening { board, target, start, symmetry, first_solution }
    }
}

impl Method for Shortening<'_> {
    fn run(&mut self, budget: Budget) {
        if budget.is_spent() {
            return;
        }
        let context = budget.context;
        let relay = Relay { board: self.board, target: self.target, context };
        budget.nest(&relay, self.symmetry, |nested| {
            nested.offer(std::mem::take(&mut self.first_solution));
            let mut anytime = Anytime::new(&self.start);
            let mut can_improve = true;
            while can_improve && !budget.is_spent() && !nested.must_stop() {
                let (length, bound) = (context.best_length(), context.lower_bound());
                context.observer.progress(Progress::Shortening { length, bound });
                can_improve = anytime.improve(nested, true);
            }
        });
    }
}

/// Offers the ordinary search's solutions to the search of the real goal.
struct Relay<'a> {
    board: &'a Board,
    target: &'a Target,
    context: &'a SearchContext<'a>,
}

impl Observer for Relay<'_> {
    fn progress(&self, progress: Progress<'_>) {
        if let Progress::Improved(solution) = progress {
            self.context.offer(until_solved(self.board, self.target, solution.moves().to_vec()));
        }
    }

    fn note(&self, note: &Note) {
        self.context.observer.note(note);
    }

    fn cancelled(&self) -> bool {
        self.context.is_proven() || self.context.must_stop()
    }
}

/// Drops the moves after the first solved board.
fn until_solved(board: &Board, target: &Target, mut moves: Vec<Move>) -> Vec<Move> {
    if target.is_exact() {
        return moves;
    }
    let is_wrong = |board: &Board, cell| usize::from(!target.accepts(cell, board.tiles()[cell]));
    let mut board = board.clone();
    let mut wrong: usize = (0..board.size().cells()).map(|cell| is_wrong(&board, cell)).sum();
    let mut made = 0;
    while wrong > 0 {
        let from = board.blank();
        let tile = board.slide(moves[made]).expect("a solution's moves are legal");
        let to = board.blank();
        wrong += is_wrong(&board, from) + is_wrong(&board, to);
        wrong -= usize::from(!target.accepts(from, 0)) + usize::from(!target.accepts(to, tile));
        made += 1;
    }
    moves.truncate(made);
    moves
}
