//! Fits the tiles together by their edges, without the whole picture.
//!
//! An *arrangement* gives for each place the cell whose tile belongs there. Its cost is minus the
//! log of its likelihood, so the near misses of a search tell how sure each tile is.

mod beam;
mod seams;

use super::{
    PictureError, alike, cheapest,
    colour::Colour,
    grid::Grid,
    raster::Raster,
    reading::{Placement, likeliest_swap},
};
use crate::{Board, Move, Size};
use seams::Seams;

/// The depths at which edges are tried, in tiles: from no line between tiles to a wide bevel.
const INSETS: [f32; 6] = [0.01, 0.02, 0.032, 0.048, 0.07, 0.1];

/// Two places that touch, the left or upper one first.
struct Joint {
    axis: usize,
    places: [usize; 2],
}

struct Jigsaw {
    size: Size,
    blank_home: usize,
    /// All but those at the blank's home, whose piece is missing.
    joints: Vec<Joint>,
    seams: Seams,
    /// By cell, the log-odds that it is the blank, to judge by its flatness.
    emptiness: Vec<f32>,
}

pub fn place(raster: &Raster, blank_home: usize) -> Result<Placement, PictureError> {
    let size = raster.size;
    let grids = [Grid::even(size), Grid::detect(raster)];
    let choices = grids
        .iter()
        .flat_map(|grid| INSETS.map(|inset| (grid, Seams::new(raster, grid, inset), inset)));
    let (grid, seams, inset) = cheapest(choices, |(_, seams, _)| -seams.clarity(size.width()));
    let contrasts = Vec::from_iter((0..size.cells()).map(|cell| contrast(raster, grid, cell)));
    let emptiness = contrasts.iter().map(|contrast| -3.0 * (contrast + 0.3).ln()).collect();
    let all_joints = joints(size);
    let joints =
        all_joints.into_iter().filter(|joint| !joint.places.contains(&blank_home)).collect();
    let jigsaw = Jigsaw { size, blank_home, joints, seams, emptiness };

    let rivals = jigsaw.arrangements();
    let unsolvable = |cells: &[u8]| if jigsaw.is_solvable(cells) { 0.0 } else { 4.0 };
    let (cost, best) = cheapest(&rivals, |(cost, cells)| cost + unsolvable(cells));
    let blank = usize::from(best[blank_home]);
    let fit = -jigsaw.joints.iter().map(|joint| jigsaw.seam_cost(joint, best)).sum::<f32>()
        / jigsaw.joints.len() as f32;
    let as_seen = Vec::from_iter(0..size.cells() as u8);
    let around = self::joints(size).into_iter().filter(|joint| joint.places.contains(&blank));
    let around = Vec::from_iter(around.map(|joint| -jigsaw.seam_cost(&joint, &as_seen)));
    let around = around.iter().sum::<f32>() / around.len() as f32;
    let seen =
        -self::joints(size).iter().map(|joint| jigsaw.seam_cost(joint, &as_seen)).sum::<f32>()
            / self::joints(size).len() as f32;
    if contrasts[blank] > 60.0 || around > 1.0 && seen > 0.5 * fit {
        return Err(PictureError::NoBlank(size));
    }
    if fit < 1.0 {
        return Err(PictureError::NoFit(size));
    }

    let mut looks = alike::classes(raster, grid);
    // The blank is unlike every tile, even one of its colour.
    looks[blank] = size.cells();
    let classes = Vec::from_iter(best.iter().map(|&cell| looks[usize::from(cell)]));
    let mut places = vec![0; size.cells()];
    for (place, &cell) in best.iter().enumerate() {
        places[usize::from(cell)] = place;
    }
    let mut confidence = vec![0.0; size.cells()];
    let least = cheapest(&rivals, |(cost, _)| *cost).0.min(*cost);
    let weight = |cost: f32| ((least - cost) / 2.0).exp();
    let total: f32 = rivals.iter().map(|&(cost, _)| weight(cost)).sum();
    for (cost, cells) in &rivals {
        for (place, &cell) in cells.iter().enumerate() {
            if looks[usize::from(cell)] == classes[place] {
                confidence[usize::from(best[place])] += weight(*cost) / total;
            }
        }
    }
    let likeliest_swap = likeliest_swap(size.cells(), blank, |a, b| {
        let mut swapped = best.clone();
        swapped.swap(places[a], places[b]);
        jigsaw.cost(&swapped)
    });
    Ok(Placement { places, blank, classes, confidence, likeliest_swap })
}

impl Jigsaw {
    fn seam_cost(&self, joint: &Joint, cells: &[u8]) -> f32 {
        let [first, second] = joint.places.map(|place| usize::from(cells[place]));
        self.seams.0[joint.axis][(first, second)]
    }

    /// The cost of taking a cell for a piece of the picture, if `place` does so.
    fn tile_cost(&self, place: usize, cell: u8) -> f32 {
        let emptiest = self.emptiness[usize::from(cell)];
        if place == self.blank_home { 0.0 } else { emptiest }
    }

    fn cost(&self, cells: &[u8]) -> f32 {
        let seams = self.joints.iter().map(|joint| self.seam_cost(joint, cells));
        let tiles = cells.iter().enumerate().map(|(place, &cell)| self.tile_cost(place, cell));
        seams.chain(tiles).sum()
    }

    /// The likely arrangements, each with its cost.
    fn arrangements(&self) -> Vec<(f32, Vec<u8>)> {
        // A beam that starts in a plain corner goes astray, so one starts in each.
        let orders = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(down, right)| {
            let mut order = Vec::from_iter(0..self.size.cells());
            order.sort_by_key(|&place| {
                let (row, column) = self.size.row_column(place);
                let (row, column) = (down * row as i32, right * column as i32);
                if down == right { (row, column) } else { (column, row) }
            });
            order
        });
        let mut found = Vec::from_iter(orders.iter().flat_map(|order| beam::search(self, order)));
        let best = cheapest(&found, |cells| self.cost(cells)).clone();
        for second in 0..best.len() {
            for first in 0..second {
                let mut swapped = best.clone();
                swapped.swap(first, second);
                found.push(swapped);
            }
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|cells| (self.cost(&cells), cells)).collect()
    }

    fn is_solvable(&self, cells: &[u8]) -> bool {
        // Tiles are named after their cells, and the blank trades names with cell 0.
        let blank = cells[self.blank_home];
        let tile = |cell: u8| {
            u16::from(if cell == blank {
                0
            } else if cell == 0 {
                blank
            } else {
                cell
            })
        };
        let board = |tiles| Board::new(self.size, tiles).expect("each cell is used once");
        board((0..cells.len() as u8).map(tile).collect())
            .reaches(&board(cells.iter().copied().map(tile).collect()))
    }
}

fn joints(size: Size) -> Vec<Joint> {
    let mut joints = Vec::new();
    for (axis, step) in [Move::Right, Move::Down].into_iter().enumerate() {
        let joint = |place| Some(Joint { axis, places: [place, size.neighbour(place, step)?] });
        joints.extend((0..size.cells()).filter_map(joint));
    }
    joints
}

/// The variance of the inside of a cell.
fn contrast(raster: &Raster, grid: &Grid, cell: usize) -> f32 {
    let colours = grid.sample(raster, cell, 24, 0.7);
    let mean = Colour::mean(colours.iter().copied());
    colours.iter().map(|&colour| (colour - mean).energy()).sum::<f32>() / colours.len() as f32
}
