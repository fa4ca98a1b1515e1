//! What an arrangement costs.

use pathfinding::matrix::Matrix;

use crate::{Move, Size, picture::median};

/// Two cells that touch, the left or upper one first.
pub struct Joint {
    axis: usize,
    pub places: [usize; 2],
}

impl Joint {
    pub fn all(size: Size) -> Vec<Joint> {
        let mut joints = Vec::new();
        for (axis, step) in [Move::Right, Move::Down].into_iter().enumerate() {
            let joint = |place| Some(Joint { axis, places: [place, size.neighbour(place, step)?] });
            joints.extend((0..size.cells()).filter_map(joint));
        }
        joints
    }
}

/// The cost of a missing piece in a corner other than the last, and of one anywhere else.
const OTHER_CORNER: f32 = 4.0;
const ELSEWHERE: f32 = 5.5;
/// A seam of the missing piece costs this share of what a right one does.
const UNSEEN_SEAM: f32 = 0.8;
const FORBIDDEN: f32 = 1e4;

pub struct Costs {
    pub size: Size,
    /// What stands for the missing piece in an arrangement: the number after the last cell's.
    pub missing: u8,
    pub joints: Vec<Joint>,
    blank_home: Option<usize>,
    seams: [Matrix<f32>; 2],
    /// By cell, the cost of taking it for a piece of the picture, which is high if it is flat.
    flatness: Vec<f32>,
}

impl Costs {
    /// `contrasts` has the variance within each cell.
    pub fn new(
        size: Size,
        blank_home: Option<usize>,
        seams: [Matrix<f32>; 2],
        contrasts: &[f32],
    ) -> Costs {
        let cells = size.cells();
        let seams = seams.map(|seams| {
            let best = |row: &[f32]| row.iter().copied().fold(0.0, f32::min);
            let unseen = UNSEEN_SEAM * median(seams.iter().map(best));
            Matrix::from_fn(cells + 1, cells + 1, |pair| seams.get(pair).copied().unwrap_or(unseen))
        });
        // Past a little texture, a cell is no less likely to be the blank: the seams decide.
        let flatness = |contrast: &f32| 2.5 * (2.0 - (contrast + 0.3).ln()).max(0.0);
        let flatness = contrasts.iter().map(flatness).collect();
        Costs { size, missing: cells as u8, joints: Joint::all(size), blank_home, seams, flatness }
    }

    pub fn of_seam(&self, joint: &Joint, arrangement: &[u8]) -> f32 {
        let [first, second] = joint.places.map(|place| usize::from(arrangement[place]));
        self.seams[joint.axis][(first, second)]
    }

    pub fn of_tile(&self, place: usize, cell: u8) -> f32 {
        let (width, last) = (self.size.width(), self.size.cells() - 1);
        match (self.flatness.get(usize::from(cell)), self.blank_home) {
            (Some(_), Some(home)) if place == home => FORBIDDEN,
            (Some(&flatness), _) => flatness,
            (None, home) if place == home.unwrap_or(last) => 0.0,
            (None, Some(_)) => FORBIDDEN,
            (None, None) if [0, width - 1, last + 1 - width].contains(&place) => OTHER_CORNER,
            (None, None) => ELSEWHERE,
        }
    }

    /// The cell that an arrangement leaves out, and the place of its missing piece.
    pub fn blank(&self, arrangement: &[u8]) -> (u8, usize) {
        let blank = (0..self.missing).find(|cell| !arrangement.contains(cell));
        let home = arrangement.iter().position(|&cell| cell == self.missing);
        blank.zip(home).expect("one piece is missing")
    }

    pub fn of(&self, arrangement: &[u8]) -> f32 {
        let seams = self.joints.iter().map(|joint| self.of_seam(joint, arrangement));
        let tiles = arrangement.iter().enumerate().map(|(place, &cell)| self.of_tile(place, cell));
        seams.chain(tiles).sum()
    }

    /// How much better than chance some seams are, on average.
    pub fn fit(&self, is_counted: impl Fn(&Joint) -> bool, arrangement: &[u8]) -> f32 {
        let joints = self.joints.iter().filter(|joint| is_counted(joint));
        let seams = Vec::from_iter(joints.map(|joint| self.of_seam(joint, arrangement)));
        -seams.iter().sum::<f32>() / seams.len() as f32
    }
}
