//! What a beam sees of a large board: the 16x16 cells around the blank, so that nodes stay small.

use std::sync::LazyLock;

use crate::{
    Move,
    anytime::{
        beam::{ALL_MOVES, BeamProblem, mix, move_bit, moves_in},
        region::{Point, Region, STEPS, distance},
    },
};

const SIDE: i32 = 16;
const CELLS: usize = (SIDE * SIDE) as usize;
/// The most deliveries that one beam makes.
const DELIVERIES: usize = 15;
/// A score below this means that every delivery is made.
pub(super) const DONE: i32 = -1 << 29;
/// Makes a step at the typical distance worth about a third more than its square alone would.
const STEEPNESS: i32 = 2400;

/// What a tile's step between `distance` and one less is worth, along one axis, where `steepness`
/// suits the board's typical distance. Far tiles count for more, so that all near their homes
/// together: a straggler costs several moves for each step.
#[inline(always)]
fn slope(distance: i32, steepness: i32) -> i32 {
    32 * distance - 14 + distance * distance * steepness / 256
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
    blank: u8,
    /// The move that would undo the last one, as a bit.
    back: u8,
    delivered: u8,
}

pub(super) struct Window {
    subgoal: Subgoal,
    /// The board's point at the window's cell 0.
    origin: Point,
    /// By tile: its home relative to `origin`, and which delivery it is.
    homes: [[i16; 2]; CELLS],
    turns: [u8; CELLS],
    /// By cell: it is open until this many deliveries are made.
    closes: [u8; CELLS],
    /// By axis and line: the cost of bringing the blank there, which offsets the tiles' common drift.
    drift_costs: [[i32; SIDE as usize]; 2],
    deliveries: Vec<Delivery>,
    /// After each delivery, the work that the later ones need.
    later: [i32; DELIVERIES],
    scales: Scales,
    hashes: &'static [u32; 2 * CELLS],
}

/// The weights of a window's scores. They scale with the tiles' mean distance along an axis.
#[derive(Clone, Copy)]
struct Scales {
    steepness: i32,
    /// The score of one unit of the subgoal.
    subgoal: i32,
    /// How much of the tiles' common drift to offset, in sixteenths.
    drift: i32,
}

impl Scales {
    fn new(region: &Region, subgoal: Subgoal) -> Scales {
        let tiles = (region.width * region.height) as usize;
        let typical = region.manhattan.div_ceil(2 * tiles).max(2) as i32;
        let steepness = STEEPNESS / typical;
        let slope = slope(typical, steepness);
        match subgoal {
            Subgoal::StayNear(_) => Scales { steepness, subgoal: (slope / 80).max(1), drift: 20 },
            Subgoal::Deliver => Scales { steepness, subgoal: slope * 3, drift: 22 },
        }
    }
}

impl Window {
    /// The window around the blank, and its present arrangement. Each `variant` breaks ties anew.
    pub fn new(region: &Region, subgoal: Subgoal, variant: usize) -> (Window, Node) {
        let place = |blank: i32, length: i32| (blank - SIDE / 2).min(length - SIDE).max(0);
        let mut window = Window {
            subgoal,
            origin: (place(region.blank.0, region.width), place(region.blank.1, region.height)),
            homes: [[0; 2]; _],
            turns: [DELIVERIES as u8; _],
            closes: [0; _],
            drift_costs: [[0; _]; 2],
            deliveries: Vec::new(),
            later: [0; _],
            scales: Scales::new(region, subgoal),
            hashes: &HASHES,
        };
        window.read_tiles(region);
        let root = Node {
            tiles: std::array::from_fn(|cell| cell as u8),
            spots: if let Subgoal::Deliver = subgoal { window.plan(region) } else { [[0; 2]; _] },
            cost: 0,
            hash: mix(variant),
            blank: window.cell(region.blank).expect("the window is around the blank") as u8,
            back: 0,
            delivered: 0,
        };
        (window, root)
    }

    /// Reads the tiles. Where most of them want to go one way, the blank would gain by running the
    /// other way into a corner, and lose it all again on leaving. `drift_costs` cancels that.
    fn read_tiles(&mut self, region: &Region) {
        let (width, height) = (SIDE.min(region.width), SIDE.min(region.height));
        let mut pulls = [[0; SIDE as usize]; 2];
        let pull = |left: i32| left.signum() * slope(left.abs(), self.scales.steepness);
        for y in 0..height {
            let row = self.origin.1 + y;
            let open = region.open_in_row(row);
            for x in 0..width {
                let point = (self.origin.0 + x, row);
                let home = if point == region.blank { point } else { region.home(point) };
                pulls[0][x as usize] += pull(home.0 - point.0);
                pulls[1][y as usize] += pull(home.1 - point.1);
                let cell = (y * SIDE + x) as usize;
                self.homes[cell] =
                    [(home.0 - self.origin.0) as i16, (home.1 - self.origin.1) as i16];
                self.closes[cell] = if open.contains(&point.0) { u8::MAX } else { 0 };
            }
        }
        for ((drift_costs, pulls), count) in
            self.drift_costs.iter_mut().zip(pulls).zip([height, width])
        {
            for line in 1..drift_costs.len() {
                let drift = (pulls[line - 1] + pulls[line]) / (2 * count);
                drift_costs[line] = drift_costs[line - 1] - drift * self.scales.drift / 16;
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
        let [x, y] = self.homes[tile].map(i32::from);
        // How far the tile's home lies in the direction in which it slides.
        let ahead = dx * (i32::from(cell) % SIDE - x) + dy * (i32::from(cell) / SIDE - y);
        let (distance, sign) = if ahead > 0 { (ahead, -1) } else { (1 - ahead, 1) };
        let change = sign * slope(distance, self.scales.steepness);
        let place = |cell: u8| self.hashes[CELLS + usize::from(cell)];
        let moved =
            (self.hashes[tile] | 1).wrapping_mul(place(node.blank).wrapping_sub(place(cell)));
        (node.cost + change, node.hash.wrapping_add(moved))
    }

    /// The deliveries made, and the subgoal's score, after the blank goes to `cell`.
    #[inline(always)]
    fn progress(&self, node: &Node, cell: u8) -> (u8, i32) {
        let blank = self.point(cell);
        if let Subgoal::StayNear((x, y)) = self.subgoal {
            return (
                0,
                self.scales.subgoal * ((blank.0 - x).pow(2) + (blank.1 - y).pow(2)).min(1 << 12),
            );
        }
        let moved = usize::from(self.turns[usize::from(node.tiles[usize::from(cell)])]);
        for turn in usize::from(node.delivered)..self.deliveries.len() {
            let [x, y] = node.spots[turn].map(i32::from);
            let spot = if turn == moved { self.point(node.blank) } else { (x, y) };
            if spot != self.deliveries[turn].target {
                let work = self.deliveries[turn].work(spot, blank) + self.later[turn];
                return (turn as u8, self.scales.subgoal * work);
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
    fn rate(&self, node: &mut Node, mut each: impl FnMut(Move, i32, u32)) {
        for step in moves_in(ALL_MOVES & !node.back) {
            let open = |&cell: &u8| self.closes[usize::from(cell)] > node.delivered;
            if let Some(cell) = neighbour(node.blank, step).filter(open) {
                let (cost, hash) = self.after(node, step, cell);
                let drift = self.drift_costs[0][usize::from(cell % SIDE as u8)]
                    + self.drift_costs[1][usize::from(cell / SIDE as u8)];
                each(step, cost + drift + self.progress(node, cell).1, hash);
            }
        }
    }

    #[inline(always)]
    fn slide(&self, node: &mut Node, step: Move) {
        let cell = neighbour(node.blank, step).expect("the move was rated");
        (node.cost, node.hash) = self.after(node, step, cell);
        node.delivered = self.progress(node, cell).0;
        let tile = node.tiles[usize::from(cell)];
        let (x, y) = self.point(node.blank);
        node.spots[usize::from(self.turns[usize::from(tile)])] = [x as u8, y as u8];
        node.tiles[usize::from(node.blank)] = tile;
        node.blank = cell;
        node.back = move_bit(step.opposite());
    }
}
