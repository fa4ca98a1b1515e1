//! Evenly spaced tiles along one axis.

use std::ops::RangeInclusive;

use super::edges::Profile;

/// The peaks of a profile that are tried as a board's ends.
const MAX_PEAKS: usize = 30;
/// The fewest pixels from one tile to the next, and the widest gap as a share of them.
const MIN_PITCH: f32 = 20.0;
const MAX_GAP: f32 = 0.2;
/// An edge counts for a comb if it is stronger than this, and against it if it is weaker. Pieces
/// that are joined rightly show no edge, but a board's outline always does.
const INNER_EDGE: f32 = 0.38;
const OUTER_EDGE: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Comb {
    /// Where the first tile starts, and where the last one ends.
    pub span: [f32; 2],
    pub tiles: usize,
    pub gap: f32,
}

impl Comb {
    /// The `count` combs that fit a profile best, no two of them alike.
    pub fn find(profile: &Profile, tiles: RangeInclusive<usize>, count: usize) -> Vec<Comb> {
        let peaks = &profile.peaks[..profile.peaks.len().min(MAX_PEAKS)];
        let mut combs = Vec::new();
        for (&start, &end) in peaks.iter().flat_map(|a| peaks.iter().map(move |b| (a, b))) {
            let span = [start as f32, end as f32];
            for tiles in tiles.clone().filter(|&it| span[1] - span[0] >= MIN_PITCH * it as f32) {
                let (score, comb) = Comb::fit(profile, span, tiles);
                if score > 0.0 {
                    combs.push((score * comb.pitch().sqrt(), comb));
                }
            }
        }
        combs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best: Vec<Comb> = Vec::new();
        for (_, comb) in combs {
            if best.len() < count && !best.iter().any(|other| other.is_like(&comb)) {
                best.push(comb);
            }
        }
        best
    }

    /// The comb with the best gap for this span, after its score.
    pub fn fit(profile: &Profile, span: [f32; 2], tiles: usize) -> (f32, Comb) {
        let widest = if tiles > 1 { MAX_GAP * (span[1] - span[0]) / tiles as f32 } else { 0.0 };
        let mut best = (f32::MIN, Comb { span, tiles, gap: 0.0 });
        for gap in (0..=(widest as usize).min(24)).filter(|gap| *gap < 4 || gap % 2 == 0) {
            let comb = Comb { gap: gap as f32, ..best.1 };
            // A wide gap has more ways to fit by chance.
            let score = comb.score(profile) - 0.6 * comb.gap / comb.pitch();
            if score > best.0 {
                best = (score, comb);
            }
        }
        best
    }

    pub fn score(&self, profile: &Profile) -> f32 {
        let inner = (1..self.tiles).map(|line| {
            let start = self.tile(line)[0];
            (profile.at(start - self.gap) + profile.at(start)) / 2.0 - INNER_EDGE
        });
        inner.sum::<f32>() + self.span.iter().map(|&end| profile.at(end) - OUTER_EDGE).sum::<f32>()
    }

    /// Whether a profile has at least two of its edges.
    pub fn shows(&self, profile: &Profile) -> bool {
        let ends = (0..self.tiles).map(|tile| self.tile(tile)[1]);
        ends.chain([self.span[0]]).filter(|&edge| profile.at(edge) > INNER_EDGE).count() >= 2
    }

    /// The combs with one tile more or less at either end.
    pub fn resized(&self) -> impl Iterator<Item = Comb> {
        [(0, -1), (0, 1), (1, -1), (1, 1)].into_iter().map(|(end, more): (usize, isize)| {
            let mut span = self.span;
            span[end] += [-1.0, 1.0][end] * more as f32 * self.pitch();
            Comb { span, tiles: self.tiles.saturating_add_signed(more), gap: self.gap }
        })
    }

    pub fn pitch(&self) -> f32 {
        (self.span[1] - self.span[0] + self.gap) / self.tiles as f32
    }

    /// Where a tile starts and ends.
    pub fn tile(&self, index: usize) -> [f32; 2] {
        let start = self.span[0] + index as f32 * self.pitch();
        [start, start + self.pitch() - self.gap]
    }

    /// The span with half a gap at each end, which is a whole number of pitches.
    pub fn bounds(&self) -> [f32; 2] {
        [self.span[0] - self.gap / 2.0, self.span[1] + self.gap / 2.0]
    }

    /// Whether its tiles are some or all of another's.
    pub fn is_within(&self, other: &Comb) -> bool {
        let slack = 0.15 * self.pitch();
        (self.pitch() - other.pitch()).abs() < slack
            && other.span[0] - slack < self.span[0]
            && self.span[1] < other.span[1] + slack
    }

    pub fn is_like(&self, other: &Comb) -> bool {
        let is_near = |end: usize| (self.span[end] - other.span[end]).abs() < 0.15 * self.pitch();
        self.tiles == other.tiles && is_near(0) && is_near(1)
    }
}
