//! How much of each tile's rim is a line, a bevel or the blur of a seam.

use crate::picture::{
    median,
    pieces::grid::Grid,
    pieces::raster::{Raster, TILE},
};

/// The widest margin, in pixels. As many again are taken to be plain picture.
const MAX_WIDTH: usize = TILE / 8;
/// The points examined along each side of a tile.
const STATIONS: usize = 16;
/// A busy picture can mislead the detection of the grid, so it must win by this much strength.
const CLEARLY: f32 = 0.08;

/// The grid on which the tiles lie, and the width of their margins in tiles.
pub fn find_tiles(raster: &Raster) -> (Grid, f32) {
    let [even, detected] = [Grid::even(raster.size), Grid::detect(raster)]
        .map(|grid| (grid, Margin::measure(raster, &grid)));
    let (grid, margin) =
        if detected.1.strength > even.1.strength + CLEARLY { detected } else { even };
    (grid, margin.width)
}

struct Margin {
    width: f32,
    /// How clearly the rim stands out, which it does less if the grid is off.
    strength: f32,
}

impl Margin {
    /// A picture's own edges lie at any depth, but those of the rim are at one depth in all tiles.
    fn measure(raster: &Raster, grid: &Grid) -> Margin {
        let mut edges = [0.0; 2 * MAX_WIDTH];
        for cell in 0..raster.size.cells() {
            for side in Side::ALL {
                for station in 0..STATIONS {
                    let along = 0.7 * ((station as f32 + 0.5) / STATIONS as f32 - 0.5);
                    let colours: [_; 2 * MAX_WIDTH + 1] = std::array::from_fn(|pixel| {
                        let depth = (pixel as f32 - 0.5) / TILE as f32;
                        raster.at(grid.point(cell, side.point(depth, along)))
                    });
                    for (edge, pair) in edges.iter_mut().zip(colours.windows(2)) {
                        *edge += (pair[1] - pair[0]).energy().sqrt().sqrt();
                    }
                }
            }
        }
        let (rim, inside) = edges.split_at(MAX_WIDTH);
        let usual = median(inside.iter().copied());
        let peak = rim.iter().copied().fold(usual, f32::max) - usual;
        let last = rim.iter().rposition(|edge| edge - usual > 0.3 * peak).unwrap_or(0);
        // The margin ends just past the innermost edge of the rim.
        Margin { width: (last as f32 + 0.8) / TILE as f32, strength: peak / (usual + 1.0) }
    }
}

/// One of a tile's four sides.
#[derive(Clone, Copy)]
pub struct Side {
    /// 0 for left and right, 1 for top and bottom.
    pub axis: usize,
    /// 1 for right and bottom, -1 for left and top.
    pub sign: f32,
}

impl Side {
    const ALL: [Side; 4] = [
        Side { axis: 0, sign: -1.0 },
        Side { axis: 0, sign: 1.0 },
        Side { axis: 1, sign: -1.0 },
        Side { axis: 1, sign: 1.0 },
    ];

    /// The point of the tile that is this far in, and this far along from the side's middle.
    pub fn point(self, depth: f32, along: f32) -> [f32; 2] {
        let mut point = [along; 2];
        point[self.axis] = self.sign * (0.5 - depth);
        point
    }
}
