use std::{
    iter::Sum,
    ops::{Add, Mul, Sub},
};

/// Red, green and blue from 0 to 255, or the difference of two such colours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Colour(pub [f32; 3]);

impl Colour {
    pub fn mean(colours: impl ExactSizeIterator<Item = Colour>) -> Colour {
        let count = colours.len();
        colours.sum::<Colour>() * (1.0 / count as f32)
    }

    /// The mean square of the channels.
    pub fn energy(self) -> f32 {
        self.0.iter().map(|channel| channel * channel).sum::<f32>() / 3.0
    }

    pub fn brightness(self) -> f32 {
        self.0.iter().sum::<f32>() / 3.0
    }

    /// What is left without the brightness.
    pub fn chroma(self) -> Colour {
        self - Colour([self.brightness(); 3])
    }
}

impl Add for Colour {
    type Output = Colour;

    fn add(self, other: Colour) -> Colour {
        Colour(std::array::from_fn(|channel| self.0[channel] + other.0[channel]))
    }
}

impl Sub for Colour {
    type Output = Colour;

    fn sub(self, other: Colour) -> Colour {
        Colour(std::array::from_fn(|channel| self.0[channel] - other.0[channel]))
    }
}

impl Mul<f32> for Colour {
    type Output = Colour;

    fn mul(self, factor: f32) -> Colour {
        Colour(self.0.map(|channel| channel * factor))
    }
}

impl Sum for Colour {
    fn sum<I: Iterator<Item = Colour>>(colours: I) -> Colour {
        colours.fold(Colour::default(), Add::add)
    }
}
