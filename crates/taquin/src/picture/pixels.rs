//! The caller's pixels, and their straightening into a [`Raster`].

use std::{borrow::Cow, fmt};

use resize::{Pixel, Type, px::RGB};

use super::{
    PictureError,
    colour::Colour,
    quad::Quad,
    raster::{self, Raster},
};
use crate::Size;

/// A picture's pixels, and where in them the board lies.
#[derive(Clone)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<RGB<u8>>,
    corners: Quad,
}

impl Picture {
    /// The most pixels in a picture.
    pub const MAX_PIXELS: usize = 64_000_000;
    /// The fewest pixels along a side of a tile.
    pub const MIN_TILE: usize = 8;

    /// A picture that the board fills. `bytes` has the rows from the top, with one to four bytes a
    /// pixel: grey, grey and alpha, RGB or RGBA. What is transparent is seen against white.
    pub fn new(width: usize, height: usize, bytes: &[u8]) -> Result<Picture, PictureError> {
        Picture::check_dimensions(width, height)?;
        let channels = (1..=4).find(|channels| bytes.len() == width * height * channels);
        let channels = channels.filter(|_| !bytes.is_empty());
        let channels = channels.ok_or(PictureError::WrongLength(width, height))?;
        let pixels = bytes.chunks_exact(channels).map(opaque).collect();
        let corners = Quad::rectangle([0.0, 0.0], [width as f32, height as f32]);
        Ok(Picture { width, height, pixels, corners })
    }

    /// Refuses a picture that is too large, so that a caller need not decode it first.
    pub fn check_dimensions(width: usize, height: usize) -> Result<(), PictureError> {
        if width.saturating_mul(height) > Picture::MAX_PIXELS {
            return Err(PictureError::TooLarge(width, height));
        }
        Ok(())
    }

    /// Says where the board's corners are, clockwise from its top left. Each is an x and a y in
    /// pixels from the picture's top left. A slanted or turned board is straightened.
    pub fn with_corners(self, corners: [[f32; 2]; 4]) -> Result<Picture, PictureError> {
        // A photo may just miss a corner.
        let is_near = |at: f32, side: usize| (-0.25..=1.25).contains(&(at / side as f32));
        let inside =
            corners.iter().all(|&[x, y]| is_near(x, self.width) && is_near(y, self.height));
        let corners = Quad(corners);
        if !inside || !corners.is_convex() {
            return Err(PictureError::Corners);
        }
        Ok(Picture { corners, ..self })
    }

    pub(super) fn straighten(&self, size: Size) -> Result<Raster, PictureError> {
        self.straighten_part(self.corners, size)
    }

    /// The ways in which a game may have made a board of this whole picture: by stretching it, or
    /// by cutting out its middle.
    pub(super) fn framings(
        &self,
        scrambled: &Picture,
        size: Size,
    ) -> Result<Vec<Raster>, PictureError> {
        let aspect = |[width, height]: [f32; 2]| width / height;
        let stretch = aspect(scrambled.corners.extent()) / aspect(self.corners.extent());
        let mut framings = vec![self.straighten(size)?];
        if (stretch - 1.0).abs() > 0.03 {
            let margins = [stretch, 1.0 / stretch].map(|kept| (1.0 - kept.min(1.0)) / 2.0);
            let middle = Quad::rectangle(margins, margins.map(|margin| 1.0 - margin));
            let middle = Quad(middle.0.map(self.corners.projection()));
            framings.extend(self.straighten_part(middle, size).ok());
        }
        Ok(framings)
    }

    fn straighten_part(&self, board: Quad, size: Size) -> Result<Raster, PictureError> {
        let [board_width, board_height] = board.extent();
        let columns = size.width() as f32;
        let rows = size.height() as f32;
        let tile = [board_width / columns, board_height / rows];
        if tile[0].min(tile[1]) < Picture::MIN_TILE as f32 {
            return Err(PictureError::TooSmall(size));
        }
        // Sampling a much finer picture would alias, so it is shrunk first.
        let shrunk = |side: usize, tile: f32| match raster::TILE as f32 / tile {
            scale if scale < 0.7 => (side as f32 * scale).ceil() as usize,
            _ => side,
        };
        let width = shrunk(self.width, tile[0]);
        let height = shrunk(self.height, tile[1]);
        let pixels = self.resized(width, height);
        let pixel = |at: usize| Colour([pixels[at].r, pixels[at].g, pixels[at].b].map(f32::from));
        let project = board.projection();
        let scale = [width as f32 / self.width as f32, height as f32 / self.height as f32];
        Ok(Raster::new(size, raster::TILE, |[x, y]| {
            let [x, y] = project([x / columns, y / rows]);
            raster::interpolate(width, height, pixel, [x * scale[0], y * scale[1]])
        }))
    }

    fn resized(&self, width: usize, height: usize) -> Cow<'_, [RGB<u8>]> {
        if (width, height) == (self.width, self.height) {
            return Cow::Borrowed(&self.pixels);
        }
        let mut pixels = vec![RGB::default(); width * height];
        resize::new(self.width, self.height, width, height, Pixel::RGB8, Type::Triangle)
            .and_then(|mut resizer| resizer.resize(&self.pixels, &mut pixels))
            .expect("neither picture is empty");
        Cow::Owned(pixels)
    }
}

fn opaque(pixel: &[u8]) -> RGB<u8> {
    let (colour, alpha) = match *pixel {
        [grey] => ([grey; 3], u8::MAX),
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => unreachable!("a pixel has one to four bytes"),
    };
    let on_white = |value: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
    colour.map(on_white).into()
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({}x{}, corners {:?})", self.width, self.height, self.corners.0)
    }
}
