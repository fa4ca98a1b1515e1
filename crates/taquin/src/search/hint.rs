use crate::Size;

/// What a person could do about a [`Note`](crate::Note), or about tables that were not built.
///
/// The library does not know how its caller takes options, so each front end puts a hint in its own
/// words, and leaves out those that it cannot offer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Build the tables for this size and the goal in use, ahead of the search.
    BuildTables(Size),
    /// Name a folder in which to keep tables.
    ChooseCacheFolder,
    /// Cancel the search or limit its time, to get the best solution found.
    LimitTime,
}
