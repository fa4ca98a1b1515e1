//! Decodes PNG, JPEG and WebP files.

use std::{
    borrow::Cow,
    io::{Cursor, Read},
    path::Path,
};

use anyhow::{Context, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};
use taquin::picture::Picture;

const MAX_BYTES: u64 = 256 << 20;

/// The picture in a file, or for `-` on standard input, turned upright as its EXIF data says.
pub fn read_image(path: &Path) -> anyhow::Result<Picture> {
    let source = super::open(path)?;
    decode(source).with_context(|| format!("cannot read {}", path.display()))
}

fn decode(source: impl Read) -> anyhow::Result<Picture> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "a picture's file is at most {} MiB", MAX_BYTES >> 20);
    ensure!(
        !matches!(bytes.get(4..11), Some(b"ftyphei" | b"ftypmif")),
        "it is a HEIC photo: export it as a JPEG, or take a screenshot of it"
    );
    let format = image::guess_format(&bytes).ok().filter(|format| format.reading_enabled());
    let format = format.context("it is not a PNG, JPEG or WebP picture")?;
    ensure!(
        format != ImageFormat::Jpeg || is_whole_jpeg(&bytes),
        "the picture is damaged: its end is missing"
    );
    // The decoders' errors repeat their sources, so only the outermost is kept.
    let damaged = |error| anyhow::anyhow!("the picture is damaged or of a rare kind ({error})");
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    Picture::check_dimensions(width as usize, height as usize)?;
    // Some programs keep the JPEG's prefix when they write a WebP's EXIF data.
    let exif = decoder.exif_metadata().map_err(damaged)?.unwrap_or_default();
    let orientation = Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif));
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let (width, height, samples) = upright(&image, orientation);
    Ok(Picture::new(width, height, &samples)?)
}

/// The width, the height and a byte for each sample. `DynamicImage` has methods for this, but that
/// crate is left unoptimised to shorten the build.
fn upright(
    image: &DynamicImage,
    orientation: Option<Orientation>,
) -> (usize, usize, Cow<'_, [u8]>) {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let channels = usize::from(image.color().channel_count());
    let samples: Cow<[u8]> = match image.as_flat_samples_u16() {
        Some(deep) => deep.samples.iter().map(|sample| (sample >> 8) as u8).collect(),
        None => image.as_bytes().into(),
    };
    // Whether the stored columns become rows, and whether columns and rows are read backwards.
    let (transposed, from_right, from_below) =
        match orientation.unwrap_or(Orientation::NoTransforms) {
            Orientation::NoTransforms => return (width, height, samples),
            Orientation::FlipHorizontal => (false, true, false),
            Orientation::FlipVertical => (false, false, true),
            Orientation::Rotate180 => (false, true, true),
            Orientation::Rotate90FlipH => (true, false, false),
            Orientation::Rotate90 => (true, false, true),
            Orientation::Rotate270 => (true, true, false),
            Orientation::Rotate270FlipH => (true, true, true),
        };
    let (across, down) = if transposed { (height, width) } else { (width, height) };
    let mut turned = Vec::with_capacity(samples.len());
    for row in 0..down {
        for column in 0..across {
            let (x, y) = if transposed { (row, column) } else { (column, row) };
            let x = if from_right { width - 1 - x } else { x };
            let y = if from_below { height - 1 - y } else { y };
            turned.extend(&samples[(y * width + x) * channels..][..channels]);
        }
    }
    (across, down, turned.into())
}

/// The decoder fills a missing end with grey, which would be read as tiles.
fn is_whole_jpeg(mut bytes: &[u8]) -> bool {
    const PADDING: u8 = 0xff;
    const START_OF_IMAGE: u8 = 0xd8;
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the scan may hold a thumbnail, which has an end of its own.
    while let [0xff, marker, high, low, ..] = *bytes {
        let length = match marker {
            START_OF_SCAN => break,
            PADDING => 1,
            START_OF_IMAGE => 2,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        bytes = bytes.get(length..).unwrap_or_default();
    }
    bytes.windows(2).any(|marker| marker == END_OF_IMAGE)
}

#[cfg(test)]
mod tests {
    use image::{ImageBuffer, Rgb};

    use super::*;

    #[test]
    fn a_picture_is_turned_as_the_image_crate_turns_it() {
        let colour = |x, y| Rgb([x, y, x * y].map(|level: u32| level as u16 % 256 * 257));
        let deep = DynamicImage::from(ImageBuffer::from_fn(48, 32, colour));
        for orientation in (1..=8).filter_map(Orientation::from_exif) {
            let mut turned = DynamicImage::from(deep.to_rgb8());
            turned.apply_orientation(orientation);
            let (width, height) = (turned.width() as usize, turned.height() as usize);
            let expected = (width, height, turned.as_bytes().into());
            assert!(upright(&deep, Some(orientation)) == expected, "{orientation:?}");
        }
    }
}
