//! The textbook searches as `solve`, `explain`, `compare` and the Explore view present them.

mod figures;
mod gave_up;
mod method;
mod options;
mod table;
mod tree;

pub use figures::{Figures, Levels};
pub use gave_up::GaveUp;
pub use method::{Method, named};
pub use options::{MethodOptions, algorithms, heuristics};
pub use table::{Table, bar};
pub use tree::{Fate, Node, Tree};
