//! The textbook searches on the command line: their options, advice and tables.

mod advice;
mod options;
mod table;

pub use advice::suggestion;
pub use options::{MethodOptions, SettingOptions, algorithms, heuristics};
pub use table::{Table, bar};
