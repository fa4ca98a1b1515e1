//! Ways to share a board's tiles out among groups.

use super::{cells::members, pattern::Pattern};
use crate::Size;

/// The groups drawn as one letter a cell, less the blank's home.
pub(super) fn drawn(size: Size, blank_home: usize, drawing: &str) -> Vec<Pattern> {
    let letters: Vec<u8> = drawing.bytes().filter(u8::is_ascii_lowercase).collect();
    let cells = |letter| {
        (0..size.cells()).filter(|&cell| letters[cell] == letter).map(|cell| 1 << cell).sum::<u32>()
    };
    let groups = (b'a'..=b'z').map(|letter| cells(letter) & !(1 << blank_home));
    groups.filter(|&homes| homes != 0).map(|homes| Pattern { size, blank_home, homes }).collect()
}

/// Bands of `tiles` tiles in reading order from the bottom, so that the short one is at the top,
/// near the blank's home.
pub(super) fn bands(size: Size, blank_home: usize, tiles: usize) -> Vec<Pattern> {
    let cells: Vec<_> = members(((1 << size.cells()) - 1) ^ 1 << blank_home).collect();
    let homes = cells.rchunks(tiles).map(|band| band.iter().map(|cell| 1 << cell).sum());
    homes.map(|homes| Pattern { size, blank_home, homes }).collect()
}
