//! The unfinished part of a board, which shrinks towards the blank's home in cell 0.

use std::ops::Range;

use crate::puzzle::join;
use crate::{
    Move, Size,
    puzzle::{Position, inverse},
};

/// A column and a row.
pub(crate) type Point = (i32, i32);

/// The steps of [`Move::ALL`].
pub(crate) const STEPS: [Point; 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];

pub(crate) fn distance(from: Point, to: Point) -> i32 {
    (from.0 - to.0).abs() + (from.1 - to.1).abs()
}

/// A rectangle that holds all its own tiles, seen so that the line to finish next is its last row.
#[derive(Clone)]
pub(crate) struct Region {
    pub width: i32,
    pub height: i32,
    pub blank: Point,
    /// The cells of the last row that the blank may still enter.
    pub open: Range<i32>,
    /// The moves so far, on the real board.
    pub moves: Vec<Move>,
    /// By cell, the home of the tile in it. Both are packed as the real row, then the real column.
    homes: Vec<u16>,
    /// The inverse of `homes`.
    cells: Vec<u16>,
    transposed: bool,
}

impl Region {
    /// The whole of a board whose blank belongs in cell 0.
    pub fn new(start: &Position) -> Region {
        let size = start.size;
        let pack = |cell| {
            let (row, column) = size.row_column(cell);
            (row * Size::MAX_SIDE + column) as u16
        };
        let mut homes: Vec<u16> = (0..=pack(size.cells() - 1)).collect();
        for (cell, &home) in start.homes.iter().enumerate() {
            homes[usize::from(pack(cell))] = pack(home.into());
        }
        let (width, height) = (size.width() as i32, size.height() as i32);
        Region {
            width,
            height,
            blank: (start.blank as i32 % width, start.blank as i32 / width),
            open: 0..width,
            moves: Vec::new(),
            cells: inverse(&homes),
            homes,
            transposed: false,
        }
    }

    fn pack(&self, (x, y): Point) -> usize {
        (if self.transposed { x << 8 | y } else { y << 8 | x }) as usize
    }

    fn unpack(&self, cell: u16) -> Point {
        let [column, row] = cell.to_le_bytes().map(i32::from);
        if self.transposed { (row, column) } else { (column, row) }
    }

    /// The home of the tile at `point`.
    pub fn home(&self, point: Point) -> Point {
        self.unpack(self.homes[self.pack(point)])
    }

    /// Where the tile is that belongs at `home`.
    pub fn find(&self, home: Point) -> Point {
        self.unpack(self.cells[self.pack(home)])
    }

    pub fn is_open(&self, (x, y): Point) -> bool {
        let open = if y == self.height - 1 { self.open.clone() } else { 0..self.width };
        (0..self.height).contains(&y) && open.contains(&x)
    }

    /// Moves the blank to a neighbouring point.
    #[inline(always)]
    pub fn step_to(&mut self, next: Point) {
        let (from, to) = (self.pack(self.blank), self.pack(next));
        self.homes.swap(from, to);
        self.cells[usize::from(self.homes[from])] = from as u16;
        self.blank = next;
        // A look-up, as a branch would be mispredicted.
        const BY_AXIS_AND_SIGN: [[Move; 2]; 2] =
            [[Move::Up, Move::Down], [Move::Left, Move::Right]];
        let step = BY_AXIS_AND_SIGN[from.abs_diff(to) % 2][usize::from(to > from)];
        join(&mut self.moves, [step]);
    }

    /// Makes moves that are named as the region is now seen.
    pub fn play(&mut self, moves: &[Move]) {
        for &step in moves {
            let (dx, dy) = STEPS[step as usize];
            self.step_to((self.blank.0 + dx, self.blank.1 + dy));
        }
    }

    /// Leaves out the last row, which is finished.
    pub fn drop_last_row(&mut self) {
        self.height -= 1;
        self.open = 0..self.width;
        self.stand_upright();
    }

    /// Turns the region so that it is at least as tall as it is wide.
    pub fn stand_upright(&mut self) {
        if self.width > self.height {
            self.transpose();
        }
    }

    /// Makes its last column the line to finish next.
    pub fn transpose(&mut self) {
        (self.width, self.height) = (self.height, self.width);
        self.blank = (self.blank.1, self.blank.0);
        self.open = 0..self.width;
        self.transposed ^= true;
    }

    /// Whether its rows are the real board's columns.
    pub fn is_transposed(&self) -> bool {
        self.transposed
    }

    /// The cell of a point, on the real board of this size.
    pub fn cell(&self, point: Point, size: Size) -> usize {
        let packed = self.pack(point);
        packed / Size::MAX_SIDE * size.width() + packed % Size::MAX_SIDE
    }

    /// What is left, as a puzzle of its own.
    pub fn position(&self) -> Position {
        let cell = |(x, y): Point| (y * self.width + x) as usize;
        let points = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        Position {
            size: Size::new(self.width as usize, self.height as usize)
                .expect("2x2 or more is left"),
            homes: points.map(|point| cell(self.home(point)) as u16).collect(),
            blank: cell(self.blank),
            blank_home: 0,
        }
    }
}
