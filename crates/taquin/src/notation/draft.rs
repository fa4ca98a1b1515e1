//! The rows of the board that is being read.

use super::{
    Dialect, Entry, Labels, ReadError,
    cells::{Cell, Row, filled},
    quote, shape,
};
use crate::Size;

const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// A lone row this long with nearly all small numbers is taken for a flat list, not a grid's top.
const LIKELY_FLAT: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// The size that the dialect gives to all boards.
    fixed_size: Option<Size>,
    blank_number: Option<u32>,
    /// The last board had its number before its tiles.
    numbered: bool,
    cells: Vec<Cell>,
    /// Where each row ends in `cells`, and its line.
    rows: Vec<(usize, usize)>,
    /// Which `key`s are in `cells`.
    seen: Vec<bool>,
    facts: Facts,
}

#[derive(Debug, Default)]
struct Facts {
    size_line: Option<(Size, usize)>,
    fault: Option<ReadError>,
    filled: usize,
    width: usize,
    largest: usize,
    has_blank: bool,
    has_empty: bool,
    has_repeat: bool,
    is_run: bool,
}

fn key(cell: Cell) -> Option<usize> {
    match cell {
        Cell::Blank => Some(0),
        Cell::Number(number) => Some((number as usize).min(MAX_CELLS) + 1),
        Cell::Empty | Cell::Mistyped => None,
    }
}

impl Draft {
    pub fn new(dialect: &Dialect) -> Draft {
        Draft { fixed_size: dialect.size, blank_number: dialect.blank_number, ..Draft::default() }
    }

    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn has_size_line(&self) -> bool {
        self.facts.size_line.is_some()
    }

    pub fn is_one_line(&self) -> bool {
        self.rows.first().map(|row| row.1) == self.rows.last().map(|row| row.1)
    }

    pub fn set_size_line(&mut self, size: Size, line: usize) {
        self.facts.size_line = Some((size, line));
    }

    fn size(&self) -> Option<Size> {
        self.facts.size_line.map(|(size, _)| size).or(self.fixed_size)
    }

    /// Whether a board is begun and its blank is still to come.
    pub fn lacks_blank(&self) -> bool {
        (self.has_rows() || self.has_size_line()) && !self.facts.has_blank && !self.facts.has_empty
    }

    /// Whether the numbers so far could be a whole board.
    pub fn is_whole(&self) -> bool {
        let facts = &self.facts;
        (facts.has_blank || facts.has_empty) && facts.filled >= facts.largest.max(3)
    }

    /// Whether no further row can belong to this board.
    pub fn is_full(&self) -> bool {
        let fills = |size: Size| match self.rows.len() {
            1 => self.facts.width >= size.cells().min(2 * size.width()),
            rows => rows == size.height() && self.facts.width <= size.width(),
        };
        self.size().is_some_and(fills) || self.rows.len() > Size::MAX_SIDE
    }

    /// Whether a writer who stops here has probably finished the board.
    pub fn seems_finished(&self, after_gap: bool) -> bool {
        let facts = &self.facts;
        match self.rows.len() {
            0 => false,
            _ if after_gap && self.is_whole() => true,
            1 => {
                let large = |cell: &&Cell| key(**cell).is_some_and(|key| key > facts.filled + 1);
                let is_flat = facts.has_blank || facts.has_empty || facts.has_repeat;
                let is_flat = is_flat || facts.fault.is_some();
                is_flat
                    && facts.filled >= LIKELY_FLAT
                    && self.cells.iter().filter(large).count() < 2
            }
            rows => rows >= facts.width && self.is_whole(),
        }
    }

    /// `123`, `4x4` and `3;` are rows above more such rows, and otherwise sizes.
    pub fn reconsider_first_row(&mut self, next: &Row) {
        if self.rows.len() != 1 || (next.is_run && next.cells.len() == 3) {
            return;
        }
        let size = match self.cells[..] {
            [Cell::Number(side), Cell::Empty] if next.filled() > 2 => (side, side),
            _ if !self.facts.is_run => return,
            [Cell::Number(width), Cell::Blank, Cell::Number(height)] => (width, height),
            [Cell::Number(hundreds), Cell::Number(tens), Cell::Number(ones)] => {
                let side = 100 * hundreds + 10 * tens + ones;
                (side, side)
            }
            _ => return,
        };
        if let Ok(size) = Size::new(size.0 as usize, size.1 as usize) {
            let line = self.rows[0].1;
            self.clear();
            self.set_size_line(size, line);
        }
    }

    /// Whether `row` belongs to this board, mistyped or not, rather than to the next.
    pub fn accepts(&self, row: &Row) -> bool {
        let (facts, length) = (&self.facts, row.filled());
        if !self.has_rows() {
            let near = |expected: usize| length.abs_diff(expected) <= 1;
            return facts
                .size_line
                .is_none_or(|(size, _)| near(size.width()) || near(size.cells()));
        }
        let wider = length.saturating_sub(facts.width + usize::from(facts.has_empty));
        let changes_form = row.is_run != facts.is_run && row.mistyped.is_none();
        let changes_width = wider > 0 || length + 1 < facts.width;
        if (changes_form && facts.fault.is_none()) || (changes_width && self.is_whole()) {
            false
        } else if facts.filled + length <= 4 {
            true
        } else {
            // The next board has the same tiles as this one, and a further row has new ones.
            wider < 3 && 2 * self.repeats(row) < length.min(facts.filled)
        }
    }

    /// How many of the row's cells the board has already.
    pub fn repeats(&self, row: &Row) -> usize {
        let keys = row.cells.iter().filter_map(|&cell| key(cell));
        keys.filter(|&key| self.seen.get(key) == Some(&true)).count()
    }

    pub fn push(&mut self, row: &Row, line: usize) {
        let facts = &mut self.facts;
        if self.rows.len() > Size::MAX_SIDE {
            return;
        }
        if let Some(word) = row.mistyped.as_ref().filter(|_| facts.fault.is_none()) {
            facts.fault = Some(ReadError::new(line, format!("{} is not a tile", quote(word))));
        }
        let blank_number = Cell::Number(self.blank_number.unwrap_or(0));
        for &cell in &row.cells {
            let is_blank = cell == Cell::Blank || cell == blank_number;
            facts.has_blank |= is_blank;
            facts.has_empty |= cell == Cell::Empty;
            let Some(key) = key(cell) else { continue };
            if key >= self.seen.len() {
                self.seen.resize(key + 1, false);
            }
            facts.has_repeat |= std::mem::replace(&mut self.seen[key], true);
            facts.largest = facts.largest.max(if is_blank { 0 } else { key - 1 });
        }
        let length = filled(&row.cells);
        facts.filled += length;
        facts.width = facts.width.max(length);
        facts.is_run = row.is_run;
        self.cells.extend_from_slice(&row.cells);
        self.rows.push((self.cells.len(), line));
    }

    /// The board so far, if there is one. The draft is then empty.
    pub fn finish(&mut self) -> Option<Result<Entry, ReadError>> {
        let first_row = self.rows.first().map(|row| row.1);
        let line = self.facts.size_line.map(|(_, line)| line).or(first_row)?;
        let result = self.facts.fault.take().map_or_else(|| self.entry(line), Err);
        let result = result.map_err(|error| ReadError { numbers: self.permutation(), ..error });
        self.clear();
        Some(result)
    }

    fn permutation(&self) -> Option<Box<[u32]>> {
        let number =
            |cell: &Cell| if let Cell::Number(number) = *cell { Some(number) } else { None };
        let is_list = self.rows.len() == 1 && !self.facts.has_repeat && self.size().is_none();
        self.cells.iter().map(number).collect::<Option<_>>().filter(|_| is_list)
    }

    fn entry(&mut self, line: usize) -> Result<Entry, ReadError> {
        let fail = |cause: String| ReadError::new(line, cause);
        let size = self.size();
        if let Some(fixed) = self.fixed_size.filter(|&fixed| size != Some(fixed)) {
            return Err(fail(shape::mismatch(size.unwrap_or(fixed), fixed)));
        }
        if let Some(size) = size.filter(|_| !self.has_rows()) {
            return Err(fail(format!("this reads as a size, but no {size} board follows")));
        }
        let resolved;
        let mut cells = &self.cells[..];
        if self.facts.has_empty {
            resolved = shape::resolve_empty_cells(cells, &mut self.rows, size);
            cells = &resolved;
        }
        let size = if self.rows.len() > 1 {
            shape::of_grid(&self.rows, size, line)?
        } else {
            let ambiguous = !self.facts.has_repeat && self.facts.largest < cells.len();
            let size = shape::of_list(cells.len(), size, ambiguous && !self.numbered, line)?;
            self.numbered = cells.len() > size.cells();
            size
        };
        // A list with a cell to spare starts with its own number.
        let (number, tiles) = cells.split_at(cells.len() - size.cells());
        let excess = || format!("{} tiles are one too many for {size}", cells.len());
        match (number, Labels::read(tiles, size, self.blank_number, line)) {
            ([], Ok((board, labels))) => Ok(Entry { board, labels, line, number: None }),
            (&[Cell::Number(number)], Ok((board, labels))) => {
                Ok(Entry { board, labels, line, number: Some(number) })
            }
            ([], Err(error)) => Err(error),
            (_, Err(error)) => {
                let cause = format!("{}; without the first, {}", excess(), error.cause);
                Err(ReadError { cause, ..error })
            }
            (_, Ok(_)) => Err(fail(excess())),
        }
    }

    fn clear(&mut self) {
        for key in self.cells.drain(..).filter_map(key) {
            self.seen[key] = false;
        }
        self.rows.clear();
        self.facts = Facts::default();
    }
}
