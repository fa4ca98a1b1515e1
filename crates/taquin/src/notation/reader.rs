use std::io::Read;

use super::{Dialect, Entry, Lines, MAX_LINE, ReadError, assembler::Assembler};

/// The boards in a text, in order and in constant memory. [`Dialect::reader`] makes one.
///
/// A bad board is one error, and reading goes on after it. Binary data, a line of more than 4 MiB,
/// more than three open brackets and a failure of the source end the reading with an error.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    assembler: Assembler,
    live: bool,
    ended: bool,
}

impl<R: Read> Reader<R> {
    pub(super) fn new(source: R, dialect: Dialect) -> Reader<R> {
        let (lines, assembler) = (Lines::new(source), Assembler::new(dialect));
        Reader { lines, assembler, live: false, ended: false }
    }

    /// Says that the writer may be waiting for an answer, as on a pipe or a terminal.
    ///
    /// A board can be the top of a taller one, so the reader normally looks at the next line
    /// first. A live reader that has run out of input takes a likely board as it stands.
    pub fn live(mut self, live: bool) -> Reader<R> {
        self.live = live;
        self
    }

    /// The next board, if it can be had without waiting for the source.
    pub fn next_ready(&mut self) -> Option<Result<Entry, ReadError>> {
        self.advance(false)
    }

    fn advance(&mut self, wait: bool) -> Option<Result<Entry, ReadError>> {
        loop {
            if let Some(item) = self.assembler.pop() {
                return Some(item);
            }
            let ready = self.lines.is_ready();
            if self.live && !ready && self.assembler.pause(self.lines.unread()) {
                continue;
            }
            if self.ended || !(wait || ready) {
                return None;
            }
            let number = self.lines.number() + 1;
            let taken = self
                .lines
                .read(MAX_LINE)
                .and_then(|line| line.map(|line| self.assembler.take(&line, number)).transpose());
            if taken != Ok(Some(())) {
                self.ended = true;
                self.assembler.end(taken.err());
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(true)
    }
}
