use super::{MAX_SIDE, Picture};
use crate::{GoalSizeError, Size};

/// Why no board was read from a picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The width (first) times the height (second) is over [`Picture::MAX_PIXELS`].
    #[error("a picture has at most {max} million pixels, not {0}x{1}", max = Picture::MAX_PIXELS / 1_000_000)]
    TooLarge(usize, usize),
    /// A tile would be too few pixels wide or high.
    #[error("the picture is too small for a {0} board: a tile needs {min} pixels each way", min = Picture::MIN_TILE)]
    TooSmall(Size),
    /// The bytes do not make the width (first) times the height (second) in pixels.
    #[error("the data is not that of a picture of {0}x{1} pixels")]
    WrongLength(usize, usize),
    /// The corners cross, go the wrong way round, or lie far outside the picture.
    #[error("the corners must lie in the picture, and go clockwise round the board")]
    Corners,
    /// The board has more than [`MAX_SIDE`] columns or rows.
    #[error("a board in a picture is at most {MAX_SIDE}x{MAX_SIDE}, not {0}")]
    BoardTooLarge(Size),
    /// The goal has another size.
    #[error(transparent)]
    GoalSize(#[from] GoalSizeError),
    /// More than one board meets the goal.
    #[error("the goal of a board in a picture must have one place for each tile")]
    InexactGoal,
    /// Nothing in the picture looks like a board.
    #[error(
        "no board was found in the picture: it shows neither rows of numbers nor a grid of tiles"
    )]
    NoBoard,
    /// No cell looks empty.
    #[error("this does not look like a {0} sliding puzzle: no cell is empty")]
    NoBlank(Size),
    /// The tiles are not pieces of the whole picture.
    #[error("this does not look like a {0} puzzle of the whole picture: the tiles do not match it")]
    NoMatch(Size),
    /// The tiles' edges do not continue each other.
    #[error("this does not look like a {0} picture puzzle: the tiles do not fit together")]
    NoFit(Size),
}

impl PictureError {
    /// Whether the input was in order, but the picture shows no such puzzle. The board's size or
    /// its corners may then help.
    pub fn is_no_puzzle(&self) -> bool {
        matches!(
            self,
            PictureError::NoBoard
                | PictureError::NoBlank(_)
                | PictureError::NoMatch(_)
                | PictureError::NoFit(_)
        )
    }
}
