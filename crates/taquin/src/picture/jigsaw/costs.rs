//! What an arrangement costs.

use pathfinding::matrix::Matrix;

use crate::{Move, Size};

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

pub struct Costs {
    pub size: Size,
    pub blank_home: usize,
    /// All but those at the blank's home, whose piece is missing.
    pub joints: Vec<Joint>,
    seams: [Matrix<f32>; 2],
    /// By cell, the cost of taking it for a piece of the picture, which is high if it is flat.
    flatness: Vec<f32>,
}

impl Costs {
    /// `contrasts` has the variance within each cell.
    pub fn new(size: Size, blank_home: usize, seams: [Matrix<f32>; 2], contrasts: &[f32]) -> Costs {
        let mut joints = Joint::all(size);
        joints.retain(|joint| !joint.places.contains(&blank_home));
        // Past a little texture, a cell is no less likely to be the blank: the seams decide.
        let flatness = |contrast: &f32| -2.5 * (contrast + 0.3).ln().min(2.0);
        let flatness = contrasts.iter().map(flatness).collect();
        Costs { size, blank_home, joints, seams, flatness }
    }

    pub fn of_seam(&self, joint: &Joint, arrangement: &[u8]) -> f32 {
        let [first, second] = joint.places.map(|place| usize::from(arrangement[place]));
        self.seams[joint.axis][(first, second)]
    }

    pub fn of_tile(&self, place: usize, cell: u8) -> f32 {
        if place == self.blank_home { 0.0 } else { self.flatness[usize::from(cell)] }
    }

    pub fn of(&self, arrangement: &[u8]) -> f32 {
        let seams = self.joints.iter().map(|joint| self.of_seam(joint, arrangement));
        let tiles = arrangement.iter().enumerate().map(|(place, &cell)| self.of_tile(place, cell));
        seams.chain(tiles).sum()
    }

    /// How much better than chance these seams are, on average.
    pub fn fit(&self, joints: &[Joint], arrangement: &[u8]) -> f32 {
        -joints.iter().map(|joint| self.of_seam(joint, arrangement)).sum::<f32>()
            / joints.len() as f32
    }
}
