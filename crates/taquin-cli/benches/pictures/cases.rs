//! The kinds of input that are measured.

use image::RgbImage;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use taquin::{Size, picture::Picture};

use super::{
    capture::{photo, screenshot},
    game::Game,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// A screenshot and the whole picture
    Screenshot,
    /// A simulated photo, and the whole picture as a screenshot or another such photo
    Camera,
    /// A screenshot alone
    Alone,
    /// A simulated photo alone
    CameraAlone,
    /// No puzzle: a screenshot and the whole of another picture
    OtherWhole,
    /// No puzzle: a screenshot read at a size one larger or smaller, with or without the whole
    WrongSize,
    /// No puzzle: an uncut photograph, with or without the whole
    Uncut,
}

impl Kind {
    pub fn is_puzzle(self) -> bool {
        !matches!(self, Kind::OtherWhole | Kind::WrongSize | Kind::Uncut)
    }
}

pub struct Case {
    pub game: Game,
    pub picture: Picture,
    pub whole: Option<Picture>,
    /// The size that the reader is told.
    pub size: Size,
}

impl Case {
    pub fn new(
        kind: Kind,
        [photograph, other]: [&RgbImage; 2],
        side: usize,
        has_lines: bool,
        random: &mut ChaCha8Rng,
    ) -> Case {
        let square = |side| Size::new(side, side).expect("the side was checked");
        let game = Game::deal(photograph, square(side), random);
        let screen = game.draw(has_lines, random);
        let picture = match kind {
            Kind::Camera | Kind::CameraAlone => photo(&screen, random),
            Kind::Uncut => screenshot(&game.whole, 360..=900, random),
            _ => screenshot(&screen, 360..=900, random),
        };
        let whole = match kind {
            Kind::Alone | Kind::CameraAlone => None,
            Kind::WrongSize | Kind::Uncut if random.random() => None,
            Kind::Camera if random.random() => Some(photo(&game.whole, random)),
            Kind::OtherWhole => Some(screenshot(other, 240..=720, random)),
            _ => Some(screenshot(&game.whole, 240..=720, random)),
        };
        let size = match kind {
            Kind::WrongSize if side > 2 && random.random() => square(side - 1),
            Kind::WrongSize => square(side + 1),
            _ => square(side),
        };
        Case { game, picture, whole, size }
    }
}
