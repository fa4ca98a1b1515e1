//! A small learnt evaluator for boards of up to 10x10, which a move updates in a few look-ups.
//!
//! A board's score adds weights for each tile, for each two neighbours and for each two tiles in
//! a row to the output of one hidden layer, whose input is which tile stands in which cell.
//! The board and its transpose are scored with the same weights, and the scores are added. So a
//! node holds both, and treats every move as a vertical move in one of them.

pub mod layout;
pub mod tables;

use layout::{Coordinates, Layout, ROW_ONE, SCALAR_ONE};
use tables::{Accumulator, BLANK, Network, RUN, home, name, transposed};

use super::beam::{BeamProblem, STEP_BRANCHING, move_bit, moves_in};
use crate::{Metric, Move, Size, Slide};

/// The score of the goal.
pub const SOLVED: i32 = i32::MIN;

/// A board with its network's sums. A smaller board lies in the corner of a solved one.
#[derive(Clone, Copy)]
pub struct Node<const SIDE: usize> {
    sums: Accumulator,
    /// The tiles' names on the board, then on its transpose.
    pub views: [[[u8; SIDE]; SIDE]; 2],
    /// The scalar weights, less those of the root.
    scalar: i32,
    /// For each move that was rated, what it adds to `scalar`.
    changes: [i16; 4],
    hash: u32,
    pub manhattan: i16,
    /// How many more moves a solution may take and still be of use.
    moves_left: i16,
    blank: u8,
    /// The moves that may not follow the last one, as bits.
    back: u8,
}

/// The geometry of one move, in the view where it is vertical.
#[derive(Clone, Copy, Default)]
struct Geometry {
    /// The blank's cell afterwards, on the board itself.
    reached: u8,
    view: u8,
    column: u8,
    /// The tile's row and cell, before and after.
    rows: [u8; 2],
    cells: [u8; 2],
    /// Its neighbours before and after: left, right, and away from the blank. Walls are the blank.
    neighbours: [[u8; 3]; 2],
}

/// A network at work on boards of one size.
pub struct Estimator<'a, const SIDE: usize> {
    network: &'a Network<SIDE>,
    size: Size,
    metric: Metric,
    /// By the blank's cell: a bit for each legal move, and every move's geometry.
    exits: Vec<(u8, [Geometry; 4])>,
}

impl<'a, const SIDE: usize> Estimator<'a, SIDE> {
    const LAYOUT: Layout = Layout { side: SIDE };

    pub fn new(network: &'a Network<SIDE>, size: Size, metric: Metric) -> Self {
        let mut exits = vec![(0, [Geometry::default(); 4]); SIDE * SIDE];
        for cell in 0..size.cells() {
            let (legal, slides) = &mut exits[Self::LAYOUT.cell(spot(size, cell))];
            for (step, next) in size.neighbours(cell) {
                *legal |= move_bit(step);
                slides[step as usize] = Self::geometry(spot(size, cell), spot(size, next));
            }
        }
        Estimator { network, size, metric, exits }
    }

    fn geometry(blank: Coordinates, tile: Coordinates) -> Geometry {
        let view = blank[1] == tile[1];
        let [from, to] = [tile, blank].map(|spot| if view { transposed(spot) } else { spot });
        let cell = |spot: Coordinates| {
            Self::LAYOUT.cell(if spot[0].max(spot[1]) < SIDE { spot } else { to }) as u8
        };
        let around = |[x, y]: Coordinates, other: Coordinates| {
            [[x.wrapping_sub(1), y], [x + 1, y], [x, (2 * y).wrapping_sub(other[1])]].map(cell)
        };
        Geometry {
            reached: cell(tile),
            view: view.into(),
            column: from[0] as u8,
            rows: [from[1] as u8, to[1] as u8],
            cells: [from, to].map(cell),
            neighbours: [around(from, to), around(to, from)],
        }
    }

    /// The node for a board that gives each cell's tile by its home, and is to be solved within
    /// `moves_left` moves of single tiles.
    pub fn root(&self, homes: &[u16], blank: usize, moves_left: usize) -> Node<SIDE> {
        let solved = std::array::from_fn(|y| std::array::from_fn(|x| name(SIDE, [x, y])));
        let mut node = Node {
            sums: self.network.bias,
            views: [solved; 2],
            scalar: 0,
            changes: [0; 4],
            hash: 0,
            manhattan: 0,
            moves_left: moves_left.try_into().unwrap_or(i16::MAX),
            blank: Self::LAYOUT.cell(spot(self.size, blank)) as u8,
            back: 0,
        };
        for (cell, &tile) in homes.iter().enumerate() {
            let [x, y] = spot(self.size, cell);
            let home = spot(self.size, tile.into());
            if cell == blank {
                (node.views[0][y][x], node.views[1][x][y]) = (BLANK, BLANK);
                continue;
            }
            (node.views[0][y][x], node.views[1][x][y]) =
                (name(SIDE, home), name(SIDE, transposed(home)));
            let input = Self::LAYOUT.cell(home) * SIDE * SIDE + Self::LAYOUT.cell([x, y]);
            node.manhattan += self.network.singles[input].manhattan;
            node.sums = changed(&node.sums, &Accumulator([0; _]), &self.network.inputs[input]);
        }
        node
    }

    /// The input that a move turns off, and the one that it turns on.
    #[inline(always)]
    fn inputs(node: &Node<SIDE>, slide: &Geometry) -> [usize; 2] {
        let tile = node.views[0].as_flattened()[usize::from(slide.reached)];
        let first = Self::LAYOUT.cell(home(SIDE, tile)) * SIDE * SIDE;
        [first + usize::from(slide.reached), first + usize::from(node.blank)]
    }

    /// The weights of the pairs that the sliding tile is in before (`end` 0) or after (1) a move,
    /// leaving out those that the move cannot change.
    #[inline(always)]
    fn pairs(&self, node: &Node<SIDE>, slide: &Geometry, end: usize) -> i16 {
        let Network { headings, neighbour_weights, lines, .. } = self.network;
        let board = &node.views[usize::from(slide.view & 1)];
        let tile = board.as_flattened()[usize::from(slide.cells[0])];
        let [x, y] = home(SIDE, tile);
        let row = usize::from(slide.rows[end]);
        let other_end_is_below = usize::from(slide.rows[1 - end] > slide.rows[end]);
        let first = (row * SIDE + y) * 2 * RUN + SIDE - 1 - x;
        let runs = &lines[first..][..RUN + 256];
        let mut sum = 0i16;
        for (column, &other) in board[row].iter().enumerate() {
            let run = if column > usize::from(slide.column) { RUN } else { 0 };
            sum = sum.wrapping_add(runs[run + usize::from(other)]);
        }
        let heading =
            |cell: u8, tile: u8| usize::from(headings[usize::from(cell)][usize::from(tile)]);
        let neighbour_weights = &neighbour_weights[heading(slide.cells[end], tile)];
        for (side, cell) in [0, 1, 3 - other_end_is_below].into_iter().zip(slide.neighbours[end]) {
            let other = board.as_flattened()[usize::from(cell)];
            sum = sum.wrapping_add(neighbour_weights[side][heading(cell, other) & 63]);
        }
        sum
    }
}

fn spot(size: Size, cell: usize) -> Coordinates {
    transposed(size.row_column(cell).into())
}

impl<const SIDE: usize> BeamProblem for Estimator<'_, SIDE> {
    type Node = Node<SIDE>;

    #[inline(always)]
    fn rate(&self, node: &mut Node<SIDE>, mut each: impl FnMut(Slide, i32, u32)) {
        let open = self.exits[usize::from(node.blank)].0 & !node.back;
        for step in moves_in(open) {
            if self.metric == Metric::MultiTile {
                self.rate_line(*node, step, &mut each);
            } else if let Some((score, hash)) = self.rate_step(node, step) {
                each(step.into(), score, hash);
            }
        }
    }

    #[inline(always)]
    fn slide(&self, node: &mut Node<SIDE>, Slide { step, tiles }: Slide) {
        if self.metric == Metric::SingleTile {
            return self.step(node, step);
        }
        for _ in 0..tiles {
            self.rate_step(node, step);
            self.step(node, step);
        }
        node.back |= move_bit(step);
    }

    fn branching(&self) -> usize {
        match self.metric {
            Metric::SingleTile => STEP_BRANCHING,
            Metric::MultiTile => SIDE - 1,
        }
    }
}

impl<const SIDE: usize> Estimator<'_, SIDE> {
    /// Rates the slides of one tile, two and so on, in one direction.
    #[inline(always)]
    fn rate_line(&self, mut node: Node<SIDE>, step: Move, each: &mut impl FnMut(Slide, i32, u32)) {
        for tiles in 1.. {
            let Some((score, hash)) = self.rate_step(&mut node, step) else { return };
            each(Slide { step, tiles }, score, hash);
            let reached = self.exits[usize::from(node.blank)].1[step as usize].reached;
            if self.exits[usize::from(reached)].0 & move_bit(step) == 0 {
                return;
            }
            self.step(&mut node, step);
        }
    }

    /// The score and the hash after a legal move, unless too few moves are then left.
    #[inline(always)]
    fn rate_step(&self, node: &mut Node<SIDE>, step: Move) -> Option<(i32, u32)> {
        let Network { inputs, singles, outputs, .. } = self.network;
        let slide = &self.exits[usize::from(node.blank)].1[step as usize];
        let [off, on] = Self::inputs(node, slide);
        let (gone, come) = (singles[off], singles[on]);
        let manhattan = node.manhattan.wrapping_sub(gone.manhattan).wrapping_add(come.manhattan);
        if manhattan >= node.moves_left {
            return None;
        }
        let before = gone.weight.wrapping_add(self.pairs(node, slide, 0));
        let change = come.weight.wrapping_add(self.pairs(node, slide, 1)).wrapping_sub(before);
        node.changes[step as usize] = change;
        let weights = &outputs[usize::from(slide.reached)];
        let hidden = output(&node.sums, &inputs[off], &inputs[on], weights);
        let scalar =
            node.scalar.wrapping_add(change.into()).wrapping_mul(ROW_ONE * ROW_ONE / SCALAR_ONE);
        let score = if manhattan == 0 { SOLVED } else { hidden.wrapping_add(scalar) };
        Some((score, node.hash ^ gone.hash ^ come.hash))
    }

    /// Makes a move that was rated.
    #[inline(always)]
    fn step(&self, node: &mut Node<SIDE>, step: Move) {
        let Network { inputs, singles, .. } = self.network;
        let slide = &self.exits[usize::from(node.blank)].1[step as usize];
        let [off, on] = Self::inputs(node, slide);
        node.sums = changed(&node.sums, &inputs[off], &inputs[on]);
        node.scalar += i32::from(node.changes[step as usize]);
        node.hash ^= singles[off].hash ^ singles[on].hash;
        node.manhattan += singles[on].manhattan - singles[off].manhattan;
        let cells = [node.blank, slide.reached].map(usize::from);
        node.views[0].as_flattened_mut().swap(cells[0], cells[1]);
        let cells = cells.map(|cell| cell % SIDE * SIDE + cell / SIDE);
        node.views[1].as_flattened_mut().swap(cells[0], cells[1]);
        node.blank = slide.reached;
        node.back = move_bit(step.opposite());
        node.moves_left -= 1;
    }
}

#[inline(always)]
fn changed(sums: &Accumulator, gone: &Accumulator, come: &Accumulator) -> Accumulator {
    Accumulator(std::array::from_fn(|unit| {
        sums.0[unit].wrapping_sub(gone.0[unit]).wrapping_add(come.0[unit])
    }))
}

/// The hidden layer's output after a move.
#[inline(always)]
fn output(
    sums: &Accumulator,
    gone: &Accumulator,
    come: &Accumulator,
    weights: &Accumulator,
) -> i32 {
    let terms = changed(sums, gone, come).0.into_iter().zip(weights.0);
    terms.map(|(sum, weight)| i32::from(sum.max(0)) * i32::from(weight)).fold(0, i32::wrapping_add)
}
