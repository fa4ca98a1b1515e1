//! How each shape's tiles are shared out among groups.
//!
//! The partitions were chosen by the time that they take on random boards. Compact groups matter
//! more than large ones, and a second view that cuts the board differently matters most.

use super::pattern::Pattern;
use crate::Size;

/// Partitions of 5x5, one letter a cell. The first is Korf and Felner's. None is better than it on
/// average, but each is on some boards.
const FIVE_BY_FIVE: [&str; 10] = [
    "aaabb aaabb ccabb ccddd ccddd",
    "aaaab aaabb ccbbb ccddd ccddd",
    "aaaaa aabbb cccbb cdddb ccddd",
    "aaaaa aabcc bbbcc bbdcc ddddd",
    "aaaab aaaab ccddb ccddb ccddb",
    "aaabb aaabb caabb ccddd ccddd",
    "aaabb aaabb aabbb cccdd cccdd",
    "aaabb aaabb cccbb cccdb cdddd",
    "aaabb aaabb cccbb cccdd ddddd",
    "aabbb aabbb ccbdd cccdd ccddd",
];

/// One additive estimate: the sum over groups that share out all the tiles.
#[derive(Clone, Debug)]
pub(crate) struct View {
    /// Whether it looks at the board turned over its diagonal, which needs no tables of its own.
    pub mirrored: bool,
    pub groups: Vec<Pattern>,
}

impl View {
    fn plain(groups: Vec<Pattern>) -> View {
        View { mirrored: false, groups }
    }
}

/// A normalised size and home of the blank.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub size: Size,
    pub blank_home: usize,
}

impl Shape {
    /// For each plan, from small to large: the depth of its pruner, and its choices of views.
    pub fn rungs(self) -> Vec<(usize, Vec<Vec<View>>)> {
        let five =
            |count| FIVE_BY_FIVE[..count].iter().map(|drawing| self.crossed(drawing)).collect();
        let together = |partitions: &[Vec<Pattern>]| {
            vec![partitions.iter().cloned().map(View::plain).collect()]
        };
        let woven = || together(&[self.bands(6), self.strips(6)]);
        match (self.size.width(), self.size.height(), self.blank_home) {
            (4, 4, _) => vec![
                (10, vec![self.crossed("aaab aaab cccb cccb")]),
                (14, vec![self.crossed("aaaa aaaa bbbb bbbb")]),
            ],
            (5, 5, 0) => [(12, 1), (14, 3), (14, 4), (14, 6), (14, 7), (14, 10)]
                .map(|(depth, count)| (depth, five(count)))
                .into(),
            (5, 5, 6 | 12) => vec![(12, five(1))],
            (2, ..=8, _) => {
                vec![(14, together(&[self.bands(6)])), (16, together(&[self.bands(8)]))]
            }
            (2, _, _) => vec![(16, together(&[self.bands(6)]))],
            (3, ..=5, _) => vec![
                (10, woven()),
                (14, together(&[self.bands(8), self.cut(0..self.size.cells(), 8)])),
            ],
            _ => vec![(12, woven())],
        }
    }

    /// Groups of `tiles` tiles in reading order from the bottom, so that the short one is at the
    /// top, near the blank's home.
    pub fn bands(self, tiles: usize) -> Vec<Pattern> {
        self.cut((0..self.size.cells()).rev(), tiles)
    }

    /// Groups that run up and down strips two columns wide, and so cut across the bands.
    fn strips(self, tiles: usize) -> Vec<Pattern> {
        let mut cells: Vec<_> = (0..self.size.cells()).collect();
        cells.sort_by_key(|&cell| {
            let (row, column) = self.size.row_column(cell);
            (column / 2, if column / 2 % 2 == 0 { self.size.height() - row } else { row })
        });
        self.cut(cells.into_iter(), tiles)
    }

    /// A square's partition, and the same turned over the diagonal. The two share their tables if
    /// the blank's home is on it.
    fn crossed(self, drawing: &str) -> Vec<View> {
        let (row, column) = self.size.row_column(self.blank_home);
        let turned = match row == column {
            true => View { mirrored: true, groups: self.drawn(drawing) },
            false => {
                let image = Shape { blank_home: column * self.size.width() + row, ..self };
                View::plain(image.drawn(drawing).into_iter().map(Pattern::transposed).collect())
            }
        };
        vec![View::plain(self.drawn(drawing)), turned]
    }

    fn drawn(self, drawing: &str) -> Vec<Pattern> {
        let letters: Vec<u8> = drawing.bytes().filter(u8::is_ascii_lowercase).collect();
        let letters = &letters;
        let cells = |letter| (0..letters.len()).filter(move |&cell| letters[cell] == letter);
        (b'a'..=b'z').flat_map(|letter| self.cut(cells(letter), letters.len())).collect()
    }

    /// Groups of up to `tiles` tiles, taken from `cells` in order.
    fn cut(self, cells: impl Iterator<Item = usize>, tiles: usize) -> Vec<Pattern> {
        let Shape { size, blank_home } = self;
        let cells: Vec<u32> =
            cells.filter(|&cell| cell != blank_home).map(|cell| 1 << cell).collect();
        cells
            .chunks(tiles)
            .map(|group| Pattern { size, blank_home, homes: group.iter().sum() })
            .collect()
    }
}
