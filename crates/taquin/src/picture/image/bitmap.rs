use super::{Colour, Point};

/// Red, green and blue bytes, row by row from the top.
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Bitmap {
    /// The bitmap with this colour at the middle of each pixel.
    pub fn from_fn(width: usize, height: usize, colour: impl Fn(Point) -> Colour) -> Bitmap {
        let middle = |at: usize| [at % width, at / width].map(|index| index as f32 + 0.5);
        let pixel = |at| colour(middle(at)).0.map(|value| (value + 0.5) as u8);
        Bitmap { width, height, pixels: (0..width * height).map(pixel).collect() }
    }

    /// Half as wide and high, unless nothing would be left.
    pub fn halved(&self) -> Option<Bitmap> {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for rows in self.pixels.chunks_exact(2 * self.width) {
            let (upper, lower) = rows.split_at(self.width);
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            pixels.extend(squares.map(|([a, b], [c, d])| {
                let sum = |channel: usize| [a, b, c, d].map(|pixel| u16::from(pixel[channel]));
                [0, 1, 2].map(|channel| ((sum(channel).iter().sum::<u16>() + 2) / 4) as u8)
            }));
        }
        (!pixels.is_empty()).then_some(Bitmap { width, height, pixels })
    }

    pub fn at(&self, point: Point) -> Colour {
        interpolate(self.width, self.height, |at| Colour(self.pixels[at].map(f32::from)), point)
    }

    /// The greatest difference in any channel between two pixels.
    pub fn step(&self, first: usize, second: usize) -> u8 {
        let [a, b] = [self.pixels[first], self.pixels[second]];
        a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
    }
}

/// The colour between the pixels of an image, whose outermost ones go on for ever.
#[inline]
pub fn interpolate(
    width: usize,
    height: usize,
    pixel: impl Fn(usize) -> Colour,
    [x, y]: Point,
) -> Colour {
    let between = |at: f32, side: usize| {
        let at = (at - 0.5).max(0.0).min((side - 1) as f32);
        let before = at as u32;
        (before as usize, (side - 1).min(before as usize + 1), at - before as f32)
    };
    let (left, right, across) = between(x, width);
    let (top, bottom, down) = between(y, height);
    let row =
        |y: usize| pixel(y * width + left) * (1.0 - across) + pixel(y * width + right) * across;
    row(top) * (1.0 - down) + row(bottom) * down
}
