//! What a beam sees of a large board: the 16x16 cells around the blank, so that nodes stay small.

use std::{array::from_fn, hint::select_unpredictable, ops::Range, sync::LazyLock};

use crate::{
    Move, Slide,
    improve::{
        beam::{BeamProblem, mix, move_bit, moves_in},
        region::{Point, STEPS},
    },
    platform::Simd,
};

pub(super) const SIDE: i32 = 16;
pub(super) const CELLS: usize = (SIDE * SIDE) as usize;
/// The tiles' drift is measured on the lines less than this far from the blank.
const DRIFT_REACH: i32 = 8;
/// The share of the drift that is offset.
const DRIFT_OFFSET: f32 = 1.17;
/// A typical tile's step is worth this many units of the blank's squared distance from its point.
const LEEWAY: i32 = 50;
const SLOPE_PER_STEP: i32 = 32;

/// What a tile's step between `distance` and one less is worth, along one axis. Far tiles count for
/// more, so that all near their homes together: a straggler costs several moves for each step.
#[inline(always)]
pub(super) fn slope(distance: i32) -> i32 {
    SLOPE_PER_STEP * distance - 14
}

static HASHES: LazyLock<[u32; 2 * CELLS]> = LazyLock::new(|| std::array::from_fn(mix));

/// A board that a window can look at.
pub(super) trait Tiles {
    fn width_and_height(&self) -> Point;

    fn blank(&self) -> Point;

    /// The columns that the blank may enter.
    fn columns(&self) -> Range<i32>;

    /// The home columns, and the home rows, of the tiles from `first` rightwards. Those beyond the
    /// board are any.
    fn homes(&self, first: Point) -> [[u8; SIDE as usize]; 2];
}

/// An arrangement of the window. Tiles are named by the cell in which the beam found them.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub tiles: [u8; CELLS],
    /// The tiles' part of the score.
    cost: i32,
    hash: u32,
    /// The same two after each move that was rated.
    costs_after: [i32; 4],
    hashes_after: [u32; 4],
    pub blank: u8,
    /// The move that would undo the last one, as a bit.
    back: u8,
}

pub(super) struct Window {
    /// The board's point at the window's cell 0.
    origin: Point,
    /// By axis and tile: its home relative to `origin`.
    homes: [[i32; CELLS]; 2],
    /// By axis and line: a bit for each move that the blank may make from there, and the cost of
    /// having it there.
    exits: [[u8; SIDE as usize]; 2],
    line_costs: [[i32; SIDE as usize]; 2],
    hashes: &'static [u32; 2 * CELLS],
    /// What a step of a typical tile is worth.
    pub typical_pull: i32,
}

impl Window {
    /// The window around the blank, and its present arrangement. Each `variant` breaks ties anew.
    pub fn new(board: &impl Tiles, variant: usize) -> (Window, Node) {
        let ((width, height), (x, y)) = (board.width_and_height(), board.blank());
        let place = |blank: i32, length: i32| (blank - SIDE / 2).min(length - SIDE).max(0);
        let origin = (place(x, width), place(y, height));
        let exits = |first: i32, end: i32, back: Move| {
            from_fn(|line| {
                let may_go_back = line as i32 > first.max(0);
                let may_go_on = line as i32 + 1 < end.min(SIDE);
                (move_bit(back) * u8::from(may_go_back))
                    | (move_bit(back.opposite()) * u8::from(may_go_on))
            })
        };
        let Range { start, end } = board.columns();
        let mut window = Window {
            origin,
            homes: [[0; _]; 2],
            exits: [
                exits(start - origin.0, end - origin.0, Move::Left),
                exits(0, height - origin.1, Move::Up),
            ],
            line_costs: [[0; _]; 2],
            hashes: &HASHES,
            typical_pull: 0,
        };
        let blank = window.cell((x, y)).expect("the window is around the blank") as u8;
        let sides = [width, height].map(|length| length.min(SIDE) as usize);
        Simd::in_use().run(
            #[inline(always)]
            || {
                let pulls = window.read_tiles(board, sides, blank.into());
                window.offset_drift(&pulls, sides, blank);
                let total: i32 = pulls.as_flattened().iter().map(|pull| pull.abs()).sum();
                window.typical_pull = total / (2 * sides[0] * sides[1]) as i32;
            },
        );
        let root = Node {
            tiles: from_fn(|cell| cell as u8),
            cost: 0,
            hash: mix(variant),
            costs_after: [0; _],
            hashes_after: [0; _],
            blank,
            back: 0,
        };
        (window, root)
    }

    /// Returns, by axis and cell, what its tile's next step home is worth, signed by its direction.
    #[inline(always)]
    fn read_tiles(
        &mut self,
        board: &impl Tiles,
        [width, height]: [usize; 2],
        blank: usize,
    ) -> [[i32; CELLS]; 2] {
        let mut pulls = [[0; CELLS]; 2];
        let origin = <[i32; 2]>::from(self.origin);
        for y in 0..height.min(SIDE as usize) {
            let rows = board.homes((origin[0], origin[1] + y as i32));
            for (axis, row) in rows.into_iter().enumerate() {
                for (x, home) in row.into_iter().enumerate() {
                    let (cell, home) = (y * SIDE as usize + x, i32::from(home) - origin[axis]);
                    let left = (home - [x, y][axis] as i32) * i32::from(x < width);
                    self.homes[axis][cell] = home;
                    pulls[axis][cell] = left.signum() * slope(left.abs());
                }
            }
        }
        pulls.iter_mut().for_each(|pulls| pulls[blank] = 0);
        pulls
    }

    /// Where most tiles want to go one way, the blank would gain by running the other way into a
    /// corner, and lose it all again on leaving. The lines' costs cancel that. The drift varies
    /// along a line, so the tiles that the blank is likely to meet count most.
    #[inline(always)]
    fn offset_drift(&mut self, [across, down]: &[[i32; CELLS]; 2], sides: [usize; 2], blank: u8) {
        let [columns, rows]: [[i32; SIDE as usize]; 2] = from_fn(|axis| {
            let weight = |line: usize| DRIFT_REACH - line.abs_diff(lines(blank)[axis]) as i32;
            from_fn(|line| if line < sides[axis] { weight(line).max(0) } else { 0 })
        });
        let mut drifts = [[0; SIDE as usize]; 2];
        for (y, row_weight) in rows.iter().enumerate() {
            for (x, column_weight) in columns.iter().enumerate() {
                drifts[0][x] += across[y * SIDE as usize + x] * row_weight;
                drifts[1][y] += down[y * SIDE as usize + x] * column_weight;
            }
        }
        for ((costs, drifts), weights) in
            self.line_costs.iter_mut().zip(drifts).zip([rows, columns])
        {
            let share = DRIFT_OFFSET / (2 * weights.iter().sum::<i32>()) as f32;
            for line in 1..costs.len() {
                let drift = (drifts[line - 1] + drifts[line]) as f32;
                costs[line] = costs[line - 1] - (drift * share) as i32;
            }
        }
    }

    /// Draws the blank towards `target`, in proportion to how strongly the tiles around it pull.
    pub fn draw_blank(&mut self, target: Point) {
        let attraction = (self.typical_pull / LEEWAY).max(1);
        let point = [target.0 - self.origin.0, target.1 - self.origin.1];
        for (costs, target) in self.line_costs.iter_mut().zip(point) {
            let target = target.clamp(-2 * SIDE, 3 * SIDE);
            for (line, cost) in (0..).zip(costs) {
                *cost += attraction * (line - target).pow(2);
            }
        }
    }

    /// About how far its tiles are from their homes.
    pub fn typical_distance(&self) -> f64 {
        f64::from(2 * self.typical_pull) / f64::from(SLOPE_PER_STEP)
    }

    pub fn cell(&self, point: Point) -> Option<usize> {
        let (x, y) = (point.0 - self.origin.0, point.1 - self.origin.1);
        ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then(|| (y * SIDE + x) as usize)
    }

    pub fn point(&self, cell: u8) -> Point {
        (self.origin.0 + i32::from(cell) % SIDE, self.origin.1 + i32::from(cell) / SIDE)
    }

    /// The cost and the hash after `step` takes the blank to `cell`.
    #[inline(always)]
    fn after(&self, node: &Node, step: Move, cell: u8) -> (i32, u32) {
        let tile = usize::from(node.tiles[usize::from(cell)]);
        let (dx, dy) = STEPS[step as usize];
        let axis = usize::from(dx == 0);
        // How far the tile's home lies in the direction in which it slides.
        let ahead = (dx + dy) * (lines(cell)[axis] as i32 - self.homes[axis][tile]);
        let (distance, sign) = select_unpredictable(ahead > 0, (ahead, -1), (1 - ahead, 1));
        let change = sign * slope(distance);
        let place = |cell: u8| self.hashes[CELLS + usize::from(cell)];
        let moved =
            (self.hashes[tile] | 1).wrapping_mul(place(node.blank).wrapping_sub(place(cell)));
        (node.cost + change, node.hash.wrapping_add(moved))
    }
}

/// A cell's column and row.
#[inline(always)]
fn lines(cell: u8) -> [usize; 2] {
    [cell % SIDE as u8, cell / SIDE as u8].map(usize::from)
}

#[inline(always)]
pub(super) fn neighbour(cell: u8, step: Move) -> u8 {
    let (dx, dy) = STEPS[step as usize];
    cell.wrapping_add((dy * SIDE + dx) as u8)
}

impl BeamProblem for Window {
    type Node = Node;

    #[inline(always)]
    fn rate(&self, node: &mut Node, mut each: impl FnMut(Slide, i32, u32)) {
        let [x, y] = lines(node.blank);
        for step in moves_in((self.exits[0][x] | self.exits[1][y]) & !node.back) {
            let cell = neighbour(node.blank, step);
            let (cost, hash) = self.after(node, step, cell);
            node.costs_after[step as usize] = cost;
            node.hashes_after[step as usize] = hash;
            let [x, y] = lines(cell);
            each(step.into(), cost + self.line_costs[0][x] + self.line_costs[1][y], hash);
        }
    }

    #[inline(always)]
    fn slide(&self, node: &mut Node, Slide { step, .. }: Slide) {
        let cell = neighbour(node.blank, step);
        node.cost = node.costs_after[step as usize];
        node.hash = node.hashes_after[step as usize];
        node.tiles[usize::from(node.blank)] = node.tiles[usize::from(cell)];
        node.blank = cell;
        node.back = move_bit(step.opposite());
    }
}
