//! Moves the grids until the tiles lie exactly over the pieces that they were matched to.

use super::patch::Patch;
use crate::picture::{pieces::grid::Grid, pieces::raster::Raster};

/// No more tiles than this are compared, to bound the time on large boards.
const MAX_PAIRS: usize = 24;
/// What a shift of a whole tile would cost, so that plain pictures do not let the grid drift.
const STIFFNESS: f32 = 6.0;

/// Adjusts `grid` by a compass search, so that the first cell of each pair looks like the second
/// of `others`. `steps` are in tiles.
pub fn align(
    grid: &mut Grid,
    raster: &Raster,
    others: &[Patch],
    pairs: &[(usize, usize)],
    steps: &[f32],
) {
    let misfit = |grid: &Grid| {
        let pairs = pairs.iter().step_by(pairs.len().div_ceil(MAX_PAIRS));
        let misfits = pairs.map(|&(cell, other)| {
            Patch::new(raster, grid, cell).difference(&others[other]).detail().ln_1p()
        });
        let shifts = grid.shifts.as_flattened().iter().map(|shift| shift * shift);
        misfits.sum::<f32>() + STIFFNESS * (shifts.sum::<f32>() + 4.0 * (grid.zoom - 1.0).powi(2))
    };
    let mut least = misfit(grid);
    for &step in steps {
        for direction in 0..DIRECTIONS {
            for step in [step, -step] {
                let moved = moved(*grid, direction, step);
                let misfit = misfit(&moved);
                if misfit < least {
                    (*grid, least) = (moved, misfit);
                    break;
                }
            }
        }
    }
}

/// The ways to move the four corners along one axis: together, apart, sheared and twisted.
const MODES: [[f32; 4]; 4] =
    [[1.0, 1.0, 1.0, 1.0], [-1.0, 1.0, -1.0, 1.0], [-1.0, -1.0, 1.0, 1.0], [1.0, -1.0, -1.0, 1.0]];
/// Each mode on each axis, and the zoom.
const DIRECTIONS: usize = 2 * MODES.len() + 1;

fn moved(mut grid: Grid, direction: usize, step: f32) -> Grid {
    match MODES.get(direction / 2) {
        Some(mode) => {
            for (shift, sign) in grid.shifts[direction % 2].iter_mut().zip(mode) {
                *shift += sign * step;
            }
        }
        None => grid.zoom += step,
    }
    grid
}
