//! Boards read from pictures that were drawn from known boards.
#![cfg(feature = "picture")]

mod digits;
mod finding;
mod reading;
mod refusals;
mod scene;
