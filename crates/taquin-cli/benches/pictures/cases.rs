//! The kinds of input that are measured.

use image::RgbImage;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use taquin::{Size, picture::Picture};

use super::{
    capture::{photo, screenshot},
    game::Game,
    window::surround,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// A whole screenshot, and the whole picture
    Screenshot,
    /// A whole screenshot with a preview beside the board
    Preview,
    /// A whole screenshot alone
    Alone,
    /// A simulated photo, and the whole picture
    Camera,
    /// The same with the size given and the corners marked, and perhaps a photo of the whole
    Marked,
    /// A simulated photo alone
    CameraAlone,
    /// A screenshot and the whole of another picture
    OtherWhole,
    /// No puzzle: a cropped board read at a size one larger or smaller, with or without the whole
    WrongSize,
    /// No puzzle: an uncut photograph, with or without the whole
    Uncut,
}

impl Kind {
    pub fn is_puzzle(self) -> bool {
        !matches!(self, Kind::WrongSize | Kind::Uncut)
    }
}

pub struct Case {
    pub game: Game,
    pub picture: Picture,
    pub whole: Option<Picture>,
    /// The size that the reader is told.
    pub size: Option<Size>,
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
            Kind::Camera | Kind::CameraAlone => photo(&screen, false, random),
            Kind::Marked => photo(&screen, true, random),
            Kind::Uncut => screenshot(&game.whole, 360..=900, random),
            Kind::WrongSize => screenshot(&screen, 360..=900, random),
            _ => {
                let preview = Some(&game.whole).filter(|_| kind == Kind::Preview);
                screenshot(&surround(&screen, preview, random), 700..=1400, random)
            }
        };
        let whole = match kind {
            Kind::Preview | Kind::Alone | Kind::CameraAlone => None,
            Kind::WrongSize | Kind::Uncut if random.random() => None,
            Kind::Marked if random.random() => Some(photo(&game.whole, true, random)),
            Kind::OtherWhole => Some(screenshot(other, 240..=720, random)),
            _ => Some(screenshot(&game.whole, 240..=720, random)),
        };
        let size = match kind {
            Kind::WrongSize if side > 2 && random.random() => Some(square(side - 1)),
            Kind::WrongSize => Some(square(side + 1)),
            Kind::Marked => Some(square(side)),
            _ => None,
        };
        Case { game, picture, whole, size }
    }
}
