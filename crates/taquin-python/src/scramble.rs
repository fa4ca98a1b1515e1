//! Deals boards.

use std::{
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use numpy::PyArray3;
use pyo3::{prelude::*, types::PyDict};
use taquin::{
    Note, Observer, Progress,
    notation::{Entry, Notation},
    scramble::{DistanceError, Scrambler},
};

use crate::{
    errors::{LimitError, invalid},
    input::{BoardWriter, Options, keywords},
    watch::{self, Watcher},
};

type Any<'a, 'py> = &'a Bound<'py, PyAny>;

#[pyfunction]
pub fn scramble<'py>(
    count: Any,
    seed: Any,
    distance: Option<Any>,
    walk: Option<Any>,
    unsolvable: bool,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyArray3<i32>>> {
    let count = keywords::take("count", "a whole number from 0", count)?;
    let seed = keywords::number("seed", seed)?;
    let distance = distance.map(|range| keywords::range("distance", range)).transpose()?;
    let walk = walk.map(|range| keywords::range("walk", range)).transpose()?;
    let options = Options::read(options)?;
    let solved = options.reader.solved_board()?;
    let size = solved.board.size();
    let target = options.reader.goal_of(&solved).target(size).map_err(invalid)?;
    let mut scrambler = Scrambler::for_target(target, seed)
        .ok_or_else(|| invalid("every board meets that goal"))?
        .metric(options.metric);

    let deal: &(dyn Fn(&mut Scrambler) -> Option<_> + Sync) = match (distance, walk, unsolvable) {
        (None, None, false) => &|scrambler| Some(scrambler.deal()),
        (None, None, true) => &Scrambler::deal_unsolvable,
        (None, Some(walk), false) if *walk.end() > Notation::max_moves(size) => {
            let most = Notation::max_moves(size);
            return Err(invalid(format_args!("walk is past the limit of {most} moves")));
        }
        (None, Some(walk), false) => &move |scrambler| Some(scrambler.walk_between(walk.clone())),
        (Some(distances), None, false) => {
            return at_distances(count, distances, scrambler, solved, &options)?.finish(options.py);
        }
        _ => return Err(invalid("pass only one of distance, walk and unsolvable")),
    };
    let mut boards = BoardWriter::new(size, count)?;
    watch::for_each(options.py, count, |_| {
        let board =
            deal(&mut scrambler).ok_or_else(|| invalid("every board can reach that goal"))?;
        boards.push(&solved, &board);
        Ok(())
    })?;
    boards.finish(options.py)
}

fn at_distances(
    count: usize,
    distances: RangeInclusive<usize>,
    mut scrambler: Scrambler,
    solved: Entry,
    options: &Options<'_>,
) -> PyResult<BoardWriter> {
    let mut boards = BoardWriter::new(solved.board.size(), count)?;
    let solver = options.solver()?;
    let limit = options.time_limit().unwrap_or(Duration::MAX);
    let dealt = watch::run(options, count, move |watcher| {
        for _ in (0..count).take_while(|_| !watcher.cancelled()) {
            let observer = OneBoard { watcher, started: Instant::now(), limit };
            boards.push(&solved, &scrambler.deal_between(distances.clone(), &solver, &observer)?);
            watcher.advance(1);
        }
        Ok(boards)
    })?;
    dealt.map_err(|error: DistanceError| match error {
        DistanceError::OutOfReach => LimitError::new_err(error.to_string()),
        _ => invalid(error),
    })
}

/// Puts one time limit on all the proofs that lead to a board, and shows none of their lengths.
struct OneBoard<'a> {
    watcher: &'a Watcher,
    started: Instant,
    limit: Duration,
}

impl Observer for OneBoard<'_> {
    fn progress(&self, progress: Progress<'_>) {
        if let Progress::Building { .. } = progress {
            self.watcher.progress(progress);
        }
    }

    fn note(&self, note: &Note) {
        self.watcher.note(note);
    }

    fn cancelled(&self) -> bool {
        self.started.elapsed() >= self.limit || self.watcher.cancelled()
    }
}
