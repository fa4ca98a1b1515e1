//! Boards read from pictures that were drawn from known boards.
#![cfg(feature = "picture")]

mod reading;
mod refusals;
mod scene;
