//! Moves, from and to text.

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyString},
};
use taquin::{
    Board, Move,
    notation::{Claim, Entry, Labels, MovesError, Notation},
};

use crate::{
    errors::invalid,
    input::{Options, Reader},
};

pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

pub fn notation(name: &str) -> PyResult<Notation> {
    match name {
        "blank" => Ok(Notation::Blank),
        "tile" => Ok(Notation::Tile),
        "numbers" => Ok(Notation::Numbers),
        _ => Err(invalid(format_args!("notation: {name:?} is not one of blank, tile, numbers"))),
    }
}

/// Reads an answer: text, or a list of directions or of tiles.
pub fn read_claim(
    reader: &Reader,
    entry: &Entry,
    answer: &Bound<'_, PyAny>,
    notation_name: &str,
) -> PyResult<Result<Claim, MovesError>> {
    let text = if let Ok(text) = answer.cast::<PyString>() {
        text.to_str()?.to_owned()
    } else if let Ok(items) = answer.try_iter() {
        let words = items.map(|item| Ok(item?.str()?.to_string()));
        words.collect::<PyResult<Vec<_>>>()?.join(" ")
    } else {
        let kind = answer.get_type().name()?;
        return Err(PyTypeError::new_err(format!("moves are text or a list, not {kind}")));
    };
    Ok(reader.dialect().claim(&text, entry, notation(notation_name)?))
}

pub fn read(
    reader: &Reader,
    entry: &Entry,
    moves: &Bound<'_, PyAny>,
    notation: &str,
) -> PyResult<Vec<Move>> {
    match read_claim(reader, entry, moves, notation)?.map_err(invalid)? {
        Claim::Moves { moves, .. } => Ok(moves),
        Claim::Unsolvable => Err(invalid("these are not moves")),
    }
}

pub fn read_directions(text: &str, board: &Board) -> PyResult<Vec<Move>> {
    Notation::Blank.read(text, board, Labels::default()).map_err(invalid)
}

#[pyfunction]
pub fn write_moves(board: &Bound<'_, PyAny>, moves: &str, notation: &str) -> PyResult<String> {
    let entry = Options::read_for(board, &PyDict::new(board.py()))?.reader.read(board)?;
    let moves = read_directions(moves, &entry.board)?;
    Ok(entry.write_moves(self::notation(notation)?, &moves, &entry.board))
}
