use std::fmt;

use taquin::notation::{Hint, ReadError};

/// Why some text is not a board, with the hint worded as options of the command line.
#[derive(Debug)]
pub struct Misread(pub ReadError);

impl std::error::Error for Misread {}

impl fmt::Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = self.0.cause();
        match self.0.hint() {
            Some(Hint::Blank(label)) => write!(f, "{cause}: if it is {label}, add --blank {label}"),
            Some(Hint::Size(size)) => write!(
                f,
                "{cause}: if none is missing or extra, add --size {size} or --size {}x{}, or put / \
                 between the rows",
                size.height(),
                size.width()
            ),
            Some(Hint::Repeats) => write!(f, "{cause}: if tiles are alike, add --repeats"),
            _ => self.0.fmt(f),
        }
    }
}
