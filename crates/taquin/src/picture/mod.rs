//! Reads a board from a picture of a scrambled picture puzzle.
//!
//! With the whole picture, each tile is matched to a place in it. Without, the tiles are fitted
//! together by their edges. Either way the [`Reading`] says how sure each tile is.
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

mod alike;
mod colour;
mod error;
mod grid;
mod jigsaw;
mod least_squares;
mod pixels;
mod quad;
mod raster;
mod reading;
mod whole;

pub use error::PictureError;
pub use pixels::Picture;
pub use reading::Reading;

use crate::{Goal, Size};
use grid::Grid;

/// The most columns or rows of a board in a picture.
pub const MAX_SIDE: usize = 10;

/// Reads the board of this size that `scrambled` shows.
///
/// Each tile is numbered as `goal` numbers the place where its piece of the picture belongs, so the
/// goal must be a single board. Without one the tiles are numbered in reading order, and the
/// blank's home is last, unless `whole` shows that another piece is the missing one.
pub fn read(
    scrambled: &Picture,
    whole: Option<&Picture>,
    size: Size,
    goal: Option<&Goal>,
) -> Result<Reading, PictureError> {
    check_size(size)?;
    if goal.is_some_and(|goal| !goal.is_exact()) {
        return Err(PictureError::InexactGoal);
    }
    let solved = goal.map(|goal| goal.board(size)).transpose()?;
    let blank_home = solved.as_ref().map(|solved| solved.blank());
    let raster = scrambled.straighten(size)?;
    let placement = match whole {
        Some(whole) => whole::place(&raster, &whole.framings(scrambled, size)?, blank_home)?,
        None => jigsaw::place(&raster, blank_home.unwrap_or(size.cells() - 1))?,
    };
    Ok(Reading::new(placement, size, solved))
}

/// Cuts a whole picture into the cells of a board, and gives for each cell the first one whose
/// piece looks the same.
pub fn alike(whole: &Picture, size: Size) -> Result<Vec<usize>, PictureError> {
    check_size(size)?;
    Ok(alike::classes(&whole.straighten(size)?, &Grid::even(size)))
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
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// The item with the least cost, of which there must be one.
fn cheapest<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> T {
    let costed = items.into_iter().map(|item| (cost(&item), item));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a choice").1
}
