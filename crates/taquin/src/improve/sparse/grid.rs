//! The one board on which a sparse beam makes and takes back all its moves.

use super::weights::{self, BLANK, NEAR, WALL, Weights, heading};
use crate::{
    Move,
    improve::{beam::mix, region::STEPS},
    puzzle::Position,
};

/// The walls are this thick, so that every cell near a tile exists.
const BORDER: usize = 2;

/// A board with walls around it. Cells are numbered in reading order, the walls included.
pub struct Grid {
    pub stride: usize,
    pub blank: usize,
    pub manhattan: usize,
    /// By cell: the columns and rows from there to its tile's home, and that way as a heading.
    ways: Vec<[i16; 2]>,
    headings: Vec<u8>,
    /// What each move, and each step of [`NEAR`], adds to a cell's number.
    steps: [isize; 4],
    near: [isize; NEAR.len()],
}

impl Grid {
    pub fn new(start: &Position) -> Grid {
        let size = start.size;
        let stride = size.width() + 2 * BORDER;
        let cells = stride * (size.height() + 2 * BORDER);
        let walled = |(row, column): (usize, usize)| (row + BORDER) * stride + column + BORDER;
        let offset = |x: i32, y: i32| y as isize * stride as isize + x as isize;
        let mut grid = Grid {
            stride,
            blank: walled(size.row_column(start.blank)),
            manhattan: crate::heuristic::manhattan(start),
            ways: vec![[0; 2]; cells],
            headings: vec![WALL; cells],
            steps: STEPS.map(|(x, y)| offset(x, y)),
            near: NEAR.map(|[x, y]| offset(x, y)),
        };
        for (cell, &home) in start.homes.iter().enumerate() {
            let (from, to) = (size.row_column(cell), size.row_column(home.into()));
            grid.put(walled(from), [to.1 as i32 - from.1 as i32, to.0 as i32 - from.0 as i32]);
        }
        grid.headings[grid.blank] = BLANK;
        grid
    }

    pub fn cells(&self) -> usize {
        self.headings.len()
    }

    pub fn is_wall(&self, cell: usize) -> bool {
        self.headings[cell] == WALL
    }

    pub fn is_tile(&self, cell: usize) -> bool {
        self.headings[cell] < WALL
    }

    /// The home of the tile in `cell`.
    pub fn home(&self, cell: usize) -> usize {
        let [x, y] = self.ways[cell].map(isize::from);
        cell.wrapping_add_signed(y * self.stride as isize + x)
    }

    /// In the order of [`NEAR`].
    pub fn cells_near(&self, cell: usize) -> [usize; NEAR.len()] {
        self.near.map(|offset| cell.wrapping_add_signed(offset))
    }

    /// Whether the blank has no reason of its own to come to this cell, which is not a wall.
    #[inline(always)]
    pub fn is_finished(&self, cell: usize) -> bool {
        self.headings[cell] == heading([0, 0])
    }

    /// The cells that the tile in `cell` can enter on its way home, along each axis.
    #[inline(always)]
    pub fn onward(&self, cell: usize) -> [Option<usize>; 2] {
        let is_tile = self.is_tile(cell);
        let [x, y] = self.ways[cell].map(|steps| isize::from(steps.signum()));
        let enter = |step: isize| (is_tile && step != 0).then(|| cell.wrapping_add_signed(step));
        [enter(x), enter(y * self.stride as isize)]
    }

    /// A way home for the tile in `cell`, which keeps to `preferred` cells where it can.
    pub fn way_home(&self, mut cell: usize, preferred: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut left = if self.is_tile(cell) { self.ways[cell] } else { [0; 2] };
        let mut way = Vec::new();
        while left != [0; 2] {
            let next = |axis: usize| {
                let stride = [1, self.stride as isize][axis];
                cell.wrapping_add_signed(isize::from(left[axis].signum()) * stride)
            };
            let axis = usize::from(left[0] == 0 || (left[1] != 0 && !preferred(next(0))));
            cell = next(axis);
            left[axis] -= left[axis].signum();
            way.push(cell);
        }
        way
    }

    #[inline(always)]
    fn put(&mut self, cell: usize, way: [i32; 2]) {
        self.ways[cell] = way.map(|steps| steps as i16);
        self.headings[cell] = heading(way);
    }

    /// What a move would do. Its `from` may be a wall.
    #[inline(always)]
    pub fn preview(&self, step: Move) -> Slide {
        let from = self.blank.wrapping_add_signed(self.steps[step as usize]);
        let before = self.ways[from].map(i32::from);
        let (x, y) = STEPS[step as usize];
        Slide { from, to: self.blank, before, after: [before[0] + x, before[1] + y] }
    }

    #[inline(always)]
    pub fn slide(&mut self, step: Move) {
        let slide = self.preview(step);
        self.manhattan = self.manhattan.wrapping_add_signed(slide.farther() as isize);
        self.put(slide.to, slide.after);
        self.headings[slide.from] = BLANK;
        self.blank = slide.from;
    }

    /// Gives each of two tiles the other's home. Returns what that changes in a hash of the board.
    pub fn exchange(&mut self, one: usize, other: usize) -> u32 {
        let place = |cell: usize| [cell % self.stride, cell / self.stride].map(|it| it as i32);
        let way = |from, to| [0, 1].map(|axis| place(to)[axis] - place(from)[axis]);
        let ways = [(one, way(one, self.home(other))), (other, way(other, self.home(one)))];
        let mut change = 0;
        for (cell, after) in ways {
            let before = self.ways[cell].map(i32::from);
            self.manhattan = self.manhattan + steps(after) as usize - steps(before) as usize;
            change ^= hash(cell, before) ^ hash(cell, after);
            self.put(cell, after);
        }
        change
    }

    /// The part of the score that depends on two tiles. Each that is not home is on the route.
    pub fn score_of_two(&self, cells: [usize; 2], weights: &Weights) -> i32 {
        let weight = |index: usize| i32::from(weights[index]);
        let mut score = 0;
        for cell in cells {
            let way = self.ways[cell].map(i32::from);
            score += steps(way) * weight(weights::STEP) + weight(weights::single(way));
            score += i32::from(way != [0, 0]) * weight(weights::ROUTE_CELL);
            for (side, near) in self.cells_near(cell).into_iter().enumerate() {
                // The pair that the two form counts once.
                if near != cells[0] {
                    score += weight(weights::pair(self.headings[cell], side, self.headings[near]));
                }
            }
        }
        score
    }

    /// Lists the weights of the tiles that a move changes, and how many times it adds each.
    #[inline(always)]
    pub fn changes(&mut self, slide: Slide, mut each: impl FnMut(usize, i32)) {
        each(weights::STEP, slide.farther());
        // The tile is lifted out, so that it is not its own neighbour.
        let lifted = std::mem::replace(&mut self.headings[slide.from], BLANK);
        for (cell, way, times) in [(slide.from, slide.before, -1), (slide.to, slide.after, 1)] {
            each(weights::single(way), times);
            let own = heading(way);
            for (side, &offset) in self.near.iter().enumerate() {
                let other = self.headings[cell.wrapping_add_signed(offset)];
                each(weights::pair(own, side, other), times);
            }
        }
        self.headings[slide.from] = lifted;
    }
}

/// A tile's step into the blank's cell, with its ways home.
#[derive(Clone, Copy)]
pub struct Slide {
    pub from: usize,
    pub to: usize,
    before: [i32; 2],
    after: [i32; 2],
}

impl Slide {
    /// What it adds to the Manhattan distance.
    #[inline(always)]
    pub fn farther(self) -> i32 {
        steps(self.after) - steps(self.before)
    }

    pub fn takes_tile_home(self) -> bool {
        self.after == [0, 0]
    }

    /// What it changes in a hash of the board, by exclusive or.
    #[inline(always)]
    pub fn hash(self) -> u32 {
        hash(self.from, self.before) ^ hash(self.to, self.after)
    }
}

#[inline(always)]
fn steps([x, y]: [i32; 2]) -> i32 {
    x.abs() + y.abs()
}

/// Of a tile in `cell` with this way home.
#[inline(always)]
fn hash(cell: usize, [x, y]: [i32; 2]) -> u32 {
    let odd_number = (x * 2048 + y * 2 + 1) as u32;
    mix(cell).wrapping_mul(odd_number).rotate_left(cell as u32)
}
