//! What surrounds a board in a whole screenshot.

use image::{
    RgbImage,
    imageops::{self, FilterType},
};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::game::colour;

/// The board on a square screen, under a toolbar and a row of buttons, and beside any preview.
pub fn surround(board: &RgbImage, preview: Option<&RgbImage>, random: &mut ChaCha8Rng) -> RgbImage {
    let inner = board.width();
    let side = inner * random.random_range(150..=200) / 100;
    let mut screen = RgbImage::from_pixel(side, side, colour(random));
    let mut paint = |image: &RgbImage, left: u32, top: u32| {
        imageops::replace(&mut screen, image, left.into(), top.into());
    };
    let bar = random.random_range(side / 30..side / 12);
    paint(&RgbImage::from_pixel(side, bar, colour(random)), 0, 0);
    let buttons = random.random_range(2..=6);
    let button = RgbImage::from_pixel(side / buttons * 4 / 5, bar, colour(random));
    for index in 0..buttons {
        paint(&button, side / buttons * index + side / buttons / 10, bar * 3 / 2);
    }
    let (left, top) =
        (random.random_range(20..inner / 12), random.random_range(3 * bar..side - inner - 20));
    let frame = random.random_range(0..16);
    let panel = RgbImage::from_pixel(inner + 2 * frame, inner + 2 * frame, colour(random));
    paint(&panel, left - frame, top - frame);
    paint(board, left, top);
    if let Some(preview) = preview {
        let small = inner * random.random_range(22..=32) / 100;
        let preview = imageops::resize(preview, small, small, FilterType::Triangle);
        paint(&preview, side - small - 20, top + random.random_range(0..inner / 2));
    }
    screen
}
