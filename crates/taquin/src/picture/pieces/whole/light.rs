//! Undoes a camera's light: a gain that varies smoothly over the board, glare, tone and tint.

use crate::{
    Size,
    picture::{image::Colour, image::Point, least_squares::LeastSquares},
};

const TERMS: usize = 12;

/// A colour that was seen, and the colour that the whole picture has there.
pub struct ColourPair {
    pub point: Point,
    pub seen: Colour,
    pub wanted: Colour,
    pub weight: f32,
}

pub struct Light {
    size: Size,
    /// For each channel, the coefficients of what is added to it.
    corrections: [[f32; TERMS]; 3],
}

impl Light {
    pub fn fit(size: Size, samples: &[ColourPair]) -> Light {
        // Exposure and black level are free. The other terms must earn their place, or they would
        // explain away the differences between plain tiles.
        let mut ridge = [10.0; TERMS];
        ridge[..2].fill(0.1);
        let corrections = [0, 1, 2].map(|channel| {
            let mut fit = LeastSquares::new(ridge);
            for ColourPair { point, seen, wanted, weight } in samples {
                let change = wanted.0[channel] - seen.0[channel];
                fit.observe(terms(size, *point, *seen, channel), change, *weight);
            }
            fit.solve()
        });
        Light { size, corrections }
    }

    pub fn undo(&self, point: Point, seen: Colour) -> Colour {
        seen + Colour([0, 1, 2].map(|channel| {
            let terms = terms(self.size, point, seen, channel);
            terms.iter().zip(self.corrections[channel]).map(|(term, factor)| term * factor).sum()
        }))
    }
}

/// Exposure and black level; how each varies over the board; the tone curve; and saturation.
fn terms(size: Size, [x, y]: Point, seen: Colour, channel: usize) -> [f32; TERMS] {
    const GLARE: f32 = 20.0;
    let x = 2.0 * x / size.width() as f32 - 1.0;
    let y = 2.0 * y / size.height() as f32 - 1.0;
    let [own, next, last] = [0, 1, 2].map(|step| seen.0[(channel + step) % 3]);
    let tone = own * (1.0 - own / 255.0);
    [
        own,
        GLARE,
        own * x,
        own * y,
        own * x * x,
        own * y * y,
        own * x * y,
        GLARE * x,
        GLARE * y,
        tone,
        next - own,
        last - own,
    ]
}
