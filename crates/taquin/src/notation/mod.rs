//! Text to boards and moves, and back.

use crate::{Board, Size};

impl std::str::FromStr for Board {
    type Err = Box<dyn std::error::Error + Send + Sync>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tiles: Vec<u16> =
            text.replace('/', " ").split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let height = if text.contains('/') { text.split('/').count() } else { tiles.len().isqrt() };
        Ok(Board::new(Size::new(tiles.len() / height.max(1), height)?, tiles)?)
    }
}
