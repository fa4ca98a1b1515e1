//! Decodes PNG, JPEG and WebP files.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use anyhow::{Context, ensure};
use image::{DynamicImage, ImageDecoder, ImageReader};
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
    let format = image::guess_format(&bytes).ok().filter(|format| format.reading_enabled());
    let format = format.context("it is not a PNG, JPEG or WebP picture")?;
    // The decoders' errors repeat their sources, so only the outermost is kept.
    let damaged = |error| anyhow::anyhow!("the picture is damaged or of a rare kind ({error})");
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    Picture::check_dimensions(width as usize, height as usize)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    if image.color().bytes_per_pixel() > image.color().channel_count() {
        image = image.into_rgba8().into();
    }
    image.apply_orientation(orientation);
    Ok(Picture::new(image.width() as usize, image.height() as usize, image.as_bytes())?)
}
