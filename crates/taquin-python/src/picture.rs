//! Reads a board from a picture of it.

use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use taquin::{
    notation::Dialect,
    picture::{self, Picture},
};

use crate::{
    board::PyBoard,
    errors::{invalid, misread, within},
    input::{keywords, text_of},
};

/// Bytes in the shape (height, width, channels), and the board's corners.
type Pixels<'py> = (PyReadonlyArray3<'py, u8>, Option<[[f32; 2]; 4]>);

/// The fields of `taquin.PictureReading`, with cells as numbers.
#[derive(IntoPyObject)]
pub struct Reading {
    board: PyBoard,
    goal: PyBoard,
    confidence: Vec<f32>,
    doubtful: Vec<usize>,
    swapped: Option<(usize, usize)>,
    corners: [[f32; 2]; 4],
    numbered: bool,
}

#[pyfunction]
pub fn read_picture(
    py: Python<'_>,
    scrambled: Pixels,
    whole: Option<Pixels>,
    size: Option<&Bound<'_, PyAny>>,
    goal: Option<&Bound<'_, PyAny>>,
) -> PyResult<Reading> {
    let size = size.map(keywords::size).transpose()?;
    let dialect = size.into_iter().fold(Dialect::new(), Dialect::size);
    let goal = goal.map(|goal| dialect.goal(&text_of(goal)?).map_err(misread));
    let goal = goal.transpose().map_err(|error| within("goal", error))?;
    let scrambled = to_picture(scrambled)?;
    let whole = whole.map(to_picture).transpose().map_err(|error| within("whole", error))?;
    let reading = py.detach(|| picture::find(&scrambled, whole.as_ref(), size, goal.as_ref()));
    let reading = reading.map_err(invalid)?;
    let entry = reading.entry();
    Ok(Reading {
        board: PyBoard::of(&entry, reading.board().clone()),
        goal: PyBoard::of(&entry, reading.goal().board(reading.board().size()).map_err(invalid)?),
        confidence: reading.confidence().to_vec(),
        doubtful: reading.doubtful(),
        swapped: reading.swapped(),
        corners: reading.corners(),
        numbered: reading.is_numbered(),
    })
}

/// Refuses a picture that is too large, before Python converts it.
#[pyfunction]
pub fn check_picture(width: usize, height: usize) -> PyResult<()> {
    Picture::check_dimensions(width, height).map_err(invalid)
}

fn to_picture((array, corners): Pixels) -> PyResult<Picture> {
    let shape = array.shape();
    let picture = Picture::new(shape[1], shape[0], array.as_slice()?).map_err(invalid)?;
    match corners {
        Some(corners) => picture.with_corners(corners).map_err(invalid),
        None => Ok(picture),
    }
}
