use std::fmt;

use serde::{Serialize, Serializer, ser::SerializeMap};
use taquin::{
    GoalSizeError, MetricError, SizeError, SolveError,
    classic::SearchError,
    game::DifficultyError,
    notation::{self, ReadError},
    picture::PictureError,
    scramble::DistanceError,
};

/// Why a request was refused.
///
/// As JSON it has the whole message in `error`. With a hint it also has `cause` and `hint` apart,
/// so that a page can word the hint in terms of its own controls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: String,
    hint: Option<Hint>,
}

/// A field to add to the request, with which it may succeed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// The label that may stand for the blank.
    Blank(String),
    /// A size that a flat list may have.
    Size(String),
    /// The tiles with one label may be meant to be alike. It is always true.
    Repeats(bool),
}

impl Error {
    /// A refusal for this cause.
    pub fn new(cause: impl fmt::Display) -> Error {
        Error { cause: cause.to_string(), hint: None }
    }

    /// Drops the hint, for a request that lacks the fields which hints name.
    pub(crate) fn without_hint(self) -> Error {
        Error { hint: None, ..self }
    }

    /// Says which part of the request is at fault.
    pub(crate) fn within(mut self, part: &str) -> Error {
        self.cause = format!("in the {part}, {}", self.cause);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        match &self.hint {
            Some(Hint::Blank(label)) => write!(f, ": if it is {label}, add \"blank\": {label:?}"),
            Some(Hint::Size(size)) => write!(
                f,
                ": if none is missing or extra, add a size such as \"size\": {size:?}, or put / \
                 between the rows"
            ),
            Some(Hint::Repeats(_)) => write!(f, ": if tiles are alike, add \"repeats\": true"),
            None => Ok(()),
        }
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("error", &self.to_string())?;
        if let Some(hint) = &self.hint {
            object.serialize_entry("cause", &self.cause)?;
            object.serialize_entry("hint", hint)?;
        }
        object.end()
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Error {
        let hint = match error.hint() {
            Some(notation::Hint::Blank(label)) => Some(Hint::Blank(label.to_string())),
            Some(notation::Hint::Size(size)) => Some(Hint::Size(size.to_string())),
            Some(notation::Hint::Repeats) => Some(Hint::Repeats(true)),
            _ => None,
        };
        Error { cause: error.cause().to_owned(), hint }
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

refuse_with_message!(
    DifficultyError,
    DistanceError,
    GoalSizeError,
    MetricError,
    PictureError,
    SearchError,
    SizeError,
    SolveError
);
