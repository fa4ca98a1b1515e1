//! How a picture reaches the reader: as a screenshot, or through a simulated camera.

use std::{f32::consts::TAU, ops::RangeInclusive};

use image::{
    Rgb, RgbImage,
    codecs::jpeg::JpegEncoder,
    imageops::{self, FilterType},
};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use taquin::picture::Picture;

/// The picture at another scale, saved as JPEG.
pub fn screenshot(
    image: &RgbImage,
    sides: RangeInclusive<u32>,
    random: &mut ChaCha8Rng,
) -> Picture {
    let side = random.random_range(sides);
    saved(&imageops::resize(image, side, side, FilterType::Triangle), random)
}

/// The picture on a table: slanted, unevenly lit, blurred, noisy and saved as JPEG. If its corners
/// are marked, they are up to 1.5% of its side off, each way.
pub fn photo(image: &RgbImage, is_marked: bool, random: &mut ChaCha8Rng) -> Picture {
    let side = random.random_range(600..=900);
    let slant = Slant::random(side as f32, random);
    let light = Light::random(random);
    let table = Rgb(random.random());
    let sharp = RgbImage::from_fn(side, side, |x, y| {
        let [u, v] = slant.on_board([x as f32 + 0.5, y as f32 + 0.5]);
        let colour = imageops::sample_bilinear(image, u + 0.5, v + 0.5);
        light.on(colour.unwrap_or(table), [u, v])
    });
    let mut blurred = imageops::blur(&sharp, random.random_range(0.7..2.0));
    let noise = random.random_range(2..=8);
    for value in blurred.iter_mut() {
        *value = value.saturating_add_signed(random.random_range(-noise..=noise));
    }
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|corner| {
        slant.in_photo(corner.map(|at: f32| at + random.random_range(-0.015..0.015)))
    });
    let photo = saved(&blurred, random);
    if is_marked { photo.with_corners(corners).expect("the board is in the photo") } else { photo }
}

fn saved(image: &RgbImage, random: &mut ChaCha8Rng) -> Picture {
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, random.random_range(60..=92));
    encoder.encode_image(image).expect("memory takes any file");
    let image = image::load_from_memory(&jpeg).expect("the file was just written").into_rgb8();
    Picture::new(image.width() as usize, image.height() as usize, &image).expect("it is small")
}

/// Perspective, then a turn. The board reaches from -0.5 to 0.5 each way.
struct Slant {
    tilt: [f32; 2],
    angle: f32,
    scale: f32,
    centre: f32,
}

impl Slant {
    fn random(side: f32, random: &mut ChaCha8Rng) -> Slant {
        Slant {
            tilt: [(); 2].map(|()| random.random_range(-0.2..0.2)),
            angle: random.random_range(-0.15..0.15),
            scale: 0.7 * side,
            centre: side / 2.0,
        }
    }

    fn in_photo(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        let depth = 1.0 + self.tilt[0] * u + self.tilt[1] * v;
        turned([u, v], self.angle).map(|at| at / depth * self.scale + self.centre)
    }

    fn on_board(&self, point: [f32; 2]) -> [f32; 2] {
        let [x, y] = turned(point.map(|at| (at - self.centre) / self.scale), -self.angle);
        [x, y].map(|at| at / (1.0 - self.tilt[0] * x - self.tilt[1] * y))
    }
}

fn turned([x, y]: [f32; 2], angle: f32) -> [f32; 2] {
    let (sin, cos) = angle.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

/// A lamp to one side, a soft shadow, a tint, a tone curve and a veil of glare.
struct Light {
    direction: f32,
    falloff: f32,
    shadow: [f32; 2],
    shadow_depth: f32,
    tint: [f32; 3],
    tones: [f32; 256],
    glare: f32,
}

impl Light {
    fn random(random: &mut ChaCha8Rng) -> Light {
        let exposure = random.random_range(0.7..1.05);
        let gamma = random.random_range(0.8..1.25);
        Light {
            direction: random.random_range(0.0..TAU),
            falloff: random.random_range(0.1..0.5),
            shadow: [(); 2].map(|()| random.random_range(-0.5..0.5)),
            shadow_depth: random.random_range(0.0..0.25),
            tint: [(); 3].map(|()| exposure * random.random_range(0.9..1.1)),
            tones: std::array::from_fn(|value| 255.0 * (value as f32 / 255.0).powf(gamma)),
            glare: random.random_range(0.0..20.0),
        }
    }

    fn on(&self, colour: Rgb<u8>, [u, v]: [f32; 2]) -> Rgb<u8> {
        let lamp = 1.0 + self.falloff * turned([u, v], self.direction)[0];
        let from_shadow = (u - self.shadow[0]).powi(2) + (v - self.shadow[1]).powi(2);
        let gain = lamp * (1.0 - self.shadow_depth * (-from_shadow / 0.1).exp());
        let lit =
            |channel: usize| self.tones[usize::from(colour[channel])] * self.tint[channel] * gain;
        Rgb([0, 1, 2].map(|channel| (lit(channel) + self.glare) as u8))
    }
}
