//! Breadth-first search over every board of a size, at one bit a board.
//!
//! A board is the blank's cell and the order of the tiles, and each cell has a set of orders,
//! indexed by Cantor rank. A horizontal move keeps the order, so it copies a whole set at once. A
//! vertical move rotates a few neighbours in the order, which changes only their rank digits.
//!
//! Each move changes the colour of the blank's cell on a chessboard. So the cells of one colour
//! hold the newest boards and the others hold those before, and a neighbour of the newest is new
//! unless it is among those before. Nothing older need be kept.

use super::SearchError;
use crate::{
    Board, Goal, Move, Size,
    platform::threads,
    rank::{rank_small, unrank_small},
};

const MAX_CELLS: usize = 12;

/// How many boards lie at each distance from a goal, and which lie furthest.
///
/// ```
/// use taquin::{Goal, classic::Census};
///
/// let census = Census::take("3x3".parse()?, &Goal::Last, 1)?;
/// assert_eq!(census.counts().iter().sum::<u64>(), 181_440);
/// assert_eq!((census.counts().len() - 1, census.hardest().len()), (31, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    counts: Vec<u64>,
    hardest: Vec<Board>,
}

impl Census {
    /// Visits every board that can reach the goal, on up to `threads` threads. A board has at
    /// most 12 cells, which take seconds and up to 128 MiB.
    pub fn take(size: Size, goal: &Goal, threads: usize) -> Result<Census, SearchError> {
        if size.cells() > MAX_CELLS {
            return Err(SearchError::TooLarge { what: "the census", reach: "12 cells", size });
        }
        let goal = goal.board(size)?;
        let words = factorial(size.cells() - 1).div_ceil(64);
        let mut sets = vec![Orders(vec![0; words]); size.cells()];
        // Tiles are numbered by their place in the goal, whose order therefore has rank 0.
        sets[goal.blank()].insert(0);
        let arrivals: Vec<_> = (0..size.cells()).map(|cell| Arrival::all(size, cell)).collect();
        let cells_at = |distance: usize| {
            let home = goal.blank();
            (0..size.cells()).filter(move |&cell| size.distance(cell, home) % 2 == distance % 2)
        };

        let mut counts = vec![1];
        loop {
            let cells: Vec<_> = cells_at(counts.len()).collect();
            let found = threads::map(threads, &cells, |&cell| {
                let new = advance(&sets, cell, &arrivals[cell]);
                (cell, new.len(), new)
            });
            match found.iter().map(|(_, count, _)| count).sum() {
                0 => break,
                count => counts.push(count),
            }
            found.into_iter().for_each(|(cell, _, new)| sets[cell] = new);
        }

        let mut hardest = Vec::new();
        for cell in cells_at(counts.len() - 1) {
            sets[cell].for_each(|rank| hardest.push(board(&goal, cell, rank)));
        }
        hardest.sort_by(|a, b| a.tiles().cmp(b.tiles()));
        Ok(Census { counts, hardest })
    }

    /// The most bytes that [`take`](Census::take) needs for a size, where that is more than a few
    /// MiB.
    pub fn memory_needed(size: Size) -> Option<u64> {
        (size.cells() == MAX_CELLS).then_some(128 << 20)
    }

    /// The number of boards whose shortest solution has 0, 1, 2, … moves.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The boards at the greatest distance, in order of their tiles.
    pub fn hardest(&self) -> &[Board] {
        &self.hardest
    }
}

/// The orders that are new with the blank in `cell`.
fn advance(sets: &[Orders], cell: usize, arrivals: &[Arrival]) -> Orders {
    let mut new = Orders(vec![0; sets[cell].0.len()]);
    for Arrival { from, rotation } in arrivals {
        match rotation {
            None => new.0.iter_mut().zip(&sets[*from].0).for_each(|(new, word)| *new |= word),
            Some(rotation) => sets[*from].for_each(|rank| new.insert(rotation.apply(rank))),
        }
    }
    new.0.iter_mut().zip(&sets[cell].0).for_each(|(new, before)| *new &= !before);
    new
}

fn board(goal: &Board, blank: usize, rank: u32) -> Board {
    let names: Vec<u16> = goal.tiles().iter().copied().filter(|&tile| tile != 0).collect();
    let order = unrank_small(rank.into(), names.len());
    let mut tiles: Vec<u16> = order.into_iter().map(|place| names[usize::from(place)]).collect();
    tiles.insert(blank, 0);
    Board::new(goal.size(), tiles).expect("an order holds each tile once")
}

fn factorial(length: usize) -> usize {
    (1..=length).product()
}

/// A set of ranks, at one bit each.
#[derive(Clone)]
struct Orders(Vec<u64>);

impl Orders {
    fn insert(&mut self, rank: u32) {
        self.0[rank as usize / 64] |= 1 << (rank % 64);
    }

    fn len(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    fn for_each(&self, mut visit: impl FnMut(u32)) {
        for (index, mut word) in self.0.iter().copied().enumerate() {
            while word != 0 {
                visit(index as u32 * 64 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}

/// A move that brings the blank to some cell.
struct Arrival {
    from: usize,
    rotation: Option<Rotation>,
}

impl Arrival {
    fn all(size: Size, cell: usize) -> Vec<Arrival> {
        let arrival = |(side, from): (Move, usize)| {
            // The tile passes the `width - 1` others that lie between the two cells.
            let rotation = match side {
                Move::Up => Some(Rotation::new(size, from, size.width() - 1)),
                Move::Down => Some(Rotation::new(size, cell, 1)),
                Move::Left | Move::Right => None,
            };
            Arrival { from, rotation }
        };
        size.neighbours(cell).map(arrival).collect()
    }
}

/// What a rotation of `width` neighbouring tiles does to the rank.
struct Rotation {
    /// The place value of the last of their digits.
    unit: u32,
    /// What to add, for each value of those digits.
    changes: Vec<i32>,
}

impl Rotation {
    /// Rotates the tiles from place `first` onwards `left` places to the left.
    fn new(size: Size, first: usize, left: usize) -> Rotation {
        let rest = size.cells() - 1 - first;
        let unit = factorial(rest - size.width());
        let change = |rank: usize| {
            let mut order = unrank_small(rank as u64, rest);
            order[..size.width()].rotate_left(left);
            rank_small(&order) as i32 - rank as i32
        };
        let changes = (0..factorial(rest)).step_by(unit).map(change).collect();
        Rotation { unit: unit as u32, changes }
    }

    fn apply(&self, rank: u32) -> u32 {
        let digits = rank / self.unit % self.changes.len() as u32;
        rank.wrapping_add_signed(self.changes[digits as usize])
    }
}
