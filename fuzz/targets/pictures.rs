//! Any pixels and corners give an error, or a solvable board with a confidence for each cell.
#![no_main]

use libfuzzer_sys::fuzz_target;
use taquin::{
    Size,
    picture::{self, Picture},
};

/// Columns, rows, width, height, channels, and the four corners if any.
type Shape = (u8, u8, u8, u8, u8, Option<[[i16; 2]; 4]>);

fuzz_target!(|input: (Shape, bool, &[u8])| {
    let ((columns, rows, width, height, channels, corners), has_whole, bytes) = input;
    let Ok(size) = Size::new(usize::from(columns % 5), usize::from(rows % 5)) else { return };
    let [width, height, channels] = [width, height, channels % 6].map(usize::from);
    // The bytes repeat, so that a short input fills a picture.
    let pixels = Vec::from_iter(bytes.iter().copied().cycle().take(width * height * channels));
    let Ok(whole) = Picture::new(width, height, &pixels) else { return };
    let scrambled = match corners {
        Some(corners) => {
            whole.clone().with_corners(corners.map(|xy| xy.map(|at| f32::from(at) / 100.0)))
        }
        None => Ok(whole.clone()),
    };
    let Ok(scrambled) = scrambled else { return };
    if let Ok(classes) = picture::alike(&scrambled, size) {
        assert!(
            classes
                .iter()
                .enumerate()
                .all(|(cell, &first)| first <= cell && classes[first] == first)
        );
    }
    if let Ok(reading) = picture::read(&scrambled, has_whole.then_some(&whole), size, None) {
        assert_eq!(reading.confidence().len(), size.cells());
        assert!(reading.confidence().iter().all(|confidence| (0.0..=1.0).contains(confidence)));
    }
});
