//! Reads a board from a screenshot or a photo of a puzzle.
//!
//! The board is found, and its tiles are known by their numbers, by their places in the whole
//! picture, or by how their edges fit together. The [`Reading`] says how sure each tile is.
//!
//! ```
//! use taquin::picture::{self, Picture};
//!
//! // Rings of grey, and the same with the last row's tiles one cell to the right.
//! let rings = |x: usize, y: usize| (128.0 + 100.0 * (x as f32 / 9.0).hypot(y as f32 / 7.0).sin()) as u8;
//! let moved = |x, y| if y < 60 { rings(x, y) } else if x < 30 { 0 } else { rings(x - 30, y) };
//! let whole: Vec<u8> = (0..90 * 90).map(|at| rings(at % 90, at / 90)).collect();
//! let scrambled: Vec<u8> = (0..90 * 90).map(|at| moved(at % 90, at / 90)).collect();
//!
//! let whole = Picture::new(90, 90, &whole)?;
//! let scrambled = Picture::new(90, 90, &scrambled)?;
//! let reading = picture::read(&scrambled, Some(&whole), "3x3".parse()?, None)?;
//! assert_eq!(reading.board().to_string(), "1 2 3/4 5 6/0 7 8");
//! assert!(reading.is_sure());
//!
//! let solution = taquin::Solver::new().goal(reading.goal().clone()).solve(reading.board())?;
//! assert_eq!(solution.to_string(), "rr");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assignment;
mod choice;
mod error;
mod image;
mod least_squares;
mod locate;
mod numbers;
mod pieces;
mod reading;

pub use error::PictureError;
pub use image::Picture;
pub use reading::{Doubt, Reading};

use crate::{Goal, Size};

/// The most columns or rows of a board in a picture.
pub const MAX_SIDE: usize = 10;

/// Finds the board that `picture` shows, and reads it. `whole` is the picture that its pieces were
/// cut from, and `size` corrects the size that would be found.
///
/// Numbered tiles keep their numbers, and their goal is `goal` or else [`Goal::Last`]. A piece of a
/// picture is numbered as `goal` numbers the place where it belongs, so that must be a single
/// board. Without one the pieces are numbered in reading order, and the blank's home is found.
pub fn find(
    picture: &Picture,
    whole: Option<&Picture>,
    size: Option<Size>,
    goal: Option<&Goal>,
) -> Result<Reading, PictureError> {
    size.map(check_size).transpose()?;
    choice::Request { picture, whole, size, goal }.read()
}

/// [Finds](find) and reads a board whose size is known.
pub fn read(
    picture: &Picture,
    whole: Option<&Picture>,
    size: Size,
    goal: Option<&Goal>,
) -> Result<Reading, PictureError> {
    find(picture, whole, Some(size), goal)
}

/// Cuts a whole picture into the cells of a board, and gives for each cell the first one whose
/// piece looks the same.
pub fn alike(whole: &Picture, size: Size) -> Result<Vec<usize>, PictureError> {
    check_size(size)?;
    pieces::alike(whole, size)
}

fn check_size(size: Size) -> Result<(), PictureError> {
    if size.width().max(size.height()) > MAX_SIDE {
        return Err(PictureError::BoardTooLarge(size));
    }
    Ok(())
}

/// The middle value, or 0 if there is none.
fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

/// The item with the least cost, of which there must be one.
fn cheapest<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> T {
    let costed = items.into_iter().map(|item| (cost(&item), item));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a choice").1
}

/// The probability that has these log-odds.
fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
