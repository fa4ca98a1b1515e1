//! A small view of the picture that may hold a number, and what the network makes of it.

use super::network::{self, Features};
use crate::picture::{
    Picture,
    image::{Colour, Point},
    logistic,
};

/// In the network's pixels. These and `normalise` must agree with `training/numbers/windows.py`.
const WIDTH: usize = 32;
const HEIGHT: usize = 24;
const NUMBER_HEIGHT: f32 = 14.0;

#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub centre: Point,
    /// That of the number, in the picture's pixels.
    pub height: f32,
    /// The number's right and its down, each of length 1.
    pub axes: [Point; 2],
}

/// What a window shows.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    /// The probability that it is a number at all.
    pub presence: f32,
    /// If so, the probability of each digit in the tens and in the units.
    digits: [[f32; 10]; 2],
    /// The window that would fit the number.
    pub window: Window,
}

impl Window {
    pub fn upright(centre: Point, height: f32) -> Window {
        Window { centre, height, axes: [[1.0, 0.0], [0.0, 1.0]] }
    }

    /// Moved by so many of its heights, and enlarged by a factor with the logarithm `zoom`.
    pub fn moved(&self, [right, down, zoom]: [f32; 3]) -> Window {
        Window { centre: self.point([right, down]), height: self.height * zoom.exp(), ..*self }
    }

    pub fn look(&self, picture: &Picture) -> Sighting {
        let colour = picture.sampler(self.height / NUMBER_HEIGHT);
        let offset = |index: usize, side| (index as f32 + 0.5 - side as f32 / 2.0) / NUMBER_HEIGHT;
        let pixel =
            |at| colour(self.point([offset(at % WIDTH, WIDTH), offset(at / WIDTH, HEIGHT)]));
        let values = normalise(&Vec::from_iter((0..WIDTH * HEIGHT).map(pixel)));
        let outputs = network::evaluate(Features { width: WIDTH, height: HEIGHT, values });
        Sighting {
            presence: logistic(outputs[0]),
            digits: [softmax(&outputs[1..11]), softmax(&outputs[11..21])],
            window: self.moved([21, 22, 23].map(|output| outputs[output].clamp(-0.7, 0.7))),
        }
    }

    fn point(&self, [right, down]: Point) -> Point {
        let [across, along] = self.axes;
        [0, 1].map(|at| self.centre[at] + self.height * (right * across[at] + down * along[at]))
    }
}

impl Sighting {
    /// The probability that it shows this number.
    pub fn chance(&self, number: usize) -> f32 {
        let tens = self.digits[0].get(number / 10).unwrap_or(&0.0);
        self.presence * tens * self.digits[1][number % 10]
    }

    /// The likeliest number.
    pub fn number(&self) -> usize {
        let likeliest = |chances: [f32; 10]| crate::picture::cheapest(0..10, |&at| -chances[at]);
        10 * likeliest(self.digits[0]) + likeliest(self.digits[1])
    }

    /// The probability that it shows its likeliest number.
    pub fn clarity(&self) -> f32 {
        self.chance(self.number())
    }

    /// The mean of several views of one number, with the first one's window.
    pub fn mean(views: &[Sighting]) -> Sighting {
        let total = views.iter().map(|view| view.presence).sum::<f32>() + f32::MIN_POSITIVE;
        let digit = |place: usize, digit: usize| {
            views.iter().map(|view| view.presence * view.digits[place][digit]).sum::<f32>() / total
        };
        Sighting {
            presence: total / views.len() as f32,
            digits: [0, 1].map(|place| std::array::from_fn(|at| digit(place, at))),
            window: views[0].window,
        }
    }
}

/// Brightness and the chief axis of colour, scaled and signed so that ink of any colour on any
/// ground looks the same.
fn normalise(colours: &[Colour]) -> Vec<f32> {
    let opponents = |&Colour([red, green, blue]): &Colour| {
        Colour([(red + green + blue) / 3.0, red - green, (red + green) / 2.0 - blue])
    };
    let mut pixels = Vec::from_iter(colours.iter().map(opponents));
    let middle = |pixels: &[Colour], value: &dyn Fn(Colour) -> Colour| {
        Colour::mean((0..14 * 16).map(|at| value(pixels[(5 + at / 16) * WIDTH + 8 + at % 16])))
    };
    let mean = middle(&pixels, &|pixel| pixel);
    pixels.iter_mut().for_each(|pixel| *pixel = *pixel - mean);
    let [light, uu, vv] = middle(&pixels, &|pixel| Colour(pixel.0.map(|value| value * value))).0;
    let uv = middle(&pixels, &|Colour([_, u, v])| Colour([u * v; 3])).0[0];
    let (sin, cos) = ((2.0 * uv).atan2(uu - vv) / 2.0).sin_cos();
    let hue = (uu * cos * cos + 2.0 * uv * sin * cos + vv * sin * sin).max(0.0);
    let scales = [light.sqrt() + 3.0, hue.sqrt() + light.sqrt() / 4.0 + 8.0];
    let channels = |&Colour([light, u, v]): &Colour| {
        [light / scales[0], (u * cos + v * sin) / scales[1]].map(|value| value.clamp(-4.0, 4.0))
    };
    let mut pixels = Vec::from_iter(pixels.iter().map(channels));
    for channel in 0..2 {
        if pixels.iter().map(|pixel| pixel[channel]).sum::<f32>() > 0.0 {
            pixels.iter_mut().for_each(|pixel| pixel[channel] = -pixel[channel]);
        }
    }
    pixels.into_flattened()
}

fn softmax(scores: &[f32]) -> [f32; 10] {
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    let weights: [f32; 10] = std::array::from_fn(|digit| (scores[digit] - most).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
