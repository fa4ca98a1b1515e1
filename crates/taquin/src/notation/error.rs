//! Why some text is not a board, and what might make it one.

use std::fmt;

use crate::Size;

/// Why some text is not a board. It displays as the cause and the hint, without the line.
///
/// ```
/// use taquin::{Board, notation::Hint};
///
/// let error = "1 2/3 4".parse::<Board>().unwrap_err();
/// assert_eq!((error.cause(), error.hint()), ("there is no blank", Some(Hint::Blank(4))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(super) line: usize,
    pub(super) cause: String,
    pub(super) hint: Option<Hint>,
    pub(super) numbers: Option<Box<[u32]>>,
    /// The text was meant for a board, unlike stray prose or a lone number.
    pub(super) resembles_board: bool,
}

/// A setting of the [`Dialect`](super::Dialect) with which the text might be a board.
///
/// A front end words it in terms of its own options. It displays in words that name none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// This number may stand for the blank.
    Blank(u32),
    /// The flat list may have this size, or the same turned on its side.
    Size(Size),
    /// The tiles with one label may be meant to be alike.
    Repeats,
}

impl ReadError {
    pub(super) fn new(line: usize, cause: impl ToString) -> ReadError {
        ReadError {
            line,
            cause: cause.to_string(),
            hint: None,
            numbers: None,
            resembles_board: false,
        }
    }

    pub(super) fn with_hint(self, hint: Hint) -> ReadError {
        ReadError { hint: Some(hint), ..self }
    }

    /// The line at fault, or the first line of the board at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, without the hint. A front end adds a colon and its own wording of that.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What the reader may need to be told.
    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }

    /// The text's numbers, if it was a flat list of different ones. They still have a rank.
    /// For the `taquin` program only, and not part of the stable interface.
    #[doc(hidden)]
    pub fn permutation(&self) -> Option<&[u32]> {
        self.numbers.as_deref()
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hint {
            Some(hint) => write!(f, "{}: {hint}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Hint::Blank(label) => write!(f, "if it is {label}, name {label} as the blank"),
            Hint::Repeats => write!(f, "if tiles are alike, allow repeats"),
            Hint::Size(size) => write!(
                f,
                "if none is missing or extra, give the size as {size} or {}, or put / between the \
                 rows",
                size.transposed()
            ),
        }
    }
}

/// The start of the user's text, made safe to print in a message.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
