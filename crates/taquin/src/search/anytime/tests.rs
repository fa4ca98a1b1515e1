use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::construct;
use crate::{Board, Move, Size, heuristic::manhattan, rules::Position};

/// A random board with a random goal that it can reach.
fn deal(width: usize, height: usize, rng: &mut ChaCha8Rng) -> Position {
    let size = Size::new(width, height).unwrap();
    let mut board = || {
        let mut tiles: Vec<u16> = (0..size.cells()).map(|tile| tile as u16).collect();
        tiles.shuffle(rng);
        Board::new(size, tiles).unwrap()
    };
    let (start, goal) = std::iter::repeat_with(|| (board(), board()))
        .find(|(start, goal)| start.reaches(goal))
        .unwrap();
    Position::new(&start, &goal)
}

fn solves(start: &Position, moves: &[Move]) -> bool {
    let mut position = start.clone();
    moves.iter().for_each(|&step| position.slide(step));
    position.is_solved()
}

#[test]
fn construction_solves_every_shape_and_goal() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..4000 {
        let start = deal(rng.random_range(2..9), rng.random_range(2..9), &mut rng);
        assert!(solves(&start, &construct(&start)), "{start:?}");
    }
    for (width, height) in [(2, 256), (256, 2), (3, 256), (256, 17)] {
        let start = deal(width, height, &mut rng);
        assert!(solves(&start, &construct(&start)), "{start:?}");
    }
}

#[test]
fn construction_takes_under_four_times_the_manhattan_distance() {
    let start = deal(60, 60, &mut ChaCha8Rng::seed_from_u64(2));
    let ratio = construct(&start).len() as f64 / manhattan(&start) as f64;
    assert!(ratio < 4.0, "{ratio}");
}
