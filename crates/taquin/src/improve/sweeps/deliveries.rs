//! A [`Window`] in which the blank is to deliver the last row's tiles in turn.

use std::ops::Range;

use super::window::{self, CELLS, SIDE, Tiles, Window, neighbour, slope};
use crate::{
    Slide,
    improve::{
        beam::BeamProblem,
        region::{Point, Region, distance},
    },
};

/// The most deliveries that one beam makes.
const DELIVERIES: usize = 15;
/// A score below this means that every delivery is made.
pub(super) const DONE: i32 = -1 << 29;
/// One unit of a delivery's work is worth this many steps of a typical tile.
const URGENCY: i32 = 5;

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

#[derive(Clone, Copy)]
pub(super) struct Node {
    window: window::Node,
    /// Where on the board each delivery's tile is. The last entry takes the other tiles' writes.
    spots: [[u8; 2]; DELIVERIES + 1],
    delivered: u8,
}

pub(super) struct Deliveries {
    window: Window,
    list: Vec<Delivery>,
    /// By tile: which delivery it is.
    turns: [u8; CELLS],
    /// By cell: it is open until this many deliveries are made.
    closes: [u8; CELLS],
    /// After each delivery, the work that the later ones need.
    later: [i32; DELIVERIES],
    /// The score of one unit of work.
    work_cost: i32,
}

impl Deliveries {
    /// The next deliveries, and the present arrangement. Each `variant` breaks ties anew.
    pub fn new(region: &Region, variant: usize) -> (Deliveries, Node) {
        let (window, node) = Window::new(region, variant);
        let mut root = Node { window: node, spots: [[0; 2]; _], delivered: 0 };
        let mut closes =
            std::array::from_fn(
                |cell| {
                    if region.is_open(window.point(cell as u8)) { u8::MAX } else { 0 }
                },
            );
        let (mut turns, mut later) = ([DELIVERIES as u8; _], [0; DELIVERIES]);
        let list = Vec::from_iter(Delivery::remaining(region).take(DELIVERIES));
        for (turn, delivery) in list.iter().enumerate() {
            let (spot, target) = (region.find(delivery.home), delivery.target);
            root.spots[turn] = [spot.0 as u8, spot.1 as u8];
            window.cell(spot).inspect(|&cell| turns[cell] = turn as u8);
            window.cell(target).inspect(|&cell| closes[cell] = turn as u8 + 1);
            // The blank sets out from about the target, where the delivery before left it.
            let work = if spot == target { 0 } else { delivery.work(spot, target) };
            later[..turn].iter_mut().for_each(|later| *later += work);
        }
        let work_cost = URGENCY * window.typical_pull.max(slope(1));
        (Deliveries { window, list, turns, closes, later, work_cost }, root)
    }

    /// Which delivery the tile in a cell is.
    #[inline(always)]
    fn turn(&self, node: &Node, cell: u8) -> usize {
        self.turns[usize::from(node.window.tiles[usize::from(cell)])].into()
    }

    /// The deliveries made, and the score of the others, after the blank goes to `cell`.
    #[inline(always)]
    fn progress(&self, node: &Node, cell: u8) -> (u8, i32) {
        let (blank, moved) = (self.window.point(cell), self.turn(node, cell));
        for (turn, delivery) in self.list.iter().enumerate().skip(node.delivered.into()) {
            let [x, y] = node.spots[turn].map(i32::from);
            let spot = if turn == moved { self.window.point(node.window.blank) } else { (x, y) };
            if spot != delivery.target {
                let work = delivery.work(spot, blank) + self.later[turn];
                return (turn as u8, self.work_cost * work);
            }
        }
        (self.list.len() as u8, 2 * DONE)
    }
}

impl BeamProblem for Deliveries {
    type Node = Node;

    #[inline(always)]
    fn rate(&self, node: &mut Node, mut each: impl FnMut(Slide, i32, u32)) {
        let (mut rated, mut count) = ([None; 4], 0);
        self.window.rate(&mut node.window, |slide, score, hash| {
            rated[count % 4] = Some((slide, score, hash));
            count += 1;
        });
        for (slide, score, hash) in rated.into_iter().flatten() {
            let cell = neighbour(node.window.blank, slide.step);
            if self.closes[usize::from(cell)] > node.delivered {
                each(slide, score + self.progress(node, cell).1, hash);
            }
        }
    }

    #[inline(always)]
    fn slide(&self, node: &mut Node, slide: Slide) {
        let cell = neighbour(node.window.blank, slide.step);
        node.delivered = self.progress(node, cell).0;
        let (x, y) = self.window.point(node.window.blank);
        node.spots[self.turn(node, cell)] = [x as u8, y as u8];
        self.window.slide(&mut node.window, slide);
    }
}

impl Tiles for Region {
    fn width_and_height(&self) -> Point {
        (self.width, self.height)
    }

    fn blank(&self) -> Point {
        self.blank
    }

    fn columns(&self) -> Range<i32> {
        0..self.width
    }

    #[inline(always)]
    fn homes(&self, (left, y): Point) -> [[u8; SIDE as usize]; 2] {
        let mut homes = [[0; _]; 2];
        for x in 0..SIDE.min(self.width) {
            let (column, row) = self.home((left + x, y));
            [homes[0][x as usize], homes[1][x as usize]] = [column as u8, row as u8];
        }
        homes
    }
}
