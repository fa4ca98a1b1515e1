//! The convolutional network that reads a window. `training/numbers` makes its weights.
//!
//! The file lists the layers. Each has six bytes: its kernel's height and width, its input and
//! output channels, its stride and its padding. Then come each output's scale and each one's bias
//! as little-endian floats, and the weights as signed bytes in the order of the first four sizes.

use std::sync::LazyLock;

use crate::{Simd, platform::weights};

static LAYERS: LazyLock<Vec<Convolution>> = LazyLock::new(|| {
    let mut bytes = weights!("numbers.bin");
    std::iter::from_fn(|| (!bytes.is_empty()).then(|| Convolution::take(&mut bytes))).collect()
});

/// So many outputs are summed at once, which fit the registers.
const LANES: usize = 24;

/// An image with all the channels of a pixel together.
pub struct Features {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

/// The last layer's outputs.
pub fn evaluate(mut features: Features) -> Vec<f32> {
    let (last, hidden) = LAYERS.split_last().expect("the network has layers");
    Simd::in_use().run(
        #[inline(always)]
        || {
            for layer in hidden {
                features = layer.apply(&features);
                features.values.iter_mut().for_each(|value| *value = value.max(0.0));
            }
            last.apply(&features).values
        },
    )
}

struct Convolution {
    kernel: [usize; 2],
    inputs: usize,
    stride: usize,
    padding: usize,
    biases: Vec<f32>,
    /// By group of outputs, then by kernel row, kernel column and input.
    weights: Vec<Vec<[f32; LANES]>>,
}

impl Convolution {
    fn take(bytes: &mut &[u8]) -> Convolution {
        let mut take = |count| bytes.split_off(..count).expect("the file is whole");
        let sizes = take(6);
        let [rows, columns, inputs, outputs, stride, padding] =
            std::array::from_fn(|index| usize::from(sizes[index]));
        let floats = take(8 * outputs).as_chunks().0.iter().map(|&float| f32::from_le_bytes(float));
        let mut scales = Vec::from_iter(floats);
        let biases = scales.split_off(outputs);
        let taps = take(rows * columns * inputs * outputs).chunks(outputs);
        let weight = |tap: &[u8], output: usize| {
            tap.get(output).map_or(0.0, |&byte| f32::from(byte.cast_signed()) * scales[output])
        };
        let group = |first: usize| {
            taps.clone().map(|tap| std::array::from_fn(|lane| weight(tap, first + lane))).collect()
        };
        let weights = (0..outputs).step_by(LANES).map(group).collect();
        Convolution { kernel: [rows, columns], inputs, stride, padding, biases, weights }
    }

    #[inline(always)]
    fn apply(&self, input: &Features) -> Features {
        let reach = |side: usize, kernel| (side + 2 * self.padding - kernel) / self.stride + 1;
        let height = reach(input.height, self.kernel[0]);
        let width = reach(input.width, self.kernel[1]);
        let mut values = Vec::with_capacity(width * height * self.biases.len());
        let mut taps = vec![(0, 0.0); self.weights[0].len() + 1];
        for pixel in 0..width * height {
            let count = self.gather(input, [pixel / width, pixel % width], &mut taps);
            for (weights, biases) in self.weights.iter().zip(self.biases.chunks(LANES)) {
                let mut sums = [0.0; LANES];
                for &(tap, value) in &taps[..count] {
                    for (sum, weight) in sums.iter_mut().zip(&weights[tap]) {
                        *sum += weight * value;
                    }
                }
                values.extend(sums.iter().zip(biases).map(|(sum, bias)| sum + bias));
            }
        }
        Features { width, height, values }
    }

    /// Lists and counts the inputs of an output pixel that are not 0, as most are after a ReLU.
    #[inline(always)]
    fn gather(&self, input: &Features, [y, x]: [usize; 2], taps: &mut [(usize, f32)]) -> usize {
        let mut count = 0;
        for position in 0..self.kernel[0] * self.kernel[1] {
            let row = (y * self.stride + position / self.kernel[1]).wrapping_sub(self.padding);
            let column = (x * self.stride + position % self.kernel[1]).wrapping_sub(self.padding);
            if row < input.height && column < input.width {
                let values = &input.values[(row * input.width + column) * self.inputs..];
                for (tap, &value) in (position * self.inputs..).zip(&values[..self.inputs]) {
                    taps[count] = (tap, value);
                    count += usize::from(value != 0.0);
                }
            }
        }
        count
    }
}
