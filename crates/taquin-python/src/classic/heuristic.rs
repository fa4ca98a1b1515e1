//! A heuristic that is written in Python.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use taquin::{
    Board, Observer,
    classic::{Heuristic, Report, Search, SearchError},
};

use crate::{board::PyBoard, errors::invalid, input::keywords};

#[derive(Clone)]
pub struct PythonHeuristic {
    function: Arc<Py<PyAny>>,
    is_admissible: bool,
    /// The first exception, which cancels the search.
    raised: Arc<OnceLock<PyErr>>,
}

impl PythonHeuristic {
    pub fn new(function: &Bound<'_, PyAny>, is_admissible: bool) -> PythonHeuristic {
        let function = function.clone().unbind().into();
        PythonHeuristic { function, is_admissible, raised: Arc::default() }
    }

    /// Runs a search that uses this heuristic. It stays on the caller's thread, where the function
    /// has its debugger, its thread-local settings and Ctrl-C. Python shares the GIL out as usual.
    pub fn run(&self, search: &Search, board: &Board) -> PyResult<Result<Report, SearchError>> {
        let report = search.run_with(board, self);
        match self.raised.get() {
            Some(error) => Err(Python::attach(|py| error.clone_ref(py))),
            None => Ok(report),
        }
    }

    fn call(&self, py: Python<'_>, board: &Board) -> PyResult<usize> {
        py.check_signals()?;
        let value = self.function.bind(py).call1((PyBoard::from(board.clone()),))?;
        let estimate: f64 = keywords::take("a heuristic's value", "a number", &value)?;
        if estimate.is_nan() {
            return Err(invalid("a heuristic's value must be a number, not nan"));
        }
        // Rounding down keeps an admissible estimate admissible. A negative one becomes 0.
        Ok(estimate as usize)
    }
}

impl Heuristic for PythonHeuristic {
    fn estimate(&self, board: &Board, _goal: &Board) -> usize {
        if self.cancelled() {
            return 0;
        }
        Python::attach(|py| self.call(py, board)).unwrap_or_else(|error| {
            _ = self.raised.set(error);
            0
        })
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }
}

impl Observer for PythonHeuristic {
    fn cancelled(&self) -> bool {
        self.raised.get().is_some()
    }
}
