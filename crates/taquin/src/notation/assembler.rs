//! Decides what each line is, and where one board ends and the next begins.

use std::collections::VecDeque;

use super::{
    Dialect, Entry, MAX_LINE, ReadError,
    cells::{CLOSERS, OPENERS, Row, is_tile_and_gap, is_title, lone_word, words},
    draft::Draft,
    quote,
    syntax::{
        MAX_DEPTH, bracketed_boards, depth_change, rectangle, row_separator, size_line, too_deep,
        without_comment, without_name,
    },
};
use crate::{Size, SizeError};

#[derive(Debug)]
pub(super) struct Assembler {
    dialect: Dialect,
    row: Row,
    draft: Draft,
    done: VecDeque<Result<Entry, ReadError>>,
    /// Lines whose brackets are still open.
    unclosed: Option<Unclosed>,
    /// The error to give if no board follows the title last seen.
    title: Option<ReadError>,
    /// The last board had a title, so the next one may well have one too.
    titled: bool,
    /// The last board was written on one line.
    in_list: bool,
    after_gap: bool,
}

#[derive(Debug)]
struct Unclosed {
    text: String,
    line: usize,
    depth: isize,
}

impl Assembler {
    pub fn new(dialect: Dialect) -> Assembler {
        Assembler {
            draft: Draft::new(&dialect),
            dialect,
            row: Row::default(),
            done: VecDeque::new(),
            unclosed: None,
            title: None,
            titled: false,
            in_list: false,
            after_gap: false,
        }
    }

    pub fn pop(&mut self) -> Option<Result<Entry, ReadError>> {
        self.done.pop_front()
    }

    /// Takes the next line. An error means that reading cannot go on.
    pub fn take(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        if self.unclosed.is_none() && self.row.read_plain(text) {
            self.add_row(line);
            return Ok(());
        }
        let text = without_comment(text);
        if let Some(mut open) = self.unclosed.take() {
            let goes_on = open.text.trim_end().ends_with([',', '[', '(', '{'])
                || text.starts_with(|c: char| c.is_whitespace() || CLOSERS.contains(&c))
                || text.is_empty();
            if goes_on {
                open.text
                    .extend([" ", text.trim()].into_iter().filter(|_| !text.trim().is_empty()));
                open.depth += depth_change(text);
                return self.add_bracketed(open);
            }
            self.refuse(open.line, "a bracket is never closed");
        }
        let text = without_name(text);
        if !text.contains(char::is_alphanumeric) && !text.contains(OPENERS) {
            self.after_gap = true;
        } else if text.contains(char::is_alphabetic) && is_title(text, &self.dialect) {
            self.add_title(text, line);
        } else if text.contains(OPENERS) {
            let depth = depth_change(text);
            return self.add_bracketed(Unclosed { text: text.to_owned(), line, depth });
        } else {
            self.add_line(text.trim_end_matches(['/', ' ']), line);
        }
        Ok(())
    }

    /// Only `partial`, the start of a line, has arrived. Ends the board if it is unlikely to go
    /// on, and says whether it did.
    pub fn pause(&mut self, partial: &[u8]) -> bool {
        let partial = String::from_utf8_lossy(partial);
        let whole_words = partial.trim_end_matches(char::is_alphanumeric);
        self.row.read_fields(whole_words, &self.dialect);
        let starts_afresh = partial.is_empty() || self.draft.repeats(&self.row) > 0;
        let ends = starts_afresh && self.draft.seems_finished(self.after_gap);
        if ends {
            self.close();
        }
        ends
    }

    /// The input is over, perhaps because of an error.
    pub fn end(&mut self, error: Option<ReadError>) {
        if error.is_none() || self.draft.is_whole() {
            self.close();
        }
        let open = self.unclosed.take();
        let open = open.map(|open| ReadError::new(open.line, "a bracket is never closed"));
        self.done.extend(error.or(open).or(self.title.take()).map(Err));
        self.draft = Draft::new(&self.dialect);
    }

    fn add_title(&mut self, text: &str, line: usize) {
        self.close();
        let cause = format!("{} is not a board", quote(text.trim()));
        // In a list with a board on each line, skipping one would shift all the later answers.
        if self.in_list && !self.titled && !self.after_gap && self.title.is_none() {
            self.refuse(line, cause);
        } else {
            self.title.get_or_insert(ReadError::new(line, cause));
        }
    }

    /// A line without brackets: a size, a row, or a whole board.
    fn add_line(&mut self, text: &str, line: usize) {
        let id = text.split_once(':').and_then(|(size, tiles)| Some((rectangle(size)?, tiles)));
        if let Some((size, tiles)) = id {
            self.add_size(size, line);
            if self.draft.has_size_line() && words(tiles).next().is_some() {
                self.add_board(tiles.split('/'), line);
            }
        } else if is_tile_and_gap(text) && (self.draft.lacks_blank() || !is_size_two(text)) {
            self.row.read_fields(text, &self.dialect);
            self.add_row(line);
        } else if let Some(size) = lone_word(text).and_then(size_line) {
            self.add_size(size, line);
        } else if let Some(separator) = row_separator(text) {
            self.add_board(text.split(separator), line);
        } else {
            self.row.read(text, &self.dialect);
            self.add_row(line);
        }
    }

    fn add_size(&mut self, size: Result<Size, SizeError>, line: usize) {
        self.close();
        match size {
            Ok(size) => self.draft.set_size_line(size, line),
            Err(error) => self.refuse(line, format!("this reads as a size, but {error}")),
        }
    }

    /// Adds `self.row`, which may be a row of a grid or a flat list.
    fn add_row(&mut self, line: usize) {
        self.draft.reconsider_first_row(&self.row);
        if !self.draft.accepts(&self.row) {
            self.close();
        }
        self.draft.push(&self.row, line);
        self.after_gap = false;
        if self.draft.is_full() {
            self.close();
        }
    }

    /// Adds rows that are known to be one board.
    fn add_board<'a>(&mut self, rows: impl Iterator<Item = &'a str>, line: usize) {
        if self.draft.has_rows() {
            self.close();
        }
        for text in rows.filter(|text| words(text).next().is_some()) {
            self.row.read(text, &self.dialect);
            self.draft.push(&self.row, line);
        }
        self.after_gap = false;
        self.close();
    }

    fn add_bracketed(&mut self, open: Unclosed) -> Result<(), ReadError> {
        if open.text.len() > MAX_LINE {
            let cause = format!("the brackets hold more than the limit of {MAX_LINE} bytes");
            return Err(ReadError::new(open.line, cause));
        }
        // There is no telling where such a list ends, and each few lines of it would be another error.
        if open.depth > MAX_DEPTH as isize {
            return Err(ReadError::new(open.line, too_deep()));
        }
        if open.depth > 0 {
            self.unclosed = Some(open);
            return Ok(());
        }
        match bracketed_boards(&open.text) {
            Err(cause) => self.refuse(open.line, cause),
            Ok(boards) => boards.iter().for_each(|rows| self.add_list(rows, open.line)),
        }
        Ok(())
    }

    /// Adds a list of lists, which is one board unless each inner list is a flat board.
    fn add_list(&mut self, rows: &[&str], line: usize) {
        let is_flat = |text: &&str| words(text).count() >= 9 && self.dialect.board(text).is_ok();
        if rows.len() > 1 && !rows.iter().take(2).all(is_flat) {
            return self.add_board(rows.iter().copied(), line);
        }
        for text in rows {
            self.row.read(text, &self.dialect);
            self.add_row(line);
        }
    }

    fn refuse(&mut self, line: usize, cause: impl ToString) {
        self.close();
        self.title = None;
        self.done.push_back(Err(ReadError::new(line, cause)));
    }

    fn close(&mut self) {
        let in_list = self.draft.is_one_line();
        if let Some(result) = self.draft.finish() {
            (self.in_list, self.titled) = (in_list, self.title.take().is_some());
            self.done.push_back(result);
        }
    }
}

/// `2;` above a board is the size line of a spreadsheet with two columns.
fn is_size_two(text: &str) -> bool {
    text.starts_with(['2', '"']) && lone_word(text) == Some("2")
}
