//! How much each stretch of an upright or a level line looks like the edge of a tile.

use crate::picture::{image::Bitmap, median};

/// The evidence for edges across one axis: for axis 0, between the columns of pixels.
pub struct Edges {
    /// The pixels along the axis. An edge at `n` lies before pixel `n`.
    pub length: usize,
    /// The pixels along an edge.
    pub breadth: usize,
    /// For each position along the edges, each one's evidence so far.
    sums: Vec<f32>,
}

impl Edges {
    pub fn new(bitmap: &Bitmap, axis: usize) -> Edges {
        let (sides, strides) = ([bitmap.width, bitmap.height], [1, bitmap.width]);
        let (length, breadth) = (sides[axis], sides[1 - axis]);
        let mut sums = vec![0.0; (length + 1) * (breadth + 1)];
        let mut steps = vec![0.0; length + 11];
        for line in 0..breadth {
            let pixel = |at: usize| line * strides[1 - axis] + at * strides[axis];
            for at in 1..length {
                steps[at + 5] = f32::from(bitmap.step(pixel(at - 1), pixel(at)));
            }
            let (before, after) = sums[line * (length + 1)..].split_at_mut(length + 1);
            for ((sum, before), near) in after.iter_mut().zip(before).zip(steps.windows(11)) {
                // A step counts if it stands out from the calmer side's, whatever its contrast.
                let [left, right] = [&near[..4], &near[7..]].map(|side| side.iter().sum::<f32>());
                let usual = left.min(right) / 4.0;
                *sum = *before + ((near[5] - 1.5 * usual - 1.0) / (near[5] + 5.0)).max(0.0);
            }
        }
        Edges { length, breadth, sums }
    }

    /// From 0 to 1 for each edge, between two positions along it.
    pub fn profile(&self, [from, to]: [f32; 2]) -> Profile {
        let from = (from as usize).min(self.breadth - 1);
        let to = (to as usize).clamp(from + 1, self.breadth);
        let row = |line: usize| &self.sums[line * (self.length + 1)..][..=self.length];
        let mean = |(end, start): (&f32, &f32)| (end - start) / (to - from) as f32;
        let means = Vec::from_iter(row(to).iter().zip(row(from)).map(mean));
        let mut strengths = Vec::with_capacity(means.len());
        for (block, own) in means.chunks(8).enumerate() {
            let near = means[(8 * block).saturating_sub(8)..].iter().take(24);
            let usual = median(near.copied());
            let excess = own.iter().map(|mean| (mean - usual).max(0.0));
            strengths.extend(excess.map(|excess| 1.3 * excess / (excess + 0.3)));
        }
        // A board may reach the picture's own edge.
        strengths[0] = 0.52;
        strengths[self.length] = 0.52;
        Profile::new(strengths)
    }
}

pub struct Profile {
    /// The positions of the edges that are stronger than their neighbours, the strongest first.
    pub peaks: Vec<usize>,
    /// Each edge's strength, or nearly that of a stronger neighbour.
    blurred: Vec<f32>,
}

impl Profile {
    fn new(strengths: Vec<f32>) -> Profile {
        let beside =
            |at: usize, by: isize| *strengths.get(at.wrapping_add_signed(by)).unwrap_or(&0.0);
        let around = |at: usize, by: isize| beside(at, -by).max(beside(at, by));
        let positions = 0..strengths.len();
        let is_peak = |&at: &usize| strengths[at] > 0.3 && strengths[at] >= around(at, 1);
        let mut peaks = Vec::from_iter(positions.clone().filter(is_peak));
        peaks.sort_by(|&a, &b| strengths[b].total_cmp(&strengths[a]));
        let blur = |at: usize| strengths[at].max(0.92 * around(at, 1)).max(0.7 * around(at, 2));
        Profile { peaks, blurred: positions.map(blur).collect() }
    }

    pub fn at(&self, position: f32) -> f32 {
        self.blurred.get((position + 0.5) as usize).copied().unwrap_or(0.0)
    }
}
