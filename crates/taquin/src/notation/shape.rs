//! The width and height that rows or a flat list make.

use super::{
    Hint, ReadError,
    cells::{Cell, filled},
};
use crate::{BoardError, Size};

pub(super) fn mismatch(found: Size, expected: Size) -> String {
    format!("the board is {found}, but the size given is {expected}")
}

/// The size of a grid whose rows have these ends and lines.
pub(super) fn of_grid(
    rows: &[(usize, usize)],
    expected: Option<Size>,
    line: usize,
) -> Result<Size, ReadError> {
    let width = rows[0].0;
    for (index, pair) in rows.windows(2).enumerate() {
        let (row, length) = (index + 2, pair[1].0 - pair[0].0);
        if length != width {
            let cause = format!("row 1 has {width} cells but row {row} has {length}");
            return Err(ReadError::new(pair[1].1, cause));
        }
    }
    let size = Size::new(width, rows.len()).map_err(|error| ReadError::new(line, error))?;
    match expected {
        Some(expected) if expected != size => Err(ReadError::new(line, mismatch(size, expected))),
        _ => Ok(size),
    }
}

/// The size of a flat list, which may have one cell fewer if the list starts with its own number.
///
/// `all_tiles` says that the first number would also pass for a tile.
pub(super) fn of_list(
    count: usize,
    given: Option<Size>,
    all_tiles: bool,
    line: usize,
) -> Result<Size, ReadError> {
    let fail = |cause: String| ReadError::new(line, cause);
    let fits = |size: Size| count == size.cells() || (count == size.cells() + 1 && count > 9);
    if let Some(size) = given {
        let wrong = || BoardError::WrongCount { size, found: count }.to_string();
        return if fits(size) { Ok(size) } else { Err(fail(wrong())) };
    }
    let side = count.isqrt();
    let square = Size::new(side, side);
    let widest = (2..=side).rev().find(|&height| count.is_multiple_of(height));
    let oblong = widest.and_then(|height| Size::new(count / height, height).ok());
    match (square, oblong) {
        (Ok(size), _) if count == size.cells() => Ok(size),
        (Ok(size), _) if fits(size) && !(all_tiles && oblong.is_some()) => Ok(size),
        (Err(_), _) if side > 1 => {
            Err(fail(format!("{count} tiles are more than the limit of 256x256")))
        }
        (_, Some(size)) => {
            Err(fail(format!("{count} tiles do not make a square")).with_hint(Hint::Size(size)))
        }
        _ => Err(fail(format!("{count} tiles do not make a board: one is missing or extra"))),
    }
}

/// Turns the empty cell that stands for the blank into one, drops the others, and mends `rows`.
pub(super) fn resolve_empty_cells(
    cells: &[Cell],
    rows: &mut [(usize, usize)],
    given: Option<Size>,
) -> Vec<Cell> {
    let starts = [0].into_iter().chain(rows.iter().map(|row| row.0));
    let texts: Vec<&[Cell]> = starts.zip(&*rows).map(|(start, row)| &cells[start..row.0]).collect();
    let widest = texts.iter().copied().max_by_key(|row| filled(row)).unwrap_or_default();
    let (width, margin) = (filled(widest), leading_empty_cells(widest));
    let mut resolved = Vec::with_capacity(cells.len());
    for (text, row) in texts.iter().zip(rows) {
        let gap = if texts.len() == 1 {
            gap_in_list(text, given)
        } else {
            let gap = (margin..margin + width).find(|&at| text.get(at) == Some(&Cell::Empty));
            gap.filter(|_| filled(text) + 1 == width)
        };
        let mended = text.iter().enumerate().map(|(at, &cell)| match gap {
            Some(gap) if gap == at => Cell::Blank,
            _ => cell,
        });
        resolved.extend(mended.filter(|&cell| cell != Cell::Empty));
        row.0 = resolved.len();
    }
    resolved
}

fn leading_empty_cells(cells: &[Cell]) -> usize {
    cells.iter().take_while(|&&cell| cell == Cell::Empty).count()
}

/// The empty cell that completes a flat list, if there is only one that could.
fn gap_in_list(cells: &[Cell], given: Option<Size>) -> Option<usize> {
    let count = filled(cells) + 1;
    if count != given.map_or(count.isqrt().pow(2), Size::cells) || cells.contains(&Cell::Blank) {
        return None;
    }
    let (margin, has_zero) = (leading_empty_cells(cells), cells.contains(&Cell::Number(0)));
    let inner = (margin..margin + count - 1).find(|&at| cells[at] == Cell::Empty);
    match (margin, cells.len() - margin - (count - 1)) {
        _ if inner.is_some() || has_zero => inner,
        (0, _) => Some(count - 1),
        (_, 0) => Some(margin - 1),
        _ => None,
    }
}
