//! A* and IDA* with Manhattan distance, against those of the `pathfinding` crate.
//!
//! `cargo bench -p taquin --bench pathfinding [-- FILE [GOAL]]`. The file holds one square board of
//! up to 16 cells a line; the goal is `last` or `first`. Without a file the boards come from a seed.

use std::{error::Error, time::Instant};

use pathfinding::prelude::{astar, idastar};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use taquin::{
    Board, Goal, Move,
    classic::{Algorithm, Search},
};

/// The board that `pathfinding` is given: four bits a cell, with the blank's cell and a Manhattan
/// distance that each move updates. Only the tiles are hashed, and nothing is allocated.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Packed {
    tiles: u64,
    blank: u8,
    manhattan: u8,
}

impl std::hash::Hash for Packed {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

struct Rules {
    neighbours: Vec<Vec<u8>>,
    /// By tile, then by cell.
    distances: [[u8; 16]; 16],
}

impl Rules {
    fn new(goal: &Board) -> Rules {
        let (size, mut distances) = (goal.size(), [[0; 16]; 16]);
        for (home, &tile) in goal.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
            distances[usize::from(tile)] = std::array::from_fn(|cell| {
                let (from, to) = (size.row_column(cell), size.row_column(home));
                (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u8
            });
        }
        let around = |cell| size.neighbours(cell).map(|(_, next)| next as u8).collect();
        Rules { neighbours: (0..size.cells()).map(around).collect(), distances }
    }

    fn pack(&self, board: &Board) -> Packed {
        let cells = || board.tiles().iter().map(|&tile| usize::from(tile)).enumerate();
        Packed {
            tiles: cells().map(|(cell, tile)| (tile as u64) << (4 * cell)).sum(),
            blank: board.blank() as u8,
            manhattan: cells().map(|(cell, tile)| self.distances[tile][cell]).sum(),
        }
    }

    fn successors(&self, board: Packed) -> impl Iterator<Item = (Packed, u32)> {
        self.neighbours[usize::from(board.blank)].iter().map(move |&cell| {
            let tile = board.tiles >> (4 * cell) & 15;
            let distance = |cell: u8| self.distances[tile as usize][usize::from(cell % 16)];
            let tiles = board.tiles ^ tile << (4 * cell) ^ tile << (4 * board.blank);
            let manhattan = board.manhattan + distance(board.blank) - distance(cell);
            (Packed { tiles, blank: cell, manhattan }, 1)
        })
    }

    fn length(&self, algorithm: Algorithm, board: &Board) -> usize {
        let (start, successors) = (self.pack(board), |board: &Packed| self.successors(*board));
        let estimate = |board: &Packed| u32::from(board.manhattan);
        let solved = |board: &Packed| board.manhattan == 0;
        let found = match algorithm {
            Algorithm::AStar => astar(&start, successors, estimate, solved),
            _ => idastar(&start, successors, estimate, solved),
        };
        found.expect("the board is solvable").1 as usize
    }
}

/// The ends of seeded random walks from the goal.
fn walks(size: &str, count: usize, steps: usize) -> Result<Vec<Board>, Box<dyn Error>> {
    let (goal, mut random) = (Goal::Last.board(size.parse()?)?, ChaCha8Rng::seed_from_u64(1));
    let walk = |_| {
        let mut board = goal.clone();
        for &step in Move::ALL.choose_iter(&mut random).into_iter().flatten().take(steps) {
            board.slide(step);
        }
        board
    };
    Ok((0..count).map(walk).collect())
}

fn race(boards: &[Board], goal: &Goal) -> Result<(), Box<dyn Error>> {
    let size = boards.first().ok_or("there are no boards")?.size();
    if size.cells() > 16 || boards.iter().any(|board| board.size() != size) {
        return Err("the boards must have one size, of at most 16 cells".into());
    }
    let rules = Rules::new(&goal.board(size)?);
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        let search = Search::new(algorithm).goal(goal.clone());
        let (mut ours, mut theirs, mut moves) = (0.0, 0.0, 0);
        for board in boards {
            let started = Instant::now();
            let length = search.run(board)?.solution()?.length();
            let between = Instant::now();
            assert_eq!(rules.length(algorithm, board), length, "{board}");
            theirs += between.elapsed().as_secs_f64();
            ours += (between - started).as_secs_f64();
            moves += length;
        }
        let (count, ratio) = (boards.len(), theirs / ours);
        println!(
            "{algorithm:8} {count:4} boards of {size}, mean length {:.1}: \
             taquin {ours:.3} s, pathfinding {theirs:.3} s, {ratio:.1} times as fast",
            moves as f64 / count as f64,
        );
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let Some(file) = args.next() else {
        race(&walks("3x3", 1000, 2000)?, &Goal::Last)?;
        return race(&walks("4x4", 200, 120)?, &Goal::Last);
    };
    let goal =
        if args.next().is_some_and(|goal| goal == "first") { Goal::First } else { Goal::Last };
    let text = std::fs::read_to_string(file)?;
    let lines = text.lines().filter_map(|line| line.split('#').next());
    let boards: Result<Vec<Board>, _> =
        lines.filter(|line| !line.trim().is_empty()).map(str::parse).collect();
    race(&boards.map_err(|error| error.to_string())?, &goal)
}
