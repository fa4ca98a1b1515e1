//! Finds a blank that was written as nothing: an empty cell, or spaces among aligned columns.

use std::{borrow::Cow, ops::Range};

use super::{cells::Cell, line::Line};
use crate::{
    Size,
    notation::words::{is_delimiter, is_space},
};

/// Where such a blank is: its row, and how many tiles of that row come before it.
type Place = (usize, usize);

/// The cells of each row, with the blank filled in and the other empty cells dropped.
pub(super) fn filled_in(
    rows: &[Line],
    size: Option<Size>,
) -> impl Iterator<Item = Cow<'_, [Cell]>> {
    let has_empty = |row: &Line| row.has(Cell::Empty);
    let blanks = match rows {
        [list] if has_empty(list) => Vec::from_iter(in_list(list, size).map(|before| (0, before))),
        [_] => Vec::new(),
        _ if rows.iter().any(has_empty) => in_spreadsheet(rows),
        _ => Vec::from_iter(in_aligned_columns(rows)),
    };
    rows.iter().enumerate().map(move |(index, row)| {
        let blank = blanks.iter().find(|place| place.0 == index);
        if blank.is_none() && !has_empty(row) {
            return Cow::Borrowed(&row.cells[..]);
        }
        let mut cells: Vec<Cell> = row.contents().collect();
        if let Some(&(_, before)) = blank {
            cells.insert(before, Cell::Blank);
        }
        Cow::Owned(cells)
    })
}

fn leading_empty_cells(row: &Line) -> usize {
    row.cells.iter().take_while(|&&cell| cell == Cell::Empty).count()
}

/// The empty cell that completes a flat list, if there is only one that could.
fn in_list(list: &Line, size: Option<Size>) -> Option<usize> {
    let tiles = list.filled();
    let cells = size.map_or((tiles + 1).isqrt().pow(2), Size::cells);
    if tiles + 1 != cells || list.cells.contains(&Cell::Blank) {
        return None;
    }
    let margin = leading_empty_cells(list);
    let inner = list.cells[margin..][..tiles].iter().position(|&cell| cell == Cell::Empty);
    if inner.is_some() || list.cells.contains(&Cell::Number(0)) {
        inner
    } else if margin == 0 {
        Some(tiles)
    } else {
        (margin + tiles == list.cells.len()).then_some(0)
    }
}

/// In each row that is one tile short, the first empty cell under the widest row's tiles.
fn in_spreadsheet(rows: &[Line]) -> Vec<Place> {
    let Some(widest) = rows.iter().max_by_key(|row| row.filled()) else { return Vec::new() };
    let width = widest.filled();
    let margin = leading_empty_cells(widest);
    let place = |(index, row): (usize, &Line)| {
        let empty = (margin..margin + width).find(|&at| row.cells.get(at) == Some(&Cell::Empty))?;
        Some((index, super::cells::filled(&row.cells[..empty])))
    };
    rows.iter().enumerate().filter(|(_, row)| row.filled() + 1 == width).filter_map(place).collect()
}

/// The column that the only short row leaves free, if all the tiles stand in separate columns.
fn in_aligned_columns(rows: &[Line]) -> Option<Place> {
    let width = rows.iter().map(|row| row.cells.len()).max()?;
    let short = rows.iter().position(|row| row.cells.len() + 1 == width)?;
    // Where a blank or a 0 is written, or rows share a line, a short row has lost a tile.
    let has_blank = |row: &Line| {
        row.cells.iter().any(|cell| matches!(cell, Cell::Blank | Cell::Any | Cell::Number(0)))
    };
    let is_drawn = |row: &Line| !row.is_run && !row.text.contains(is_delimiter) && !has_blank(row);
    if !rows.iter().all(is_drawn) || rows[0].number == rows[1].number {
        return None;
    }
    // With single spaces alone, a row that ends in the blank looks like one that has lost a tile.
    let is_padded = |row: &Line| row.text.starts_with(is_space) || row.text.contains("  ");
    if !rows.iter().any(is_padded) {
        return None;
    }
    let mut columns: Vec<Range<usize>> = Vec::new();
    for row in rows[..short].iter().chain(&rows[short + 1..]) {
        let spans = Some(word_spans(&row.text)).filter(|spans| spans.len() == width)?;
        if columns.is_empty() {
            columns.clone_from(&spans);
        }
        for (column, span) in columns.iter_mut().zip(spans) {
            *column = column.start.min(span.start)..column.end.max(span.end);
        }
    }
    let spans = word_spans(&rows[short].text);
    let meet = |a: &Range<usize>, b: &Range<usize>| a.start <= b.end && b.start <= a.end;
    let mut touched = Vec::new();
    for span in &spans {
        touched.extend((0..width).filter(|&column| meet(&columns[column], span)));
    }
    let are_separate = columns.windows(2).all(|pair| pair[0].end < pair[1].start);
    let is_one_each = touched.len() == spans.len() && touched.is_sorted_by(|a, b| a < b);
    let free = (0..width).find(|column| !touched.contains(column))?;
    (are_separate && is_one_each && spans.len() + 1 == width).then_some((short, free))
}

/// The positions that each word takes on the screen.
fn word_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.chars().enumerate().filter(|&(_, c)| !is_space(c)) {
        match spans.last_mut() {
            Some(span) if span.end == at => span.end += 1,
            _ => spans.push(at..at + 1),
        }
    }
    spans
}
