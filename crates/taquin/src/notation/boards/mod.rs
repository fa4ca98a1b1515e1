//! Text to boards, in three steps.
//!
//! 1. `scanner` says what each line is, by its `syntax`, `brackets` and `cells`.
//! 2. `assembler` says which lines make the next board: a `block` of rows, perhaps under one of
//!    the `headers`, or failing that a board of single `characters`.
//! 3. `grid` turns those rows into a `written` board, once `blank` has found a blank that was left out.
//!
//! `reader` drives them, and decides when to wait for more input.

mod assembler;
mod blank;
mod block;
mod brackets;
mod cells;
mod characters;
mod grid;
mod headers;
mod line;
mod reader;
mod reading;
mod scanner;
mod syntax;
mod written;

pub use reader::Reader;
pub(super) use written::{Label, Tiles, Written};
