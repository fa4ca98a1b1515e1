//! Marks that have the shape of a number: one or two glyphs that stand alone.

use std::collections::BTreeMap;

use super::{
    blobs::{Blob, blobs},
    window::Window,
};
use crate::picture::{
    Picture,
    image::{Bitmap, distance},
};

/// A full HD screenshot is searched as it is.
const MAX_PIXELS: usize = 2_200_000;
const MIN_HEIGHT: f32 = 6.0;

/// At most `count` windows, the likeliest first.
pub fn find(picture: &Picture, count: usize) -> Vec<Window> {
    let (bitmap, scale) = picture.reduced(MAX_PIXELS);
    // Ink stands out at many thresholds, where a texture's blobs change from one to the next.
    let mut votes: BTreeMap<[u32; 3], (f32, Blob)> = BTreeMap::new();
    for (greys, thresholds) in views(bitmap) {
        for &threshold in thresholds {
            let mut glyphs = blobs(&greys, bitmap.width, threshold);
            glyphs.retain(|blob| is_glyph(blob, bitmap));
            for mark in short_words(glyphs) {
                let class = (3.0 * mark.height().log2()) as u32;
                let [x, y] =
                    mark.centre().map(|at| (3.0 * at / (class as f32 / 3.0).exp2()) as u32);
                votes.entry([class, x, y]).or_insert((0.0, mark)).0 += mark.height().sqrt();
            }
        }
    }
    let mut marks = Vec::from_iter(votes.into_values());
    marks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut windows: Vec<Window> = Vec::new();
    for (_, mark) in marks {
        let window = Window::upright(mark.centre().map(|at| at * scale), mark.height() * scale);
        let is_same = |other: &Window| {
            distance(other.centre, window.centre) < 0.22 * window.height
                && (0.77..1.3).contains(&(other.height / window.height))
        };
        if windows.len() == count {
            break;
        } else if !windows.iter().any(is_same) {
            windows.push(window);
        }
    }
    windows
}

/// Grey images in which ink may stand out, each with its thresholds: brightness, two axes of
/// colour, and the strength of edges, which alone shows embossed numbers.
fn views(bitmap: &Bitmap) -> [(Vec<u8>, &'static [u8]); 4] {
    let mixed = |mix: fn([i32; 3]) -> i32| {
        let grey = |pixel: &[u8; 3]| mix(pixel.map(i32::from)).clamp(0, 255) as u8;
        Vec::from_iter(bitmap.pixels.iter().map(grey))
    };
    let last = bitmap.pixels.len() - 1;
    let step = |at: usize, by: usize| bitmap.step(at.saturating_sub(by), last.min(at + by));
    let edges = (0..=last).map(|at| step(at, 1).max(step(at, bitmap.width))).collect();
    [
        (mixed(|[r, g, b]| (r + g + b) / 3), &[25, 50, 75, 100, 125, 150, 175, 200, 220, 238]),
        (mixed(|[r, g, _]| 128 + r - g), &[80, 146, 200]),
        (mixed(|[r, g, b]| 128 + (r + g) / 2 - b), &[70, 110, 146, 190]),
        (edges, &[14, 30, 60]),
    ]
}

fn is_glyph(blob: &Blob, bitmap: &Bitmap) -> bool {
    let (width, height) = (blob.width(), blob.height());
    let filled = blob.area as f32 / (width * height);
    (MIN_HEIGHT..bitmap.height as f32 / 2.0).contains(&height)
        && (0.07..2.1).contains(&(width / height))
        && filled > 0.1
        && (filled < 0.92 || width < 0.4 * height)
}

/// Joins glyphs that follow each other, and drops the words of more than two.
fn short_words(mut glyphs: Vec<Blob>) -> Vec<Blob> {
    glyphs.sort_by_key(|glyph| glyph.left);
    let mut is_taken = vec![false; glyphs.len()];
    let mut words = Vec::new();
    for first in 0..glyphs.len() {
        if is_taken[first] {
            continue;
        }
        let (mut word, mut last, mut length) = (glyphs[first], first, 1);
        loop {
            let reach = glyphs[last].right + glyphs[last].height() as u32;
            let mut near = (last + 1..glyphs.len()).take_while(|&next| glyphs[next].left < reach);
            let Some(next) = near.find(|&next| follows(&glyphs[last], &glyphs[next])) else {
                break;
            };
            is_taken[next] = true;
            (word, last, length) = (word.joined(&glyphs[next]), next, length + 1);
        }
        if length <= 2 && word.width() < 2.3 * word.height() {
            words.push(word);
        }
    }
    words
}

fn follows(first: &Blob, second: &Blob) -> bool {
    let height = first.height().max(second.height());
    let [across, down] = [0, 1].map(|axis| (second.centre()[axis] - first.centre()[axis]) / height);
    let gap = (second.left as f32 - first.right as f32) / height;
    down.abs() < 0.3
        && first.is_bright == second.is_bright
        && first.height().min(second.height()) > 0.7 * height
        && across > 0.25
        && (across < 0.92 || gap < 0.25)
}
