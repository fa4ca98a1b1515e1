//! What a beam sees of a large board: the 16x16 cells around the blank, so that nodes stay small.

use std::{hint::select_unpredictable, sync::LazyLock};

use crate::{
    Move, Slide,
    improve::{
        beam::{ALL_MOVES, BeamProblem, mix, move_bit, moves_in},
        region::{Point, Region, STEPS, distance},
    },
    platform::Simd,
};

const SIDE: i32 = 16;
const CELLS: usize = (SIDE * SIDE) as usize;
/// The most deliveries that one beam makes.
const DELIVERIES: usize = 15;
/// A score below this means that every delivery is made.
pub(super) const DONE: i32 = -1 << 29;
/// The tiles' drift is measured on the lines less than this far from the blank.
const DRIFT_REACH: i32 = 8;
/// How much of the drift is offset, in sixteenths.
const DRIFT_OFFSET: i32 = 18;
/// A typical tile's step is worth this many units of the blank's squared distance from its point.
const LEEWAY: i32 = 100;
/// One unit of a delivery's work is worth this many steps of a typical tile.
const URGENCY: i32 = 5;

/// What a tile's step between `distance` and one less is worth, along one axis. Far tiles count for
/// more, so that all near their homes together: a straggler costs several moves for each step.
#[inline(always)]
fn slope(distance: i32) -> i32 {
    32 * distance - 14
}

static HASHES: LazyLock<[u32; 2 * CELLS]> = LazyLock::new(|| std::array::from_fn(mix));

/// What the blank is to do while it brings the tiles that it passes nearer to their homes.
#[derive(Clone, Copy)]
pub(super) enum Subgoal {
    /// Stay around a point.
    StayNear(Point),
    /// Deliver the last row's tiles in turn.
    Deliver,
}

/// A tile that is to be taken to a cell of the last row, or next to it, and then left there.
#[derive(Clone, Copy, Default)]
pub(super) struct Delivery {
    pub home: Point,
    pub target: Point,
}

impl Delivery {
    /// The deliveries that the last row still needs. The final two tiles are lined up in the first
    /// column, from where two moves take both home.
    pub fn remaining(region: &Region) -> impl Iterator<Item = Delivery> + use<> {
        let row = region.height - 1;
        (0..region.open.end - region.open.start).rev().map(move |column| {
            let target = if column >= 2 { (column, row) } else { (0, row - 1 + column) };
            Delivery { home: (column, row), target }
        })
    }

    /// Roughly the moves that it takes, with the tile and the blank at these points.
    #[inline(always)]
    pub fn work(self, tile: Point, blank: Point) -> i32 {
        let (dx, dy) = (self.target.0 - tile.0, self.target.1 - tile.1);
        let ahead = |left: i32, point| if left == 0 { 1024 } else { distance(blank, point) };
        let across = ahead(dx, (tile.0 + dx.signum(), tile.1));
        4 * (dx.abs() + dy.abs()) + across.min(ahead(dy, (tile.0, tile.1 + dy.signum())))
    }
}

/// An arrangement of the window. Tiles are named by the cell in which the beam found them.
#[derive(Clone, Copy)]
pub(super) struct Node {
    tiles: [u8; CELLS],
    /// Where on the board each delivery's tile is. The last entry takes the other tiles' writes.
    spots: [[u8; 2]; DELIVERIES + 1],
    /// The score, without the subgoal's part.
    cost: i32,
    hash: u32,
    /// The same two after each move that was rated.
    costs_after: [i32; 4],
    hashes_after: [u32; 4],
    blank: u8,
    /// The move that would undo the last one, as a bit.
    back: u8,
    delivered: u8,
}

pub(super) struct Window {
    subgoal: Subgoal,
    /// The board's point at the window's cell 0.
    origin: Point,
    /// By axis and tile: its home relative to `origin`.
    homes: [[i32; CELLS]; 2],
    /// By tile: which delivery it is.
    turns: [u8; CELLS],
    /// By cell: it is open until this many deliveries are made.
    closes: [u8; CELLS],
    /// By axis and line: the cost of having the blank there.
    line_costs: [[i32; SIDE as usize]; 2],
    deliveries: Vec<Delivery>,
    /// After each delivery, the work that the later ones need.
    later: [i32; DELIVERIES],
    /// The score of one unit of the deliveries' work.
    work_cost: i32,
    hashes: &'static [u32; 2 * CELLS],
}

impl Window {
    /// The window around the blank, and its present arrangement. Each `variant` breaks ties anew.
    pub fn new(region: &Region, subgoal: Subgoal, variant: usize) -> (Window, Node) {
        let place = |blank: i32, length: i32| (blank - SIDE / 2).min(length - SIDE).max(0);
        let mut window = Window {
            subgoal,
            origin: (place(region.blank.0, region.width), place(region.blank.1, region.height)),
            homes: [[0; _]; 2],
            turns: [DELIVERIES as u8; _],
            closes: [0; _],
            line_costs: [[0; _]; 2],
            deliveries: Vec::new(),
            later: [0; _],
            work_cost: 0,
            hashes: &HASHES,
        };
        Simd::in_use().run(
            #[inline(always)]
            || {
                window.read_tiles(region);
                window.offset_drift(region);
                window.weigh_subgoal(region);
            },
        );
        let root = Node {
            tiles: std::array::from_fn(|cell| cell as u8),
            spots: if let Subgoal::Deliver = subgoal { window.plan(region) } else { [[0; 2]; _] },
            cost: 0,
            hash: mix(variant),
            costs_after: [0; _],
            hashes_after: [0; _],
            blank: window.cell(region.blank).expect("the window is around the blank") as u8,
            back: 0,
            delivered: 0,
        };
        (window, root)
    }

    #[inline(always)]
    fn read_tiles(&mut self, region: &Region) {
        // The blank, and cells beyond the board, count as being at home.
        self.homes[0] = std::array::from_fn(|cell| cell as i32 % SIDE);
        self.homes[1] = std::array::from_fn(|cell| cell as i32 / SIDE);
        for y in 0..SIDE.min(region.height) {
            let row = self.origin.1 + y;
            let open = region.open_in_row(row);
            for x in 0..SIDE.min(region.width) {
                let point = (self.origin.0 + x, row);
                let home = if point == region.blank { point } else { region.home(point) };
                let cell = usize::from((y * SIDE + x) as u8);
                self.homes[0][cell] = home.0 - self.origin.0;
                self.homes[1][cell] = home.1 - self.origin.1;
                self.closes[cell] = if open.contains(&point.0) { u8::MAX } else { 0 };
            }
        }
    }

    /// By axis: what the next step home of the tile in a cell is worth, signed by its direction.
    #[inline(always)]
    fn pulls(&self, x: usize, y: usize) -> [i32; 2] {
        let pull = |left: i32| left.signum() * slope(left.abs());
        let cell = y * SIDE as usize + x;
        [pull(self.homes[0][cell] - x as i32), pull(self.homes[1][cell] - y as i32)]
    }

    /// Where most tiles want to go one way, the blank would gain by running the other way into a
    /// corner, and lose it all again on leaving. The lines' costs cancel that. The drift varies
    /// along a line, so the tiles that the blank is likely to meet count most.
    #[inline(always)]
    fn offset_drift(&mut self, region: &Region) {
        let nearness = |blank: i32, length: i32| -> [i32; SIDE as usize] {
            let weight = |line: i32| (DRIFT_REACH - (line - blank).abs()).max(0);
            std::array::from_fn(|line| if (line as i32) < length { weight(line as i32) } else { 0 })
        };
        let columns = nearness(region.blank.0 - self.origin.0, region.width);
        let rows = nearness(region.blank.1 - self.origin.1, region.height);
        let mut drifts = [[0; SIDE as usize]; 2];
        for (y, row_weight) in rows.iter().enumerate() {
            for (x, column_weight) in columns.iter().enumerate() {
                let [across, down] = self.pulls(x, y);
                drifts[0][x] += across * row_weight;
                drifts[1][y] += down * column_weight;
            }
        }
        for ((costs, drifts), weights) in
            self.line_costs.iter_mut().zip(drifts).zip([rows, columns])
        {
            let total: i32 = weights.iter().sum();
            for line in 1..costs.len() {
                let drift = (drifts[line - 1] + drifts[line]) / (2 * total);
                costs[line] = costs[line - 1] - drift * DRIFT_OFFSET / 16;
            }
        }
    }

    /// Makes the subgoal draw the blank in proportion to how strongly the tiles around it pull.
    #[inline(always)]
    fn weigh_subgoal(&mut self, region: &Region) {
        let mut total = 0;
        for y in 0..SIDE as usize {
            for x in 0..SIDE as usize {
                let [across, down] = self.pulls(x, y);
                total += across.abs() + down.abs();
            }
        }
        let typical = total / (2 * SIDE.min(region.width) * SIDE.min(region.height));
        match self.subgoal {
            Subgoal::Deliver => self.work_cost = URGENCY * typical.max(slope(1)),
            Subgoal::StayNear((x, y)) => {
                let attraction = (typical / LEEWAY).max(1);
                let point = [x - self.origin.0, y - self.origin.1];
                for (costs, target) in self.line_costs.iter_mut().zip(point) {
                    let target = target.clamp(-2 * SIDE, 3 * SIDE);
                    for (line, cost) in (0..).zip(costs) {
                        *cost += attraction * (line - target).pow(2);
                    }
                }
            }
        }
    }

    /// Takes on the next deliveries, and returns where their tiles are.
    fn plan(&mut self, region: &Region) -> [[u8; 2]; DELIVERIES + 1] {
        let mut spots = [[0; 2]; _];
        for (turn, delivery) in Delivery::remaining(region).take(DELIVERIES).enumerate() {
            let spot = region.find(delivery.home);
            let target = delivery.target;
            spots[turn] = [spot.0 as u8, spot.1 as u8];
            self.cell(spot).inspect(|&cell| self.turns[cell] = turn as u8);
            self.cell(target).inspect(|&cell| self.closes[cell] = turn as u8 + 1);
            // The blank sets out from about the target, where the delivery before left it.
            let work = if spot == target { 0 } else { delivery.work(spot, target) };
            self.later[..turn].iter_mut().for_each(|later| *later += work);
            self.deliveries.push(delivery);
        }
        spots
    }

    fn cell(&self, point: Point) -> Option<usize> {
        let (x, y) = (point.0 - self.origin.0, point.1 - self.origin.1);
        ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then(|| (y * SIDE + x) as usize)
    }

    fn point(&self, cell: u8) -> Point {
        (self.origin.0 + i32::from(cell) % SIDE, self.origin.1 + i32::from(cell) / SIDE)
    }

    /// The cost and the hash after `step` takes the blank to `cell`.
    #[inline(always)]
    fn after(&self, node: &Node, step: Move, cell: u8) -> (i32, u32) {
        let tile = usize::from(node.tiles[usize::from(cell)]);
        let (dx, dy) = STEPS[step as usize];
        let axis = usize::from(dx == 0);
        let line = [i32::from(cell) % SIDE, i32::from(cell) / SIDE][axis];
        // How far the tile's home lies in the direction in which it slides.
        let ahead = (dx + dy) * (line - self.homes[axis][tile]);
        let (distance, sign) = select_unpredictable(ahead > 0, (ahead, -1), (1 - ahead, 1));
        let change = sign * slope(distance);
        let place = |cell: u8| self.hashes[CELLS + usize::from(cell)];
        let moved =
            (self.hashes[tile] | 1).wrapping_mul(place(node.blank).wrapping_sub(place(cell)));
        (node.cost + change, node.hash.wrapping_add(moved))
    }

    /// The deliveries made, and the score of the others, after the blank goes to `cell`.
    #[inline(always)]
    fn progress(&self, node: &Node, cell: u8) -> (u8, i32) {
        if let Subgoal::StayNear(_) = self.subgoal {
            return (0, 0);
        }
        let blank = self.point(cell);
        let moved = usize::from(self.turns[usize::from(node.tiles[usize::from(cell)])]);
        for turn in usize::from(node.delivered)..self.deliveries.len() {
            let [x, y] = node.spots[turn].map(i32::from);
            let spot = if turn == moved { self.point(node.blank) } else { (x, y) };
            if spot != self.deliveries[turn].target {
                let work = self.deliveries[turn].work(spot, blank) + self.later[turn];
                return (turn as u8, self.work_cost * work);
            }
        }
        (self.deliveries.len() as u8, 2 * DONE)
    }
}

/// The cell that a move from `cell` reaches, if that is in the window.
#[inline(always)]
fn neighbour(cell: u8, step: Move) -> Option<u8> {
    let (dx, dy) = STEPS[step as usize];
    let (x, y) = (i32::from(cell) % SIDE + dx, i32::from(cell) / SIDE + dy);
    ((x | y) as u32 / (SIDE as u32) == 0).then_some((y * SIDE + x) as u8)
}

impl BeamProblem for Window {
    type Node = Node;

    #[inline(always)]
    fn rate(&self, node: &mut Node, mut each: impl FnMut(Slide, i32, u32)) {
        for step in moves_in(ALL_MOVES & !node.back) {
            let open = |&cell: &u8| self.closes[usize::from(cell)] > node.delivered;
            if let Some(cell) = neighbour(node.blank, step).filter(open) {
                let (cost, hash) = self.after(node, step, cell);
                node.costs_after[step as usize] = cost;
                node.hashes_after[step as usize] = hash;
                let lines = self.line_costs[0][usize::from(cell % SIDE as u8)]
                    + self.line_costs[1][usize::from(cell / SIDE as u8)];
                each(step.into(), cost + lines + self.progress(node, cell).1, hash);
            }
        }
    }

    #[inline(always)]
    fn slide(&self, node: &mut Node, Slide { step, .. }: Slide) {
        let cell = neighbour(node.blank, step).expect("the move was rated");
        node.cost = node.costs_after[step as usize];
        node.hash = node.hashes_after[step as usize];
        let tile = node.tiles[usize::from(cell)];
        if let Subgoal::Deliver = self.subgoal {
            node.delivered = self.progress(node, cell).0;
            let (x, y) = self.point(node.blank);
            node.spots[usize::from(self.turns[usize::from(tile)])] = [x as u8, y as u8];
        }
        node.tiles[usize::from(node.blank)] = tile;
        node.blank = cell;
        node.back = move_bit(step.opposite());
    }
}
