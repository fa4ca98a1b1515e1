//! One board, from text, lists, an array or a `Board`.
//!
//! Whatever is not plainly a board is written out and given to the library's reader, so every form
//! has the same rules and gets the same messages.

use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyInt, PySequence, PyString},
};
use taquin::{
    Board, Goal, Size,
    notation::{Dialect, Entry},
};

use crate::{
    board::{PyBoard, write_rows},
    errors::{invalid, misread, within},
};

/// The keywords that say how boards are written and what they must reach.
#[derive(Clone, Default)]
pub struct Description {
    pub size: Option<Size>,
    pub blank: Option<String>,
    pub repeats: bool,
    pub goal: Option<String>,
}

#[derive(Clone, Default)]
pub struct Reader {
    description: Description,
    dialect: Dialect,
    goal: Goal,
}

impl Reader {
    pub fn new(description: Description) -> PyResult<Reader> {
        let mut dialect = Dialect::new().repeats(description.repeats);
        if let Some(size) = description.size {
            dialect = dialect.size(size);
        }
        if let Some(blank) = &description.blank {
            dialect = dialect.blank(blank);
        }
        let mut goal = Goal::default();
        if let Some(text) = &description.goal {
            let in_goal = |error| within("goal", misread(error));
            goal = dialect.goal(text).map_err(in_goal)?;
            dialect = dialect.towards(text).map_err(in_goal)?;
        }
        Ok(Reader { description, dialect, goal })
    }

    pub fn dialect(&self) -> &Dialect {
        &self.dialect
    }

    pub fn size(&self) -> Option<Size> {
        self.description.size
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    pub fn goal_of<'a>(&'a self, entry: &'a Entry) -> &'a Goal {
        entry.goal.as_ref().unwrap_or(&self.goal)
    }

    /// A solved board, of the size that was asked for, else that of the goal, else 4x4.
    pub fn solved_board(&self) -> PyResult<Entry> {
        let goal = self.description.goal.as_deref().unwrap_or("last");
        let usual = Size::new(4, 4).map_err(invalid)?;
        self.dialect.solved_board(goal, usual).map_err(misread)
    }

    pub fn read(&self, value: &Bound<'_, PyAny>) -> PyResult<Entry> {
        if let Ok(board) = value.cast::<PyBoard>()
            && self.takes_as_it_is(board.get().numbered().size())
        {
            return Ok(board.get().numbered().clone().into());
        }
        self.dialect.board(&text_of(value)?).map_err(misread)
    }

    /// One board of an array.
    pub fn read_tiles(&self, size: Size, tiles: &[u16]) -> PyResult<Entry> {
        if self.takes_as_it_is(size)
            && self.description.blank.is_none()
            && let Ok(board) = Board::new(size, tiles.to_vec())
        {
            return Ok(board.into());
        }
        self.dialect.board(&write_rows(size, tiles)).map_err(misread)
    }

    fn takes_as_it_is(&self, size: Size) -> bool {
        !self.description.repeats && self.size().is_none_or(|wanted| wanted == size)
    }
}

/// A board or a goal as text, with `/` between any rows.
pub fn text_of(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyBoard>() {
        return Ok(value.str()?.to_str()?.to_owned());
    }
    let Some(items) = items_of(value)? else {
        let kind = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a board is text, a list or an array, not {kind}"
        )));
    };
    let mut text = String::new();
    for item in items {
        match items_of(&item)? {
            Some(row) if row.is_empty() => return Err(invalid("a row is empty")),
            Some(row) => {
                row.iter().try_for_each(|cell| write_cell(cell, &mut text))?;
                text.push('/');
            }
            None => write_cell(&item, &mut text)?,
        }
    }
    text.pop();
    Ok(text)
}

fn write_cell(cell: &Bound<'_, PyAny>, text: &mut String) -> PyResult<()> {
    if items_of(cell)?.is_some() {
        return Err(invalid(
            "a board has at most two dimensions: for many boards, use solve_batch",
        ));
    }
    text.push_str(cell.str()?.to_str()?);
    text.push(' ');
    Ok(())
}

/// The items of a sequence or of anything that NumPy takes as an array. Text has none.
fn items_of<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let py = value.py();
    if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyString>() {
        return Ok(None);
    }
    if let Ok(sequence) = value.cast::<PySequence>() {
        let most = Size::MAX_SIDE * Size::MAX_SIDE;
        if sequence.len()? > most {
            return Err(invalid(format_args!("a board has at most {most} cells")));
        }
        return sequence.try_iter()?.collect::<PyResult<_>>().map(Some);
    }
    match value.getattr_opt(intern!(py, "__array__"))? {
        Some(array) => items_of(&array.call0()?.call_method0(intern!(py, "tolist"))?),
        None => Ok(None),
    }
}
