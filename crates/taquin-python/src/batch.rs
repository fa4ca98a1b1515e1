//! Solves or estimates many boards, on every core.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::{
    prelude::*,
    types::{PyDict, PyList},
};
use taquin::{Move, Observer, SolveError, Solver, classic::Builtin, notation::Entry};

use crate::{
    errors::{LimitError, in_row, invalid, not_solved},
    input::{Batch, Options, keywords},
    solve::SolutionFields,
    watch,
};

/// What stands for the distance of an unsolvable board.
const UNSOLVABLE: i32 = -1;
/// A thread estimates about this many cells with one copy of the heuristic.
const CELLS_IN_A_CHUNK: usize = 2048;

/// `None` if a limit came first.
type Attempt<T> = Result<Option<T>, SolveError>;

/// Answers every board with `work`. An unsolvable one gets `None`, and any other failure ends the
/// batch.
fn answer_all<T: Send + 'static>(
    boards: &Bound<'_, PyAny>,
    options: &Options<'_>,
    needs_proof: bool,
    work: impl Fn(&Solver, &Entry, &dyn Observer) -> Attempt<T> + Send + Sync + 'static,
) -> PyResult<Vec<Option<T>>> {
    let entries: Arc<[Entry]> =
        Batch::read(boards, &options.reader)?.into_entries(options.py, &options.reader)?.into();
    let mut solver = options.batch_solver()?;
    if needs_proof {
        solver = solver.optimal(true);
    }
    let batch = Arc::clone(&entries);
    let answered = watch::run(options, entries.len(), move |watcher| {
        let mut answers = Vec::with_capacity(batch.len());
        let work = |solver: &Solver, entry: &Entry, observer: &dyn Observer| {
            work(&solver.for_entry(entry), entry, observer)
        };
        let size_of = |entry: &Entry| Some(entry.board.size());
        solver.run_batch(&batch, size_of, watcher, work, |group, attempts| {
            for attempt in attempts {
                match attempt {
                    Ok(Some(answer)) => answers.push(Some(answer)),
                    Err(SolveError::Unsolvable) => answers.push(None),
                    Ok(None) => return Err((answers.len(), None)),
                    Err(error) => return Err((answers.len(), Some(error))),
                }
            }
            watcher.advance(group.len());
            Ok(())
        })?;
        Ok(answers)
    })?;
    answered.map_err(|(index, error): (usize, Option<SolveError>)| {
        let entry = &entries[index];
        let error = match error {
            Some(error) => not_solved(error, entry, options.reader.goal_of(entry)),
            None => LimitError::new_err(
                "a limit came before its proof; solve_batch gives bounds where there is none",
            ),
        };
        in_row(index, error)
    })
}

#[pyfunction]
pub fn solve_batch<'py>(
    boards: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyList>> {
    let options = &Options::read_for(boards, options)?;
    let metric = options.reader.counting();
    let solutions = answer_all(boards, options, false, move |solver, entry, observer| {
        Ok(Some(SolutionFields::new(entry, &solver.solve_with(&entry.board, observer)?, metric)))
    })?;
    let list = PyList::empty(boards.py());
    for solution in solutions {
        boards.py().check_signals()?;
        list.append(solution)?;
    }
    Ok(list)
}

#[pyfunction]
pub fn distances<'py>(
    boards: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let options = &Options::read_for(boards, options)?;
    let lengths = answer_all(boards, options, true, |solver, entry, observer| {
        let solution = solver.solve_with(&entry.board, observer)?;
        Ok(solution.is_optimal().then(|| solution.length() as i32))
    })?;
    let lengths = lengths.into_iter().map(|length| length.unwrap_or(UNSOLVABLE));
    Ok(PyArray1::from_iter(boards.py(), lengths))
}

#[pyfunction]
pub fn best_moves<'py>(
    boards: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyArray2<bool>>> {
    let options = &Options::read_for(boards, options)?;
    let rows = answer_all(boards, options, true, |solver, entry, observer| {
        let (_, best) = solver.best_slides(&entry.board, observer)?;
        Ok(best.map(|best| Move::ALL.map(|step| best.iter().any(|slide| slide.step == step))))
    })?;
    let shape = [rows.len(), Move::ALL.len()];
    let flags = rows.into_iter().flat_map(Option::unwrap_or_default);
    PyArray1::from_iter(boards.py(), flags).reshape(shape)
}

#[pyfunction]
pub fn best_slides(
    boards: &Bound<'_, PyAny>,
    options: &Bound<'_, PyDict>,
) -> PyResult<Vec<Vec<String>>> {
    let options = &Options::read_for(boards, options)?;
    let lists = answer_all(boards, options, true, |solver, entry, observer| {
        let (_, best) = solver.best_slides(&entry.board, observer)?;
        Ok(best.map(|best| best.iter().map(ToString::to_string).collect()))
    })?;
    Ok(lists.into_iter().map(Option::unwrap_or_default).collect())
}

#[pyfunction]
pub fn estimate<'py>(
    boards: &Bound<'py, PyAny>,
    heuristic: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let heuristic: Builtin = keywords::parsed("heuristic", "a name", heuristic)?;
    let options = Options::read(options)?;
    let array = Batch::read(boards, &options.reader)?.into_array(&options.reader)?;
    let goal = options.reader.goal().clone();
    let solver = options.solver()?;
    let estimated = watch::run(&options, array.len(), move |watcher| {
        let prepared =
            heuristic.prepare(&goal, array.size).map_err(|error| (None, invalid(error)))?;
        let cells = array.size.cells();
        let chunks: Vec<_> = array.tiles.chunks(CELLS_IN_A_CHUNK.next_multiple_of(cells)).collect();
        let work = |_: &Solver, chunk: &&[u16], _: &dyn Observer| {
            let mut prepared = prepared.clone();
            chunk.chunks(cells).map(|tiles| prepared.estimate(tiles)).collect::<Vec<_>>()
        };
        let mut values = Vec::with_capacity(array.len());
        solver.run_batch(
            &chunks,
            |_| None,
            watcher,
            work,
            |_, results| {
                let before = values.len();
                for value in results.into_iter().flatten() {
                    let value = value.map_err(|error| (Some(values.len()), invalid(error)))?;
                    values.push(value.map_or(UNSOLVABLE, |value| value as i32));
                }
                watcher.advance(values.len() - before);
                Ok(())
            },
        )?;
        Ok(values)
    })?;
    match estimated {
        Ok(values) => Ok(PyArray1::from_vec(options.py, values)),
        Err((Some(index), error)) => Err(in_row(index, error)),
        Err((None, error)) => Err(error),
    }
}
