//! The board that sweeps work on, in a form that is quick to read a row at a time.

use std::ops::Range;

use super::window::{SIDE, Tiles};
use crate::{
    Move, Size,
    heuristic::manhattan,
    improve::region::{Point, STEPS},
    puzzle::{Position, join},
};

#[derive(Clone)]
pub(super) struct SweptBoard {
    pub size: Size,
    /// The column, and then the row, of the home of the tile in each cell. The blank's cell has
    /// any, and there is room to read past the last.
    pub homes: [Vec<u8>; 2],
    pub blank: Point,
    blank_home: usize,
    /// The columns that the blank may enter.
    columns: Range<i32>,
    pub manhattan: usize,
    pub moves: Vec<Move>,
}

impl SweptBoard {
    pub fn new(start: &Position) -> SweptBoard {
        let size = start.size;
        let plane = |line: fn((usize, usize)) -> usize| {
            let homes = start.homes.iter().map(|&home| line(size.row_column(home.into())) as u8);
            homes.chain([0; Size::MAX_SIDE]).collect()
        };
        let (row, column) = size.row_column(start.blank);
        SweptBoard {
            size,
            homes: [plane(|(_, column)| column), plane(|(row, _)| row)],
            blank: (column as i32, row as i32),
            blank_home: start.blank_home,
            columns: 0..size.width() as i32,
            manhattan: manhattan(start),
            moves: Vec::new(),
        }
    }

    /// A copy with no moves so far, where the blank has jumped to `entrance` and stays in `columns`.
    pub fn strip(&self, columns: Range<i32>, entrance: Point) -> SweptBoard {
        let homes = self.homes.clone();
        SweptBoard { homes, blank: entrance, columns, moves: Vec::new(), ..*self }
    }

    pub fn cell(&self, (x, y): Point) -> usize {
        y as usize * self.size.width() + x as usize
    }

    pub fn play(&mut self, moves: &[Move]) {
        for &step in moves {
            let ((x, y), (dx, dy)) = (self.blank, STEPS[step as usize]);
            let (from, to) = (self.cell((x + dx, y + dy)), self.cell(self.blank));
            let [column, row] = self.homes.each_mut().map(|plane| {
                plane[to] = plane[from];
                i32::from(plane[to])
            });
            let is_homeward = dx * (x - column) + dy * (y - row) >= 0;
            self.manhattan = self.manhattan + 1 - 2 * usize::from(is_homeward);
            self.blank = (x + dx, y + dy);
        }
        join(&mut self.moves, moves.iter().copied());
    }

    /// Takes the blank to the row of `target`, and then to its column.
    pub fn walk_straight(&mut self, target: Point) {
        let (dx, dy) = (target.0 - self.blank.0, target.1 - self.blank.1);
        self.play(&vec![if dy > 0 { Move::Down } else { Move::Up }; dy.unsigned_abs() as usize]);
        self.play(&vec![if dx > 0 { Move::Right } else { Move::Left }; dx.unsigned_abs() as usize]);
    }

    pub fn position(&self) -> Position {
        let home = |cell: usize| {
            let [column, row] = self.homes.each_ref().map(|plane| plane[cell].into());
            self.cell((column, row)) as u16
        };
        let (size, blank) = (self.size, self.cell(self.blank));
        let mut homes = Vec::from_iter((0..size.cells()).map(home));
        homes[blank] = self.blank_home as u16;
        Position { size, homes, blank, blank_home: self.blank_home }
    }
}

impl Tiles for SweptBoard {
    fn width_and_height(&self) -> Point {
        (self.size.width() as i32, self.size.height() as i32)
    }

    fn blank(&self) -> Point {
        self.blank
    }

    fn columns(&self) -> Range<i32> {
        self.columns.clone()
    }

    #[inline(always)]
    fn homes(&self, first: Point) -> [[u8; SIDE as usize]; 2] {
        let row =
            |plane: &Vec<u8>| *plane[self.cell(first)..].first_chunk().expect("there is room");
        self.homes.each_ref().map(row)
    }
}
