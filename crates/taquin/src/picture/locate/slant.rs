//! Finds how a photo must be straightened for its longest lines to be upright and level.

use crate::picture::{
    cheapest,
    image::{Bitmap, Point, Quad},
};

/// The greatest slope of a line, and the most by which it changes from the middle to a side.
const MAX_SLOPE: f32 = 0.6;
const MAX_FAN: f32 = 0.3;
/// Lines must be this much sharper than upright and level ones, for the picture to be a photo.
const CLEARLY: f32 = 1.15;

/// The part of the picture's plane that shows all of it straight, unless it is straight already.
pub fn find(bitmap: &Bitmap) -> Option<Quad> {
    let middle = [bitmap.width, bitmap.height].map(|side| side as f32 / 2.0);
    let fits = [0, 1].map(|axis| Pencil::fit(&edge_points(bitmap, axis, middle), middle[axis]));
    if fits[0].1 * fits[1].1 < CLEARLY * CLEARLY {
        return None;
    }
    let corner = |[x, y]: Point| {
        let [across, down] = [fits[0].0.slope(x), fits[1].0.slope(y)];
        let scale = 1.0 / (1.0 - across * down);
        [middle[0] + (x + across * y) * scale, middle[1] + (y + down * x) * scale]
    };
    let frame = Quad::rectangle(middle.map(|half| -1.1 * half), middle.map(|half| 1.1 * half));
    let part = Quad(frame.0.map(corner));
    (part.is_convex() && part.area() < 4.0 * frame.area()).then_some(part)
}

/// Lines that meet in one point. Each is named by where it crosses the picture's middle.
#[derive(Clone, Copy)]
struct Pencil {
    middle_slope: f32,
    /// The change of the slope for each pixel.
    fan: f32,
}

impl Pencil {
    /// The pencil along whose lines most points lie, and its gain over parallel, upright lines.
    fn fit(points: &[Point], half: f32) -> (Pencil, f32) {
        let upright = Pencil { middle_slope: 0.0, fan: 0.0 };
        let mut best = upright;
        let mut step = 0.03;
        let mut reach = [MAX_SLOPE, MAX_FAN].map(|most| (most / step) as i32);
        for _ in 0..3 {
            let changes =
                (-reach[0]..=reach[0]).flat_map(|a| (-reach[1]..=reach[1]).map(move |b| (a, b)));
            let pencils = changes.map(|(slope, fan)| Pencil {
                middle_slope: best.middle_slope + step * slope as f32,
                fan: best.fan + step * fan as f32 / half,
            });
            let bin = (step * half / 2.0).max(1.0);
            best = cheapest(pencils, |pencil| -pencil.sharpness(points, half, bin));
            (step, reach) = (step / 3.0, [3, 3]);
        }
        let [ours, theirs] =
            [best, upright].map(|pencil| pencil.sharpness(points, half, 1.5) + 1.0);
        if ours > theirs { (best, ours / theirs) } else { (upright, 1.0) }
    }

    fn slope(&self, line: f32) -> f32 {
        self.middle_slope + self.fan * line
    }

    /// How much the number of points on a line differs from that on the next, `bin` pixels away.
    fn sharpness(&self, points: &[Point], half: f32, bin: f32) -> f32 {
        let mut counts = vec![0.0_f32; (4.0 * half / bin) as usize + 2];
        for &[across, along] in points {
            let line = (across - self.middle_slope * along) / (1.0 + self.fan * along).max(0.2);
            let at = (line + 2.0 * half) / bin;
            let index = at as i32;
            if let Some([first, second, ..]) = counts.get_mut(index as usize..) {
                *first += 1.0 - (at - index as f32);
                *second += at - index as f32;
            }
        }
        counts.windows(3).map(|bins| (bins[2] - bins[0]).powi(2)).sum()
    }
}

/// The points on strong edges across an axis, from the middle, with that axis first.
fn edge_points(bitmap: &Bitmap, axis: usize, middle: Point) -> Vec<Point> {
    const MAX_POINTS: usize = 2500;
    let strides = [1, bitmap.width];
    let step = |at: usize, axis: usize| bitmap.step(at - strides[axis], at + strides[axis]);
    let mut points = Vec::new();
    for y in 2..bitmap.height.saturating_sub(2) {
        for x in 2..bitmap.width.saturating_sub(2) {
            let at = y * bitmap.width + x;
            let own = step(at, axis);
            let [before, after] = [at - strides[axis], at + strides[axis]];
            if own > 12
                && own > step(at, 1 - axis)
                && own > step(before, axis)
                && own >= step(after, axis)
            {
                let point = [x as f32 + 0.5 - middle[0], y as f32 + 0.5 - middle[1]];
                points.push([point[axis], point[1 - axis]]);
            }
        }
    }
    points.iter().copied().step_by(points.len() / MAX_POINTS + 1).collect()
}
