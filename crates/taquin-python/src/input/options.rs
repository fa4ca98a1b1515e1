//! The keywords of `taquin.Options`.

use std::{
    path::{self, PathBuf},
    time::Duration,
};

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBool, PyDict, PyList, PyString},
};
use taquin::{Metric, Solver, classic::Search};

use super::{Reader, keywords, reader::Description, text_of};
use crate::{
    board::PyBoard,
    errors::{CheckpointError, within},
    shared,
};

pub struct Options<'py> {
    pub py: Python<'py>,
    pub reader: Reader,
    pub metric: Metric,
    pub checkpoint: Option<PathBuf>,
    /// `True` or a function.
    pub progress: Option<Bound<'py, PyAny>>,
    optimal: bool,
    threads: Option<usize>,
    memory: Option<u64>,
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    /// The inner `None` keeps tables only in memory.
    cache_dir: Option<Option<PathBuf>>,
}

impl<'py> Options<'py> {
    /// `None` for any keyword means its default.
    pub fn read(keywords: &Bound<'py, PyDict>) -> PyResult<Options<'py>> {
        Options::read_under(keywords, Description::default())
    }

    /// The same for a board or a list of them. A `Board` that has alike tiles implies `repeats`.
    pub fn read_for(
        boards: &Bound<'py, PyAny>,
        keywords: &Bound<'py, PyDict>,
    ) -> PyResult<Options<'py>> {
        let repeats = match boards.cast::<PyList>() {
            Ok(list) => list.iter().any(|board| has_alike_tiles(&board)),
            Err(_) => has_alike_tiles(boards),
        };
        Options::read_under(keywords, Description { repeats, ..Description::default() })
    }

    fn read_under(
        keywords: &Bound<'py, PyDict>,
        mut description: Description,
    ) -> PyResult<Options<'py>> {
        let mut options = Options {
            py: keywords.py(),
            reader: Reader::default(),
            metric: Metric::default(),
            checkpoint: None,
            progress: None,
            optimal: false,
            threads: None,
            memory: None,
            time_limit: None,
            node_limit: None,
            cache_dir: None,
        };
        for (name, value) in keywords {
            let name = name.cast_into::<PyString>()?;
            options.set(name.to_str()?, &value, &mut description)?;
        }
        options.reader = Reader::new(description)?;
        Ok(options)
    }

    fn set(
        &mut self,
        name: &str,
        value: &Bound<'py, PyAny>,
        description: &mut Description,
    ) -> PyResult<()> {
        let is_false = value.is(PyBool::new(self.py, false));
        let is_default = value.is_none();
        match name {
            "goal" | "size" | "blank" | "repeats" | "metric" | "optimal" | "threads" | "memory"
            | "time_limit" | "node_limit" | "checkpoint" | "cache_dir" | "progress"
                if is_default => {}
            "goal" => {
                description.goal = Some(text_of(value).map_err(|error| within("goal", error))?);
                description.repeats |= has_alike_tiles(value);
            }
            "size" => description.size = Some(keywords::size(value)?),
            "blank" => description.blank = Some(value.str()?.to_string()),
            "repeats" => description.repeats |= keywords::flag(name, value)?,
            "metric" => self.metric = keywords::parsed(name, "\"stm\" or \"mtm\"", value)?,
            "optimal" => self.optimal = keywords::flag(name, value)?,
            "threads" => self.threads = Some(keywords::positive(name, value)?),
            "memory" => self.memory = Some(keywords::bytes(name, value)?),
            "time_limit" => self.time_limit = Some(keywords::seconds(name, value)?),
            "node_limit" => self.node_limit = Some(keywords::number(name, value)?),
            "checkpoint" => self.checkpoint = Some(keywords::take(name, "a path", value)?),
            "cache_dir" if is_false => self.cache_dir = Some(None),
            "cache_dir" => self.cache_dir = Some(keywords::take(name, "a path or False", value)?),
            "progress" => {
                let is_wanted = value.is_callable()
                    || keywords::take(name, "True, False or a function", value)?;
                self.progress = is_wanted.then(|| value.clone());
            }
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
        }
        Ok(())
    }

    /// A solver for one board. Its checkpoint is a file, unless the path is written as a folder.
    pub fn solver(&self) -> PyResult<Solver> {
        match &self.checkpoint {
            Some(path)
                if !path.is_dir() && !path.to_string_lossy().ends_with(path::is_separator) =>
            {
                Ok(self.without_checkpoint()?.checkpoint(path.clone()))
            }
            _ => self.batch_solver(),
        }
    }

    /// A solver whose checkpoint is a folder.
    pub fn batch_solver(&self) -> PyResult<Solver> {
        let solver = self.without_checkpoint()?;
        let Some(folder) = self.checkpoint.clone() else { return Ok(solver) };
        solver
            .checkpoint_folder(folder)
            .map_err(|error| CheckpointError::new_err(error.to_string()))
    }

    fn without_checkpoint(&self) -> PyResult<Solver> {
        let mut solver = shared::solver(self.py)?
            .goal(self.reader.goal().clone())
            .metric(self.metric)
            .optimal(self.optimal || self.checkpoint.is_some());
        if let Some(threads) = self.threads {
            solver = solver.threads(threads);
        }
        if let Some(bytes) = self.memory {
            solver = solver.memory(bytes);
        }
        if let Some(seconds) = self.time_limit {
            solver = solver.time_limit(seconds);
        }
        if let Some(nodes) = self.node_limit {
            solver = solver.node_limit(nodes);
        }
        if let Some(folder) = &self.cache_dir {
            solver = solver.cache_dir(folder.clone());
        }
        Ok(solver)
    }

    /// Makes a textbook search keep to the limits.
    pub fn restrict(&self, mut search: Search) -> Search {
        if let Some(bytes) = self.memory {
            search = search.memory(bytes);
        }
        if let Some(seconds) = self.time_limit {
            search = search.time_limit(seconds);
        }
        if let Some(nodes) = self.node_limit {
            search = search.node_limit(nodes);
        }
        search
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }
}

fn has_alike_tiles(value: &Bound<'_, PyAny>) -> bool {
    value.cast::<PyBoard>().is_ok_and(|board| board.get().has_labels())
}
