//! The inside of a tile, split into bands that light, blur and noise disturb differently.

use crate::picture::{image::Colour, image::Point, pieces::grid::Grid, pieces::raster::Raster};

/// The pixels along a tile's side in the rasters from which patches are taken.
pub const RESOLUTION: usize = 16;
/// The pixels along a patch's side. The rest of the tile may be hidden by a line or a bevel.
const SIDE: usize = 12;
const SHARE: f32 = SIDE as f32 / RESOLUTION as f32;
/// The pixels along a block's side, and the blocks along a patch's.
const BLOCK: usize = 3;
const BLOCKS: usize = SIDE / BLOCK;

pub struct Patch {
    mean: Colour,
    /// The mean of each block, less that of the patch.
    coarse: [Colour; BLOCKS * BLOCKS],
    /// Each pixel, less the mean of its block.
    fine: Vec<Colour>,
}

/// The mean square of the difference between two patches, in each band.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub brightness: f32,
    pub chroma: f32,
    pub coarse: f32,
    pub fine: f32,
}

impl Patch {
    pub fn new(raster: &Raster, grid: &Grid, cell: usize) -> Patch {
        let block = |pixel: usize| pixel / SIDE / BLOCK * BLOCKS + pixel % SIDE / BLOCK;
        let mut fine = grid.sample(raster, cell, SIDE, SHARE);
        let mut blocks = [Colour::default(); BLOCKS * BLOCKS];
        for (pixel, &colour) in fine.iter().enumerate() {
            blocks[block(pixel)] = blocks[block(pixel)] + colour * (1.0 / (BLOCK * BLOCK) as f32);
        }
        for (pixel, colour) in fine.iter_mut().enumerate() {
            *colour = *colour - blocks[block(pixel)];
        }
        let mean = Colour::mean(blocks.into_iter());
        Patch { mean, coarse: blocks.map(|block| block - mean), fine }
    }

    pub fn all(raster: &Raster, grid: &Grid) -> Vec<Patch> {
        (0..raster.size.cells()).map(|cell| Patch::new(raster, grid, cell)).collect()
    }

    /// Each block's position in its tile, and its colour.
    pub fn blocks(&self) -> impl Iterator<Item = (Point, Colour)> {
        let offset = |index: usize| ((index as f32 + 0.5) / BLOCKS as f32 - 0.5) * SHARE;
        self.coarse.iter().enumerate().map(move |(block, &colour)| {
            ([offset(block % BLOCKS), offset(block / BLOCKS)], self.mean + colour)
        })
    }

    pub fn difference(&self, other: &Patch) -> Difference {
        let mean_square = |first: &[Colour], second: &[Colour]| {
            let squares = first.iter().zip(second).map(|(&a, &b)| (a - b).energy());
            squares.sum::<f32>() / first.len() as f32
        };
        let mean = self.mean - other.mean;
        Difference {
            brightness: mean.brightness().powi(2),
            chroma: mean.chroma().energy(),
            coarse: mean_square(&self.coarse, &other.coarse),
            fine: mean_square(&self.fine, &other.fine),
        }
    }

    /// The difference from a flat patch of the same colour.
    pub fn contrast(&self) -> Difference {
        let coarse = [Colour::default(); BLOCKS * BLOCKS];
        self.difference(&Patch {
            mean: self.mean,
            coarse,
            fine: vec![Colour::default(); SIDE * SIDE],
        })
    }
}

impl Difference {
    /// The bands that show shapes, not the overall colour.
    pub fn detail(&self) -> f32 {
        self.coarse + self.fine
    }

    pub fn total(&self) -> f32 {
        self.brightness + self.chroma + self.detail()
    }

    /// Minus the log-likelihood that two patches show one piece, if `noise` is the usual
    /// difference of such patches. Its tails are heavy, so a glint or a number costs little.
    pub fn cost(&self, noise: &Difference) -> f32 {
        1.5 * (self.brightness / noise.brightness).ln_1p()
            + 1.5 * (self.chroma / noise.chroma).ln_1p()
            + 6.0 * (self.coarse / noise.coarse).ln_1p()
            + 3.0 * (self.fine / noise.fine).ln_1p()
    }
}
