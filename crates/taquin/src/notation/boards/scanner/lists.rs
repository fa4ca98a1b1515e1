//! Joins the lines that brackets hold together, and takes the boards in their lists.

use super::Scanner;
use crate::{
    Advice, Size,
    notation::{
        Dialect, MAX_LINE, ReadError,
        boards::{
            brackets::{self, MAX_DEPTH, MAX_WRAPPERS, depth_change},
            grid,
            line::Line,
            reading::Context,
            syntax::{is_prose, row_separator},
        },
        words::{CLOSERS, OPENERS, words},
    },
};

/// Text with brackets in it, from one line or more.
#[derive(Debug)]
pub(super) struct Bracketed {
    text: String,
    line: usize,
    /// How many brackets are open at its end.
    depth: isize,
}

impl Scanner {
    /// No further line belongs to the brackets that are open.
    pub fn finish(&mut self) {
        if let Some(open) = self.unclosed.take() {
            self.push_fault(ReadError::new(open.line, "a bracket is never closed"), &open.text);
        }
    }

    pub(super) fn add_bracketed(
        &mut self,
        whole: Bracketed,
        dialect: &Dialect,
    ) -> Result<(), ReadError> {
        if whole.text.len() > MAX_LINE {
            let cause = format!("the brackets hold more than the limit of {MAX_LINE} bytes");
            return Err(ReadError::new(whole.line, cause));
        }
        // There is no telling where such a list ends, and each few lines would be another error.
        let wrappers = if whole.is_code() { MAX_WRAPPERS } else { 0 };
        if whole.depth > (MAX_DEPTH + wrappers) as isize {
            return Err(ReadError::new(whole.line, brackets::too_deep()));
        }
        if whole.depth > 0 {
            self.unclosed = Some(whole);
        } else if let Err(error) = self.add_lists(&whole, dialect) {
            self.push_fault(error, &whole.text);
        }
        Ok(())
    }

    /// Adds text that is all lists, or else the one list in a piece of code.
    fn add_lists(&mut self, whole: &Bracketed, dialect: &Dialect) -> Result<(), ReadError> {
        let fail = |cause: String| ReadError::new(whole.line, cause);
        if brackets::may_rearrange(&whole.text) {
            let cause = "the code around the list may change its order, as R and MATLAB fill a \
                         matrix column by column: write the board's rows";
            return Err(fail(cause.to_owned()));
        }
        let code;
        let boards = match brackets::boards(&whole.text) {
            Ok(boards) => boards,
            Err(cause) => {
                code = whole.text.replace("[]", " ");
                let list = brackets::list_in_code(&code, dialect).filter(|_| whole.is_code());
                let (list, numbers) = list.ok_or_else(|| fail(cause))?;
                let boards = brackets::boards(list).map_err(fail)?;
                if let Some(size) =
                    other_shape(&boards, &numbers, &code).filter(|_| dialect.size.is_none())
                {
                    let cause = "the text around the list may give it a shape";
                    return Err(ReadError::new(whole.line, cause).with_advice(Advice::Size(size)));
                }
                boards
            }
        };
        for rows in &boards {
            self.add_list(rows, whole.line, dialect)?;
        }
        Ok(())
    }

    /// Adds a list of lists, which is one board unless each inner list is a flat board.
    fn add_list(&mut self, rows: &[&str], line: usize, dialect: &Dialect) -> Result<(), ReadError> {
        const SMALLEST_FLAT_BOARD: usize = 9;
        if let [list] = rows
            && let Some(rows) = rows_in_list(list, line, dialect)?
        {
            self.push_board(rows.into_iter(), list, line, dialect);
            return Ok(());
        }
        let context = Context::new(dialect);
        let is_flat_board = |text: &&str| {
            words(text).count() >= SMALLEST_FLAT_BOARD
                && grid::read(&[Line::row(line, text, dialect)], None, context).is_ok()
        };
        if rows.len() > 1 && !rows.iter().take(2).all(is_flat_board) {
            self.push_board(rows.iter().copied(), &rows.join("/"), line, dialect);
        } else {
            rows.iter().for_each(|text| self.push(Line::row(line, text, dialect)));
        }
        Ok(())
    }
}

impl Bracketed {
    pub fn new(text: &str, line: usize) -> Bracketed {
        Bracketed { text: text.to_owned(), line, depth: depth_change(text) }
    }

    pub fn goes_on_with(&self, next: &str) -> bool {
        asks_for_more(&self.text)
            || next.is_empty()
            || next.starts_with(|c: char| c.is_whitespace() || CLOSERS.contains(&c))
    }

    pub fn extend(&mut self, next: &str) {
        if !next.trim().is_empty() {
            self.text.extend(["\n", next.trim()]);
            self.depth += depth_change(next);
        }
    }

    /// Whether there is more to it than lists: a name, a call, an object or a closing `;`.
    fn is_code(&self) -> bool {
        let text = self.text.trim();
        !text.starts_with(OPENERS)
            || text.contains(':')
            || !text.ends_with(|c| c == ',' || CLOSERS.contains(&c) || OPENERS.contains(&c))
    }
}

fn asks_for_more(text: &str) -> bool {
    text.trim_end().ends_with(|c| c == ',' || OPENERS.contains(&c))
}

/// Whether the line's brackets hold tiles or are about to, unlike those of `Puzzle 3 (hard)`.
pub(super) fn has_list(text: &str, dialect: &Dialect) -> bool {
    if !text.contains(OPENERS) {
        return false;
    }
    !is_prose(text, dialect)
        || (depth_change(text) > 0 && asks_for_more(text))
        || (text.contains('=') && brackets::list_in_code(text, dialect).is_some())
}

/// The rows of a list in one pair of brackets: those between semicolons, or else its lines if they
/// are equally long.
fn rows_in_list<'a>(
    list: &'a str,
    line: usize,
    dialect: &Dialect,
) -> Result<Option<Vec<&'a str>>, ReadError> {
    let parts =
        |separator| Vec::from_iter(list.split(separator).filter(|row| words(row).next().is_some()));
    if let Some(separator) = row_separator(list) {
        return Ok(Some(parts(separator)));
    }
    let rows = parts('\n');
    let width = rows.first().map_or(0, |row| words(row).count());
    let is_grid = dialect.size.is_none() && rows.iter().all(|row| words(row).count() == width);
    let Some(size) = Size::new(width, rows.len()).ok().filter(|_| is_grid) else { return Ok(None) };
    let could_be_square = size.cells().isqrt().pow(2) == size.cells();
    if could_be_square && size.width() != size.height() {
        let cause = "the lines of the list may be its rows, or it may be a square";
        return Err(ReadError::new(line, cause).with_advice(Advice::Size(size)));
    }
    Ok(Some(rows))
}

/// The oblong that numbers near a flat list would make of it, as in `.reshape(2, 8)` or `nrow = 2`.
fn other_shape(boards: &[Vec<&str>], numbers: &[usize], code: &str) -> Option<Size> {
    let [rows] = boards else { return None };
    let [list] = rows[..] else { return None };
    let cells = words(list).count();
    let names_side =
        ["row", "col", "width", "height", "shape"].iter().any(|name| code.contains(name));
    let sides =
        numbers.iter().filter(|&&side| names_side && side > 0).map(|&side| [side, cells / side]);
    let pairs = numbers.windows(2).map(|pair| [pair[0], pair[1]]).chain(sides);
    let mut sizes = pairs.filter_map(|[rows, columns]| Size::new(columns, rows).ok());
    sizes.find(|size| size.cells() == cells && size.width() != size.height())
}
