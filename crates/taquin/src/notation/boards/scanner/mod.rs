//! Says what kind of line each one is.

mod lists;

use std::collections::VecDeque;

use lists::{Bracketed, has_list};

use super::{
    cells::{self, Cell},
    columns, grid,
    layouts::side_by_side,
    line::{Kind, Line},
    reading::Context,
    syntax::{self, Role, is_prose, rectangle, row_separator, size_word},
};
use crate::{
    Size,
    notation::{
        Dialect, ReadError,
        words::{OPENERS, is_delimiter, lone_word, words},
    },
};

#[derive(Debug, Default)]
pub(super) struct Scanner {
    /// The lines that are not yet part of a board.
    pub lines: VecDeque<Line>,
    /// A gap follows those lines.
    pub after_gap: bool,
    /// These two are for the next line that is no title.
    role: Option<Role>,
    has_doubtful_hash: bool,
    unclosed: Option<Bracketed>,
    /// Lines that are done with, whose memory the next ones can use.
    spare: Vec<Line>,
}

impl Scanner {
    /// Takes the next line. An error means that reading cannot go on.
    pub fn take(&mut self, text: &str, line: usize, dialect: &Dialect) -> Result<(), ReadError> {
        if self.unclosed.is_none() && self.take_plain(text, line, dialect) {
            return Ok(());
        }
        if syntax::is_saved_game(text) {
            let cause = "this is a saved game of Simon Tatham's puzzles, which has only the first \
                         board and the moves: give the board as it stands now";
            return Err(ReadError::new(line, cause));
        }
        let text = syntax::without_comment(self.without_hash_comment(text, dialect), dialect);
        if let Some(mut open) = self.unclosed.take_if(|open| open.goes_on_with(text)) {
            open.extend(text);
            return self.add_bracketed(open, dialect);
        }
        self.finish();
        let (name, text) = syntax::split_name(text);
        self.role = syntax::role(name).or(self.role);
        let text = &*syntax::with_plain_separators(text, dialect);
        if let Some((size, tiles)) = syntax::quiz_board(text) {
            self.push(Line::new(line, Kind::Size(Ok(size)), text));
            self.push_board([&*tiles].into_iter(), &tiles, line, dialect);
            return Ok(());
        }
        let Some(row) = columns::read(text, dialect) else { return self.add(text, line, dialect) };
        if row.boards.len() > 1 && !dialect.pairs && !dialect.reads_path {
            self.push_fault(side_by_side(line, row.boards.len()), text);
            return Ok(());
        }
        for board in row.boards {
            if board.contains(OPENERS) {
                self.add(board, line, dialect)?;
            } else {
                self.push_board(board.split('/'), board, line, dialect);
            }
            self.lines.back_mut().into_iter().for_each(|last| last.index = row.index);
        }
        Ok(())
    }

    /// Drops all from a `#`, unless that stands where a cell should.
    fn without_hash_comment<'a>(&mut self, text: &'a str, dialect: &Dialect) -> &'a str {
        let Some(hash) = syntax::find_hash(text) else { return text };
        // A second one begins a comment, whatever the first is.
        let text = &text
            [..syntax::find_hash(&text[hash + 1..]).map_or(text.len(), |next| hash + 1 + next)];
        if !syntax::is_among_tiles(text, hash, dialect) {
            return &text[..hash];
        }
        let with_hash = dialect.clone().blank("#");
        let row = |text: &str| Line::row(0, text, &with_hash);
        let rows: Vec<_> = text.split('/').map(row).collect();
        let has_own_blank =
            rows.iter().flat_map(Line::contents).filter(|it| it.is_blank(dialect)).count() > 1;
        let is_board = !has_own_blank && grid::read(&rows, None, Context::new(&with_hash)).is_ok();
        let is_new = |cell: Cell| {
            cell == Cell::Blank
                || !self
                    .lines
                    .iter()
                    .rev()
                    .take(Size::MAX_SIDE)
                    .take_while(|it| it.may_be_row())
                    .any(|it| it.cells.contains(&cell))
        };
        let completes_row = |above: &Line| {
            above.filled() == rows[0].filled() && !self.after_gap && rows[0].contents().all(is_new)
        };
        let is_cell = (dialect.blank_word.as_deref() == Some("#") && !has_own_blank)
            || is_board
            || text[..hash].trim_end().ends_with('/')
            || (rows.len() > 1
                && rows.iter().all(|row| row.filled() == rows[0].filled())
                && hash > 0)
            || (self.unclosed.is_none() && self.lines.back().is_some_and(completes_row));
        self.has_doubtful_hash = !is_cell;
        if is_cell { text } else { &text[..hash] }
    }

    /// Adds text that is at most one row of a table.
    fn add(&mut self, text: &str, line: usize, dialect: &Dialect) -> Result<(), ReadError> {
        if has_list(text, dialect) {
            return self.add_bracketed(Bracketed::new(text, line), dialect);
        } else if self.is_ruled_line(text, dialect) {
            self.after_gap = true;
        } else if is_prose(text, dialect) {
            self.push(Line::new(line, Kind::Prose, text));
            self.role = syntax::role(text);
        } else {
            // Other spaces at the end stay, since they may stand for the blank.
            let text = if text.contains('/') { text.trim_end_matches(['/', ' ']) } else { text };
            self.add_unbracketed(text, line, dialect);
        }
        Ok(())
    }

    /// Whether a line has no cell. Walls alone are a row only under one that is as wide.
    fn is_ruled_line(&self, text: &str, dialect: &Dialect) -> bool {
        if text.contains(|c: char| c.is_alphanumeric() || (c == '?' && dialect.reads_goals)) {
            return false;
        }
        let row = Line::fields(0, text, dialect);
        let is_as_wide = |above: &Line| above.filled() == row.filled() && !self.after_gap;
        let has_blank = row.cells.contains(&Cell::Blank);
        !(row.has(Cell::Wall)
            && !row.has(Cell::Mistyped)
            && (has_blank || self.lines.back().is_some_and(is_as_wide)))
    }

    /// Takes the line if it has one of the forms of large files, which need none of the rules below.
    fn take_plain(&mut self, text: &str, number: usize, dialect: &Dialect) -> bool {
        const RUN_OF_3X3: usize = 9;
        if text.is_empty() {
            self.after_gap = true;
            return true;
        }
        let mut line = self.spare.pop().unwrap_or_else(|| Line::new(number, Kind::Row, ""));
        if cells::read_plain(text, &mut line.cells) {
            text.clone_into(&mut line.text);
            self.push(Line { number, kind: Kind::Row, is_plain: true, is_run: false, ..line });
            return true;
        }
        self.spare.push(line);
        let is_run = text.len() == RUN_OF_3X3 && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_run {
            self.push(Line::row(number, text, dialect));
        }
        is_run
    }

    /// Drops the first `count` lines.
    pub fn discard(&mut self, count: usize) {
        const MOST_SPARE: usize = 128;
        const LONGEST_SPARE: usize = 1024;
        for _ in 0..count {
            let line = self.lines.pop_front().filter(|line| line.text.capacity() <= LONGEST_SPARE);
            if self.spare.len() < MOST_SPARE {
                self.spare.extend(line);
            }
        }
    }

    fn push(&mut self, line: Line) {
        let after_gap = std::mem::take(&mut self.after_gap);
        let has_doubtful_hash = std::mem::take(&mut self.has_doubtful_hash);
        let role = self.role.take();
        self.lines.push_back(Line { after_gap, has_doubtful_hash, role, index: None, ..line });
    }

    fn push_fault(&mut self, error: ReadError, text: &str) {
        self.push(Line::new(error.line, Kind::Fault(error.into()), text));
    }

    fn push_board<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a str>,
        text: &str,
        line: usize,
        dialect: &Dialect,
    ) {
        let rows = rows.filter(|row| words(row).next().is_some());
        let rows: Vec<Line> = rows.map(|row| Line::row(line, row, dialect)).collect();
        if !rows.is_empty() {
            self.push(Line::new(line, Kind::Board(rows), text));
        }
    }

    /// Adds a size, a row or a whole board.
    fn add_unbracketed(&mut self, text: &str, line: usize, dialect: &Dialect) {
        let game_id =
            text.split_once(':').and_then(|(size, tiles)| Some((rectangle(size)?, tiles)));
        if let Some((size, tiles)) = game_id {
            let is_size = size.is_ok();
            self.push(Line::new(line, Kind::Size(size), text));
            if is_size {
                self.push_board(tiles.split('/'), tiles, line, dialect);
            }
        } else if let Some(separator) = row_separator(text) {
            self.push_board(text.split(separator), text, line, dialect);
        } else {
            self.push(size_or_row(text, line, dialect));
        }
    }
}

fn size_or_row(text: &str, line: usize, dialect: &Dialect) -> Line {
    let Some(word) = lone_word(text) else { return Line::fields(line, text, dialect) };
    // `12;` may be a spreadsheet's row of two cells, one of them the blank.
    let has_empty_cell = word.len() <= 3 && text.matches(is_delimiter).count() == 1;
    let row = || {
        if has_empty_cell {
            Line::fields(line, text, dialect)
        } else {
            Line::row(line, text, dialect)
        }
    };
    let may_be_row = has_empty_cell || word.len() == 3;
    match size_word(word) {
        Some(size) if !may_be_row => {
            Line { kind: Kind::Size(size), ..Line::fields(line, text, dialect) }
        }
        Some(Ok(size)) => Line { kind: Kind::SizeOrRow(size), ..row() },
        _ => row(),
    }
}
