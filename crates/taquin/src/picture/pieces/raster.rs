//! A straightened board. Positions on it are in tiles, from its top left corner.

use crate::{
    Size,
    picture::{
        Picture, PictureError,
        image::{Colour, Point, Quad, interpolate},
    },
};

/// The pixels along a side of a tile, at full resolution.
pub const TILE: usize = 96;
/// How far a raster reaches beyond the board, in tiles, since the corners given may be a little off.
const BORDER: f32 = 0.125;

#[derive(Clone)]
pub struct Raster {
    pub size: Size,
    tile: usize,
    width: usize,
    height: usize,
    pixels: Vec<Colour>,
}

impl Raster {
    /// The raster with `tile` pixels along a tile's side, and this colour at each position.
    pub fn new(size: Size, tile: usize, colour: impl Fn(Point) -> Colour) -> Raster {
        let length = |tiles: usize| ((tiles as f32 + 2.0 * BORDER) * tile as f32) as usize;
        let width = length(size.width());
        let height = length(size.height());
        let centre = |pixel: usize| (pixel as f32 + 0.5) / tile as f32 - BORDER;
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| colour([centre(x), centre(y)])));
        }
        Raster { size, tile, width, height, pixels }
    }

    /// The board of this size that has these corners in the picture.
    pub fn straighten(picture: &Picture, board: Quad, size: Size) -> Result<Raster, PictureError> {
        let [columns, rows] = [size.width(), size.height()].map(|side| side as f32);
        let [width, height] = board.extent();
        let tile = (width / columns).min(height / rows);
        if tile < Picture::MIN_TILE as f32 {
            return Err(PictureError::TooSmall(size));
        }
        let project = board.projection();
        let colour = picture.sampler(tile / TILE as f32);
        Ok(Raster::new(size, TILE, |[x, y]| colour(project([x / columns, y / rows]))))
    }

    pub fn at(&self, point: Point) -> Colour {
        let point = point.map(|at| (at + BORDER) * self.tile as f32);
        interpolate(self.width, self.height, |at| self.pixels[at], point)
    }

    /// The same with fewer pixels to a tile, each the mean of a square of these.
    pub fn reduced(&self, tile: usize) -> Raster {
        let side = self.tile / tile;
        Raster::new(self.size, tile, |centre| {
            let [left, top] = centre.map(|at| ((at + BORDER) * tile as f32) as usize * side);
            let pixel = |at: usize| self.pixels[(top + at / side) * self.width + left + at % side];
            Colour::mean((0..side * side).map(pixel))
        })
    }

    pub fn recoloured(&self, change: impl Fn(Point, Colour) -> Colour) -> Raster {
        Raster::new(self.size, self.tile, |point| change(point, self.at(point)))
    }
}
