//! Walking distance (Ken'ichiro Takahashi).
//!
//! Forget the columns: know of each row only how many of its tiles belong in each row, and let the
//! blank swap with any tile of the row above or below. That puzzle is small enough to solve
//! completely, and it bounds the vertical moves. The same for columns bounds the horizontal ones.

use std::{collections::VecDeque, sync::Arc};

use rustc_hash::FxHashMap;

use super::{Latest, Position};
use crate::{Board, Size};

/// Beyond this the tables grow to many millions of entries.
pub(super) const REACH: &str = "16 cells and sides of 6";

pub(super) fn tables(goal: &Board) -> Option<Arc<Tables>> {
    static LATEST: Latest<Tables> = Latest::new();
    LATEST.get(goal, Tables::new)
}

pub(in crate::classic) struct Tables([Axis; 2]);

impl Tables {
    fn new(size: Size, blank_home: usize) -> Option<Tables> {
        if size.cells() > 16 || size.width().max(size.height()) > 6 {
            return None;
        }
        let (rows, columns) = (0..size.cells()).map(|cell| size.row_column(cell)).unzip();
        let rows = Axis::new(rows, size.height(), blank_home);
        Some(Tables([rows, Axis::new(columns, size.width(), blank_home)]))
    }

    pub(super) fn estimate(&self, position: &Position) -> usize {
        self.0.iter().map(|axis| usize::from(axis.distances[&axis.key(position)])).sum()
    }
}

/// The easier puzzle for rows, or for columns: both are lines.
struct Axis {
    line_of: Vec<usize>,
    /// A state is a number with one digit for each line and home line: the count of such tiles.
    /// This holds the place value of each digit.
    places: Vec<Vec<u64>>,
    distances: FxHashMap<u64, u8>,
}

impl Axis {
    /// Searches breadth-first from the goal.
    fn new(line_of: Vec<usize>, lines: usize, blank_home: usize) -> Axis {
        let base = (line_of.len() / lines + 1) as u64;
        let place = |line: usize, home: usize| base.pow((line * lines + home) as u32);
        let places: Vec<Vec<u64>> =
            (0..lines).map(|line| (0..lines).map(|home| place(line, home)).collect()).collect();
        let blank = line_of[blank_home];
        let goal =
            line_of.iter().map(|&line| places[line][line]).sum::<u64>() - places[blank][blank];

        let mut distances = FxHashMap::from_iter([(goal, 0)]);
        let mut queue = VecDeque::from([(goal, blank, 0)]);
        while let Some((state, blank, distance)) = queue.pop_front() {
            for line in (0..lines).filter(|line| line.abs_diff(blank) == 1) {
                for home in
                    (0..lines).filter(|&home| !(state / places[line][home]).is_multiple_of(base))
                {
                    let next = state - places[line][home] + places[blank][home];
                    distances.entry(next).or_insert_with(|| {
                        queue.push_back((next, line, distance + 1));
                        distance + 1
                    });
                }
            }
        }
        Axis { line_of, places, distances }
    }

    fn key(&self, position: &Position) -> u64 {
        let place = |cell: usize| {
            self.places[self.line_of[cell]][self.line_of[usize::from(position.homes[cell])]]
        };
        (0..position.homes.len()).map(place).sum::<u64>() - place(position.blank)
    }
}
