//! Text to boards and moves, and back.
//!
//! Boards are read as people write them: on one line or as a grid, with spaces, commas, slashes or
//! brackets, and with the blank as `0`, `x`, `X`, `_`, `.`, `*` or `-1`. [`str::parse`] reads one
//! [`Board`] or [`Goal`]. A [`Dialect`] adds what the text cannot say, and reads whole files.
//!
//! ```
//! use taquin::{Board, notation::Dialect};
//!
//! let board: Board = "[[4,1,2],[5,0,3]]".parse()?;
//! assert_eq!(board.to_string(), "4 1 2/5 0 3");
//!
//! let file = "23415X768\n\nA grid\n1 3 0\n4 2 5\n7 8 6\n";
//! assert_eq!(Dialect::new().reader(file.as_bytes()).flatten().count(), 2);
//! # Ok::<(), taquin::notation::ReadError>(())
//! ```

// `reader` takes text from `lines`. `assembler` splits each line with `syntax` and `cells`, and
// gathers rows in a `draft`, which `shape` and `labels` turn into a board.
mod assembler;
mod cells;
mod draft;
mod error;
mod labels;
mod lines;
mod moves;
mod reader;
mod shape;
mod syntax;
mod unsolvable;

use std::{io::Read, str::FromStr};

use error::quote;
pub use error::{Hint, ReadError};
pub use labels::Labels;
/// For the `taquin` program only, and not part of the stable interface.
#[doc(hidden)]
pub use lines::{Lines, MAX_LINE};
pub use moves::{MovesError, Notation, multi_tile_length};
pub use reader::Reader;
pub use unsolvable::explain_unsolvable;

use crate::{Board, Goal, Size};

/// A board, with how and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board itself.
    pub board: Board,
    /// The numbers that the text gave to its tiles.
    pub labels: Labels,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The number written before its tiles, as in Korf's list.
    pub number: Option<u32>,
}

/// What a reader must be told, because the text does not say it.
///
/// ```
/// use taquin::notation::Dialect;
///
/// let entry = Dialect::new().size("3x2".parse()?).blank("5").board("0 1 2 3 5 4")?;
/// assert_eq!(entry.board.to_string(), "1 2 3/4 0 5");
/// assert_eq!(entry.labels.write(&entry.board), "0 1 2/3 5 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    size: Option<Size>,
    blank_number: Option<u32>,
    blank_word: Option<String>,
}

impl Dialect {
    /// Flat lists are square, and the blank is 0 or one of the usual marks.
    pub fn new() -> Dialect {
        Dialect::default()
    }

    /// Every board has this size. That gives a flat list its shape.
    pub fn size(mut self, size: Size) -> Dialect {
        self.size = Some(size);
        self
    }

    /// This number or word stands for the blank.
    pub fn blank(mut self, label: &str) -> Dialect {
        self.blank_number = label.trim().parse().ok();
        self.blank_word = Some(label.trim().to_owned());
        self
    }

    /// Reads the boards in a file or a stream, one at a time.
    pub fn reader<R: Read>(&self, source: R) -> Reader<R> {
        Reader::new(source, self.clone())
    }

    /// Reads text that holds exactly one board.
    pub fn board(&self, text: &str) -> Result<Entry, ReadError> {
        let mut boards = self.reader(text.as_bytes());
        let entry = boards.next().ok_or_else(|| ReadError::new(1, "there is no board"))??;
        match boards.next().transpose()? {
            Some(second) => Err(ReadError::new(second.line, "there is more than one board")),
            None => Ok(entry),
        }
    }

    /// Reads `last`, `first`, `snail` or a board.
    pub fn goal(&self, text: &str) -> Result<Goal, ReadError> {
        match text.trim().to_lowercase().as_str() {
            "last" => Ok(Goal::Last),
            "first" => Ok(Goal::First),
            "snail" => Ok(Goal::Snail),
            word if !word.contains(|c: char| c.is_ascii_digit()) => {
                let choices = "write last, first, snail or a board";
                Err(ReadError::new(1, format!("{} is not a goal: {choices}", quote(text))))
            }
            _ => Ok(Goal::Custom(self.board(text)?.board)),
        }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Board, ReadError> {
        Ok(Dialect::new().board(text)?.board)
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Goal, ReadError> {
        Dialect::new().goal(text)
    }
}
