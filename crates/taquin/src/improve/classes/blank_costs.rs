//! What it costs a long slide to leave the blank in a cell, in squared steps. These costs keep it
//! moving over the whole board.

use crate::Size;

/// The most blocks along a side.
const BLOCKS: usize = 16;
/// What a visit adds to its block's cost, for each step of the tiles' usual distance from home. A
/// slide's gain is in proportion to that distance too.
const VISIT_COST: f64 = 0.8;

pub struct BlankCosts {
    size: Size,
    /// For each row, and for each column.
    lines: [Vec<i64>; 2],
    /// By row and column of blocks. Where the blank has been often, little is left to gain.
    blocks: [[i64; BLOCKS]; BLOCKS],
    /// The logarithm of a block's side.
    shift: u32,
}

impl BlankCosts {
    pub fn new(size: Size) -> BlankCosts {
        let sides = [size.height(), size.width()];
        let shift = sides[0].max(sides[1]).div_ceil(BLOCKS).next_power_of_two().ilog2();
        BlankCosts {
            size,
            lines: sides.map(|side| vec![0; side]),
            blocks: Default::default(),
            shift,
        }
    }

    pub fn at(&self, cell: usize) -> i64 {
        self.along(0, cell)(self.size.row_column(cell).0)
    }

    /// The cost in each row of a cell's column or, for `axis` 1, in each column of its row.
    pub fn along(&self, axis: usize, cell: usize) -> impl Fn(usize) -> i64 {
        let across = <[usize; 2]>::from(self.size.row_column(cell))[1 - axis];
        let blocks = match axis {
            0 => std::array::from_fn(|block| self.blocks[block][across >> self.shift]),
            _ => self.blocks[across >> self.shift],
        };
        let (lines, fixed, shift) = (&self.lines[axis], self.lines[1 - axis][across], self.shift);
        move |line| fixed + lines[line] + blocks[(line >> shift) % BLOCKS]
    }

    pub fn visit(&mut self, cell: usize, usual_distance: f64) {
        let (row, column) = self.size.row_column(cell);
        let rise = (VISIT_COST * usual_distance).round() as i64;
        self.blocks[row >> self.shift][column >> self.shift] += rise;
    }

    /// Tiles by the rim all want to go inwards, so slides outwards seem to gain what the way back
    /// then loses. The lines' costs cancel that. `homes` has the row and column for each cell's tile.
    pub fn offset_drift(&mut self, homes: &[[u8; 2]]) {
        let mut drifts = self.lines.each_ref().map(|lines| vec![0; lines.len()]);
        for (row, homes) in homes.chunks(self.size.width()).enumerate() {
            for (column, home) in homes.iter().enumerate() {
                drifts[0][row] += i32::from(home[0]) - row as i32;
                drifts[1][column] += i32::from(home[1]) - column as i32;
            }
        }
        for (costs, drifts) in self.lines.iter_mut().zip(drifts) {
            let (tiles, mut sum) = ((homes.len() / drifts.len()) as i64, 0);
            for (cost, pair) in costs[1..].iter_mut().zip(drifts.windows(2)) {
                sum -= i64::from(pair[0] + pair[1]);
                *cost = sum / tiles;
            }
        }
    }
}
