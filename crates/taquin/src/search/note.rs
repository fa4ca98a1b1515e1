use std::fmt;

use crate::Hint;

/// Something that a person should know about a search, such as that a damaged table was rebuilt.
///
/// It displays as what happened, without its [`hint`](Note::hint).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    hint: Option<Hint>,
}

impl Note {
    pub(crate) fn new(text: impl Into<String>) -> Note {
        Note { text: text.into(), hint: None }
    }

    pub(crate) fn with_hint(self, hint: Hint) -> Note {
        Note { hint: Some(hint), ..self }
    }

    /// What could be done about it.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
