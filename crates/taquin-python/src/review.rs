//! Judges somebody's solution: whether it is right, and where it lost moves.

use pyo3::{prelude::*, types::PyDict};
use taquin::{
    Metric, Move, Target,
    notation::{Claim, Entry, MovesError, Notation},
};

use crate::{
    board::PyBoard,
    errors::invalid,
    moves::{self, letters},
    solve::{Request, Solved},
};

/// The fields of `taquin.Verdict`.
#[derive(Default, IntoPyObject)]
pub struct Verdict {
    error: Option<String>,
    length: Option<usize>,
    multi_tile_length: Option<usize>,
    lower_bound: Option<usize>,
    shortest: Option<usize>,
}

#[pyfunction]
pub fn verify(
    board: &Bound<'_, PyAny>,
    solution: &Bound<'_, PyAny>,
    notation: &str,
    options: &Bound<'_, PyDict>,
) -> PyResult<Verdict> {
    let request = Request::read(board, options)?;
    let Request { options, entry } = &request;
    let target = request.goal().target(entry.board.size()).map_err(invalid)?;
    let wrong = |error: String| Ok(Verdict { error: Some(error), ..Verdict::default() });
    let (moves, notation) = match moves::read_claim(&options.reader, entry, solution, notation)? {
        Ok(Claim::Moves { moves, notation }) => (moves, notation),
        Ok(Claim::Unsolvable) if target.is_reachable_from(&entry.board) => {
            return wrong("the board is solvable".to_owned());
        }
        Ok(Claim::Unsolvable) => return Ok(Verdict::default()),
        Err(MovesError::Unreadable(cause)) => return Err(invalid(cause)),
        Err(illegal) => return wrong(illegal.to_string()),
    };
    if let Some(fault) = fault(entry, &moves, &target) {
        return wrong(fault + hint(entry, &moves, &target, notation));
    }
    let length = options.metric.length(&moves);
    let found = request.solve()?;
    let best = length.min(found.length());
    Ok(Verdict {
        error: None,
        length: Some(length),
        multi_tile_length: Some(Metric::MultiTile.length(&moves)),
        lower_bound: Some(found.lower_bound()),
        shortest: (best == found.lower_bound()).then_some(best),
    })
}

fn fault(entry: &Entry, moves: &[Move], target: &Target) -> Option<String> {
    let mut board = entry.board.clone();
    match board.play(moves) {
        Ok(()) if target.is_met_by(&board) => None,
        Ok(()) => Some("the moves do not end at the goal".to_owned()),
        Err(illegal) => Some(format!("move {} takes the blank off the board", illegal.index + 1)),
    }
}

/// The commonest reason for a wrong solution is to take the letters the other way round.
fn hint(entry: &Entry, moves: &[Move], target: &Target, notation: Notation) -> &'static str {
    let opposite: Vec<_> = moves.iter().map(|step| step.opposite()).collect();
    match notation {
        _ if fault(entry, &opposite, target).is_some() => "",
        Notation::Blank => "; they work as the tile's directions, so pass notation=\"tile\"",
        Notation::Tile => "; they work as the blank's directions, so pass notation=\"blank\"",
        _ => "",
    }
}

/// The fields of `taquin.Review`.
#[derive(IntoPyObject)]
pub struct Review {
    length: usize,
    mistakes: Vec<Mistake>,
    unjudged: usize,
    shortcuts: Vec<(usize, usize, String)>,
    improved: Solved,
}

#[derive(IntoPyObject)]
struct Mistake {
    number: usize,
    board: PyBoard,
    played: String,
    better: String,
    distance: usize,
    lost: usize,
}

#[pyfunction]
pub fn review(
    board: &Bound<'_, PyAny>,
    solution: &Bound<'_, PyAny>,
    notation: &str,
    options: &Bound<'_, PyDict>,
) -> PyResult<Review> {
    let request = Request::read(board, options)?;
    let entry = &request.entry;
    let moves = moves::read(&request.options.reader, entry, solution, notation)?;
    let solver = request.solver()?;
    let review = request.run(move |board, observer| solver.review(board, &moves, observer))?;
    let review = review.map_err(invalid)?;
    let mistakes = review.mistakes.into_iter().map(|mistake| Mistake {
        number: mistake.number,
        board: PyBoard::of(entry, mistake.board),
        played: letters(&mistake.played),
        better: letters(&mistake.better),
        distance: mistake.distance,
        lost: mistake.lost,
    });
    let shortcuts = review.shortcuts.iter().map(|cut| (cut.first, cut.last, letters(&cut.moves)));
    Ok(Review {
        length: review.length,
        mistakes: mistakes.collect(),
        unjudged: review.unjudged,
        shortcuts: shortcuts.collect(),
        improved: Solved::new(entry, &review.improved),
    })
}
