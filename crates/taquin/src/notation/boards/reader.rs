use std::io::Read;

use super::{
    assembler::{self, Assembler},
    cells::{self, Cell},
    reading::{Confidence, Context},
    scanner::Scanner,
    written::Written,
};
use crate::notation::{Dialect, Entry, Lines, MAX_LINE, ReadError, goals};

/// How many lines are scanned at a time, so that a tall board is not read again for each row.
const LINES_AT_A_TIME: usize = 64;

/// The boards in a text, in order and in constant memory. [`Dialect::reader`] makes one.
///
/// A bad board is one error, and reading goes on after it. So is a whole text in which nothing
/// looks like a board. Binary data, a line of more than 4 MiB, more than three open brackets and a
/// failure of the source end the reading with an error.
#[derive(Debug)]
pub struct Reader<R> {
    source: Lines<R>,
    dialect: Dialect,
    scanner: Scanner,
    assembler: Assembler,
    /// In a list of pairs, the start whose goal comes next.
    start: Option<Result<Written, ReadError>>,
    live: bool,
    more_is_coming: fn() -> bool,
    ended: bool,
    /// Why the input ended early.
    failure: Option<ReadError>,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(source: Lines<R>, dialect: Dialect) -> Reader<R> {
        Reader {
            source,
            dialect,
            scanner: Scanner::default(),
            assembler: Assembler::default(),
            start: None,
            live: false,
            more_is_coming: || true,
            ended: false,
            failure: None,
        }
    }

    /// Says that the writer may be waiting for an answer, as on a pipe or a terminal.
    ///
    /// A board can be the top of a taller one, so the reader normally looks at the next line
    /// first. A live reader that has run out of input takes a likely board as it stands.
    pub fn live(mut self, live: bool) -> Reader<R> {
        self.live = live;
        self
    }

    /// Gives a live reader a way to wait briefly for input, so that it need not wait for ever
    /// after a doubtful line. For the `taquin` program only, and not part of the stable interface.
    #[doc(hidden)]
    pub fn polling(mut self, more_is_coming: fn() -> bool) -> Reader<R> {
        self.more_is_coming = more_is_coming;
        self
    }

    /// The next board, if it can be had without waiting for the source.
    pub fn next_ready(&mut self) -> Option<Result<Entry, ReadError>> {
        self.advance(false)
    }

    fn advance(&mut self, wait: bool) -> Option<Result<Entry, ReadError>> {
        if !self.dialect.pairs {
            let board = self.next_written(wait)?;
            return Some(board.and_then(|board| goals::entry(board, self.dialect.goal.as_deref())));
        }
        if self.start.is_none() {
            self.start = Some(self.next_written(wait)?);
        }
        let goal = self.next_written(wait);
        let start = self.start.take_if(|_| goal.is_some() || self.ended)?;
        Some(start.and_then(|start| match goal {
            Some(goal) => goals::pair(start, goal?),
            None => Err(ReadError::new(start.line, "no goal follows this board")),
        }))
    }

    /// The next board or goal, as it was written.
    pub(in crate::notation) fn next_written(
        &mut self,
        wait: bool,
    ) -> Option<Result<Written, ReadError>> {
        loop {
            if let Some(item) = self.assembler.pop() {
                return Some(item);
            }
            match self.assemble(wait) {
                Ok(true) => {}
                Ok(false) if self.ended => {
                    self.assembler.finish(self.failure.take());
                    return self.assembler.pop();
                }
                Ok(false) if wait || self.source.is_ready() => self.scan(),
                Ok(false) => return None,
                Err(error) => {
                    self.scanner.lines.clear();
                    self.end(Some(error));
                }
            }
        }
    }

    /// Takes the next board or title from the scanned lines. Says whether there were enough.
    fn assemble(&mut self, wait: bool) -> Result<bool, ReadError> {
        let mut context = Context::new(&self.dialect);
        context.numbered = self.assembler.numbered;
        context.ends_in_gap = self.scanner.after_gap;
        if self.dialect.pairs {
            context.is_goal = self.start.is_some();
            if let Some(Ok(start)) = &self.start {
                context.size = Some(start.size);
            }
        }
        let Some(reading) = assembler::read(self.scanner.lines.make_contiguous(), context) else {
            let Some(prose) = self.scanner.lines.pop_front() else { return Ok(false) };
            return self.assembler.add_prose(&prose).map(|()| true);
        };
        let is_finished = match reading.confidence {
            Confidence::Certain => true,
            _ if self.ended => true,
            Confidence::Likely => self.writer_has_paused(),
            Confidence::Doubtful => wait && self.writer_has_paused() && !(self.more_is_coming)(),
            Confidence::None => false,
        };
        if !is_finished {
            return Ok(false);
        }
        let is_cut_off = self.failure.is_some() && !reading.is_certain() && !reading.is_board();
        if !is_cut_off {
            let lines = &self.scanner.lines.make_contiguous()[..reading.lines];
            self.assembler.add(reading.result, lines, &self.dialect)?;
        }
        self.scanner.discard(reading.lines);
        Ok(true)
    }

    /// Whether the input has stopped for now, at a line's end or within the next board.
    fn writer_has_paused(&self) -> bool {
        if !self.live || self.source.is_ready() {
            return false;
        }
        let partial = String::from_utf8_lossy(self.source.unread());
        let whole_words = partial.trim_end_matches(char::is_alphanumeric);
        let is_repeat = |cell: &Cell| {
            matches!(cell, Cell::Number(_) | Cell::Blank)
                && self.scanner.lines.iter().any(|line| line.cells.contains(cell))
        };
        partial.is_empty() || cells::fields(whole_words, &self.dialect).iter().any(is_repeat)
    }

    /// Scans a line, waiting for it if need be, and then some of those that have arrived.
    fn scan(&mut self) {
        let enough = self.scanner.lines.len() + LINES_AT_A_TIME;
        loop {
            let number = self.source.number() + 1;
            let taken = match self.source.read(MAX_LINE) {
                Ok(Some(text)) => self.scanner.take(&text, number, &self.dialect),
                Ok(None) => {
                    self.scanner.finish();
                    return self.end(None);
                }
                Err(error) => Err(error),
            };
            if let Err(error) = taken {
                return self.end(Some(error));
            }
            if self.scanner.lines.len() >= enough || !self.source.is_ready() {
                return;
            }
        }
    }

    fn end(&mut self, failure: Option<ReadError>) {
        self.ended = true;
        self.failure = failure;
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(true)
    }
}
