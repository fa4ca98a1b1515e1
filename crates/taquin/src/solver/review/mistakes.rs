//! Judges a solution's moves exactly, from the last to the first.
//!
//! A move changes the distance to the goal by at most one. So with a shortest solution known after
//! a move, one or two bounded searches give a shortest solution before it, and they cost far less
//! than solving that board from nothing.

use super::{Mistake, join, slides_of, solved};
use crate::{
    Board, Metric, Move, Solver, Target,
    search::{Outcome, SearchContext},
};

/// The boards kept with the mistakes hold at most this many tiles in all.
const MAX_KEPT_TILES: usize = 1 << 25;

pub(super) struct Judged {
    /// In the order played.
    pub mistakes: Vec<Mistake>,
    /// How many of the first steps a limit left without a verdict.
    pub unjudged_steps: usize,
    /// A shortest solution of the board after those steps.
    pub shortest: Vec<Move>,
}

/// `moves` have led to `end`, which meets `target`.
pub(super) fn judge(
    solver: &Solver,
    target: &Target,
    end: Board,
    moves: &[Move],
    context: &SearchContext,
) -> Judged {
    let metric = context.metric;
    // Where the blank has one home, all solutions of a board have the same parity.
    let has_parity = metric == Metric::SingleTile && target.wanted().contains(&Some(0));
    let mut judged =
        Judged { mistakes: Vec::new(), unjudged_steps: moves.len(), shortest: Vec::new() };
    let mut board = end;
    for (number, played) in (1..=metric.length(moves)).rev().zip(slides_of(moves, metric).rev()) {
        if context.must_stop() || judged.mistakes.len() * board.size().cells() > MAX_KEPT_TILES {
            break;
        }
        played.iter().for_each(|step| _ = board.slide(step.opposite()));
        let after = metric.length(&judged.shortest);
        let mut known = played.to_vec();
        join(&mut known, &judged.shortest);
        let Some(shortest) =
            shorten(solver, &board, known, after.saturating_sub(1), has_parity, context)
        else {
            break;
        };
        let distance = metric.length(&shortest);
        if distance <= after {
            judged.mistakes.push(Mistake {
                number,
                board: board.clone(),
                played: played.to_vec(),
                better: slides_of(&shortest, metric).next().unwrap_or_default().to_vec(),
                distance,
                lost: after + 1 - distance,
            });
        }
        judged.shortest = shortest;
        judged.unjudged_steps -= played.len();
    }
    judged.mistakes.reverse();
    judged
}

/// A shortest solution, given a `known` one and a lower bound. It is `None` at a limit.
fn shorten(
    solver: &Solver,
    board: &Board,
    mut known: Vec<Move>,
    lower_bound: usize,
    has_parity: bool,
    context: &SearchContext,
) -> Option<Vec<Move>> {
    let least_gain = if has_parity { 2 } else { 1 };
    while context.metric.length(&known) >= lower_bound + least_gain {
        let bound = context.metric.length(&known) - least_gain;
        match solved(solver.solve_within(board, bound, context)) {
            Outcome::Found(shorter) => known = shorter,
            Outcome::Refuted => break,
            Outcome::Stopped => return None,
        }
    }
    Some(known)
}
