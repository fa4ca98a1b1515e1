//! How fast a sweep moves on, so that its moves go where they gain most.

use super::board::SweptBoard;

/// How much the latest moves count in the recent gain, and in the usual one.
const RECENT_WEIGHT: f64 = 0.1;
const USUAL_WEIGHT: f64 = 0.001;
/// How strongly a poor gain hurries the blank on.
const HASTE: f64 = 3.0;
/// Once tiles are on average this near their homes, the blank lingers where they are farther. All
/// parts of the board then end together.
const LATE_DISTANCE: f64 = 15.0;
const SLOWEST: f64 = 0.2;
const FASTEST: f64 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// About how far the tiles around the blank are from their homes.
    pub local_distance: f64,
    /// Running means of the Manhattan distance that a move removes.
    recent_gain: f64,
    usual_gain: f64,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace { local_distance: 0.0, recent_gain: 0.6, usual_gain: 0.6 }
    }
}

impl Pace {
    /// The speed, as a multiple of the usual, after moves that each gained so much.
    pub fn after(&mut self, gain: f64, board: &SweptBoard) -> f64 {
        self.recent_gain += RECENT_WEIGHT * (gain - self.recent_gain);
        self.usual_gain += USUAL_WEIGHT * (gain - self.usual_gain);
        let mut speed = (1.0 + HASTE / 4.0 * (self.usual_gain - self.recent_gain)).powi(4);
        let mean_distance = board.manhattan as f64 / board.size.cells() as f64;
        if mean_distance < LATE_DISTANCE {
            speed *= (mean_distance + 1.0) / (self.local_distance + 1.5);
        }
        speed.clamp(SLOWEST, FASTEST)
    }
}
