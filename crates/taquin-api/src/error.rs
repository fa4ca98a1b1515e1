use std::fmt;

use taquin::{
    GoalSizeError, SizeError, SolveError, classic::SearchError, game::DifficultyError,
    notation::ReadError,
};

/// Why a request was refused. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: String,
}

impl Error {
    /// A refusal for this cause.
    pub fn new(cause: impl fmt::Display) -> Error {
        Error { cause: cause.to_string() }
    }

    /// Says which part of the request is at fault.
    pub(crate) fn within(mut self, part: &str) -> Error {
        self.cause = format!("in the {part}, {}", self.cause);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// The library's errors whose own words suit every front end.
macro_rules! refuse_with_message {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Error {
                Error::new(error)
            }
        }
    )*};
}

refuse_with_message!(DifficultyError, GoalSizeError, ReadError, SearchError, SizeError, SolveError);
