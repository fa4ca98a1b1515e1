//! Pixels, colours and geometry, which know nothing of puzzles.

mod bitmap;
mod colour;
mod pixels;
mod quad;

pub use bitmap::{Bitmap, interpolate};
pub use colour::Colour;
pub use pixels::Picture;
pub use quad::{Point, Quad, distance};
