//! Numbered tiles in a font of straight strokes, which the network has never seen.

use taquin::Size;

use crate::scene::{Colour, Scene};

/// Each digit is one line through points of a grid 4 wide and 8 high, written as x and y.
const STROKES: [&str; 10] = [
    "10 30 41 47 38 18 07 01 10",
    "02 20 28",
    "01 10 30 41 43 08 48",
    "01 10 30 41 43 24 45 47 38 18 07",
    "38 30 06 46",
    "40 00 04 13 33 44 47 38 18 07",
    "41 30 10 01 07 18 38 47 45 34 14 05",
    "00 40 18",
    "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
    "07 18 38 47 41 30 10 01 03 14 34 43",
];

/// Tiles with these labels, of which 0 is the blank.
pub fn numbered(size: Size, labels: &[u16], ink: Colour, face: Colour) -> Scene {
    let tiles = Vec::from_iter(labels.iter().map(|&label| (label, segments(label))));
    Scene::new(move |x, y| {
        let [x, y] = [x * size.width() as f32, y * size.height() as f32];
        let (label, segments) = &tiles[y as usize * size.width() + x as usize];
        let [x, y] = [x, y].map(|at| 20.0 * (at.fract() - 0.5));
        if *label == 0 || x.abs().max(y.abs()) > 9.3 {
            return [70.0; 3];
        }
        let gap = segments.iter().map(|&ends| distance([x, y], ends)).fold(f32::MAX, f32::min);
        let share = (2.0 - 2.5 * gap).clamp(0.0, 1.0);
        [0, 1, 2].map(|channel| face[channel] + share * (ink[channel] - face[channel]))
    })
}

/// The strokes of a number, around its middle.
fn segments(number: u16) -> Vec<[[f32; 2]; 2]> {
    let digits = number.to_string();
    let mut segments = Vec::new();
    for (index, digit) in digits.bytes().enumerate() {
        let left = 6.4 * (index as f32 - (digits.len() - 1) as f32 / 2.0) - 2.0;
        let point = |text: &str| {
            let [x, y] = [0, 1].map(|axis| f32::from(text.as_bytes()[axis] - b'0'));
            [left + x, y - 4.0]
        };
        let points = Vec::from_iter(STROKES[usize::from(digit - b'0')].split(' ').map(point));
        segments.extend(points.windows(2).map(|ends| [ends[0], ends[1]]));
    }
    segments
}

fn distance([x, y]: [f32; 2], [[ax, ay], [bx, by]]: [[f32; 2]; 2]) -> f32 {
    let (across, down) = (bx - ax, by - ay);
    let along = ((x - ax) * across + (y - ay) * down) / (across * across + down * down);
    let along = along.clamp(0.0, 1.0);
    ((x - ax - along * across).powi(2) + (y - ay - along * down).powi(2)).sqrt()
}
