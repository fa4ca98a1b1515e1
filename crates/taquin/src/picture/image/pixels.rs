//! The caller's pixels.

use std::{fmt, iter, sync::Arc};

use super::{Bitmap, Colour, Point, Quad};
use crate::picture::PictureError;

/// A picture's pixels, and where in them the board lies if that is known.
#[derive(Clone)]
pub struct Picture {
    /// The pixels as given, then halved again and again.
    levels: Arc<[Bitmap]>,
    corners: Option<Quad>,
}

impl Picture {
    /// The most pixels in a picture.
    pub const MAX_PIXELS: usize = 64_000_000;
    /// The fewest pixels along a side of a tile.
    pub const MIN_TILE: usize = 8;

    /// A screenshot or a photo. `bytes` has the rows from the top, with one to four bytes a
    /// pixel: grey, grey and alpha, RGB or RGBA. What is transparent is seen against white.
    pub fn new(width: usize, height: usize, bytes: &[u8]) -> Result<Picture, PictureError> {
        Picture::check_dimensions(width, height)?;
        let channels = (1..=4).find(|channels| bytes.len() == width * height * channels);
        let channels = channels.filter(|_| !bytes.is_empty());
        let channels = channels.ok_or(PictureError::WrongLength(width, height))?;
        let pixels = bytes.chunks_exact(channels).map(opaque).collect();
        Ok(Picture::of(Bitmap { width, height, pixels }))
    }

    fn of(bitmap: Bitmap) -> Picture {
        Picture { levels: iter::successors(Some(bitmap), Bitmap::halved).collect(), corners: None }
    }

    /// Refuses a picture that is too large, so that a caller need not decode it first.
    pub fn check_dimensions(width: usize, height: usize) -> Result<(), PictureError> {
        if width.saturating_mul(height) > Picture::MAX_PIXELS {
            return Err(PictureError::TooLarge(width, height));
        }
        Ok(())
    }

    /// Says where the board's corners are, so that it is not looked for. They go clockwise from its
    /// top left, and each is an x and a y in pixels from the picture's top left.
    pub fn with_corners(self, corners: [[f32; 2]; 4]) -> Result<Picture, PictureError> {
        // A photo may just miss a corner.
        let is_near = |at: f32, side: f32| (-0.25..=1.25).contains(&(at / side));
        let [width, height] = self.frame().extent();
        let inside = corners.iter().all(|&[x, y]| is_near(x, width) && is_near(y, height));
        let corners = Quad(corners);
        if !inside || !corners.is_convex() {
            return Err(PictureError::Corners);
        }
        Ok(Picture { corners: Some(corners), ..self })
    }

    /// The corners that the caller gave.
    pub(crate) fn corners(&self) -> Option<Quad> {
        self.corners
    }

    /// The picture's own corners.
    pub(crate) fn frame(&self) -> Quad {
        let Bitmap { width, height, .. } = self.levels[0];
        Quad::rectangle([0.0; 2], [width as f32, height as f32])
    }

    /// The largest halving with at most this many pixels, and the width of one of them.
    pub(crate) fn reduced(&self, pixels: usize) -> (&Bitmap, f32) {
        let level = self.levels.iter().position(|level| level.pixels.len() <= pixels);
        let level = level.unwrap_or(self.levels.len() - 1);
        (&self.levels[level], (1 << level) as f32)
    }

    /// The mean colour around a point, for samples that lie `spacing` pixels apart. Single pixels
    /// would alias.
    pub(crate) fn sampler(&self, spacing: f32) -> impl Fn(Point) -> Colour {
        let level = (spacing.log2().max(0.0) as usize).min(self.levels.len() - 1);
        let (bitmap, scale) = (&self.levels[level], 0.5_f32.powi(level as i32));
        let reach = spacing * scale / 4.0;
        move |point| {
            let [x, y] = point.map(|at| at * scale);
            if reach < 0.33 {
                return bitmap.at([x, y]);
            }
            let around = [[-reach, -reach], [reach, -reach], [-reach, reach], [reach, reach]];
            Colour::mean(around.into_iter().map(|[right, down]| bitmap.at([x + right, y + down])))
        }
    }

    /// What lies within `part`, seen from straight above, in at most this many pixels.
    pub(crate) fn straightened(&self, part: Quad, pixels: usize) -> Picture {
        let extent = part.extent();
        let spacing = (extent[0] * extent[1] / pixels as f32).sqrt().max(1.0);
        let [width, height] = extent.map(|side| (side / spacing + 0.01).floor().max(1.0));
        let (project, colour) = (part.projection(), self.sampler(spacing));
        let straight = |[x, y]: Point| colour(project([x / width, y / height]));
        Picture::of(Bitmap::from_fn(width as usize, height as usize, straight))
    }
}

fn opaque(pixel: &[u8]) -> [u8; 3] {
    let (colour, alpha) = match *pixel {
        [grey] => ([grey; 3], u8::MAX),
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => unreachable!("a pixel has one to four bytes"),
    };
    let on_white = |value: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
    colour.map(on_white)
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bitmap { width, height, .. } = self.levels[0];
        write!(f, "Picture({width}x{height}, corners {:?})", self.corners.map(|quad| quad.0))
    }
}
