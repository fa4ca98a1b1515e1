//! Python's values to the library's: keywords, one board, and many.

mod arrays;
mod batch;
pub mod keywords;
mod options;
mod reader;

pub use arrays::{BoardArray, BoardWriter};
pub use batch::Batch;
pub use options::Options;
pub use reader::{Reader, text_of};
