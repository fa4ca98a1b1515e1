use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Anytime, construct};
use crate::{
    Board, Goal, Move, Observer, Progress, Size,
    heuristic::manhattan,
    proof::plain,
    rules::{Position, Symmetry},
    search::{Limits, Outcome, SearchContext},
};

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

#[test]
fn construction_solves_every_shape_and_goal() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..4000 {
        let start = deal(rng.random_range(2..9), rng.random_range(2..9), &mut rng);
        assert!(start.is_solved_by(&construct(&start)), "{start:?}");
    }
    for (width, height) in [(2, 256), (256, 2), (3, 256), (256, 17)] {
        let start = deal(width, height, &mut rng);
        assert!(start.is_solved_by(&construct(&start)), "{start:?}");
    }
}

#[test]
fn construction_takes_under_four_times_the_manhattan_distance() {
    let start = deal(60, 60, &mut ChaCha8Rng::seed_from_u64(2));
    let ratio = construct(&start).len() as f64 / manhattan(&start) as f64;
    assert!(ratio < 4.0, "{ratio}");
}

/// A random board for the usual goal, as the solver hands it to the searches.
fn deal_usual(side: usize, seed: u64) -> Position {
    let goal = Goal::First.board(Size::new(side, side).unwrap()).unwrap();
    Position::new(&crate::scramble::Scrambler::new(goal.clone(), seed).deal(), &goal)
}

fn nodes(limit: u64) -> Limits {
    Limits { threads: 1, memory: u64::MAX, time: None, nodes: Some(limit) }
}

/// Replays every solution that the search offers, not only the last.
struct Replay<'a>(&'a Position);

impl Observer for Replay<'_> {
    fn progress(&self, progress: Progress<'_>) {
        if let Progress::Improved(solution) = progress {
            assert!(self.0.is_solved_by(solution.moves()), "{:?}", self.0);
        }
    }
}

/// The best moves, and the nodes that they took.
fn shorten_with(start: &Position, limits: Limits, observer: &dyn Observer) -> (Vec<Move>, u64) {
    let context = SearchContext::new(limits, observer, Symmetry::default());
    context.offer(construct(start));
    let mut search = Anytime::new(start);
    while !context.must_stop() && search.improve(&context, true) {}
    (context.best().unwrap(), context.nodes())
}

fn shorten(start: &Position, limits: Limits) -> (Vec<Move>, u64) {
    shorten_with(start, limits, &Replay(start))
}

#[test]
fn every_shape_and_goal_is_solved_at_any_node_limit() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for _ in 0..150 {
        let start = deal(rng.random_range(2..16), rng.random_range(2..16), &mut rng);
        shorten(&start, nodes(1 << rng.random_range(0..18)));
    }
}

#[test]
fn long_and_thin_boards_get_shorter_solutions() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for (width, height) in [(2, 40), (40, 2), (3, 256), (256, 4), (11, 11), (17, 33), (2, 10)] {
        let start = deal(width, height, &mut rng);
        let length = shorten(&start, nodes(1_500_000)).0.len();
        assert!(length < construct(&start).len(), "{width}x{height}");
    }
}

#[test]
fn random_boards_come_close_to_the_manhattan_distance() {
    for (side, limit, most) in
        [(5, 1, 1.5), (6, 2, 1.5), (7, 4, 1.5), (10, 20, 1.75), (30, 20, 2.0)]
    {
        let starts = [1, 2].map(|seed| deal_usual(side, seed));
        let length = |start| shorten(start, nodes(limit * 100_000)).0.len() as f64;
        let distance = |start| manhattan(start) as f64;
        let ratio =
            starts.iter().map(length).sum::<f64>() / starts.iter().map(distance).sum::<f64>();
        assert!(ratio < most, "{side}x{side}: {ratio}");
    }
}

#[test]
fn small_boards_get_shortest_solutions() {
    for seed in 0..20 {
        let start = deal_usual(3, seed);
        let length = shorten(&start, nodes(100_000)).0.len();
        let context = SearchContext::new(nodes(u64::MAX), &(), Symmetry::default());
        assert_eq!(plain::within(&start, length - 2, u64::MAX, &context), Outcome::Refuted);
    }
}

#[test]
fn a_node_limit_is_used_and_gives_one_answer_whatever_the_threads() {
    for (side, limit) in [(5, 1_500_000), (14, 500_000)] {
        let start = deal_usual(side, 5);
        let (moves, used) = shorten(&start, nodes(limit));
        assert!((limit / 2..limit + limit / 50).contains(&used), "{used} of {limit}");
        assert_eq!(shorten(&start, Limits { threads: 3, ..nodes(limit) }), (moves, used));
    }
}

#[test]
fn without_limits_the_beam_stops_growing_at_the_memory_limit() {
    for side in [6, 12] {
        let start = deal_usual(side, 6);
        let limits = Limits { threads: 2, memory: 1 << 20, time: None, nodes: None };
        assert!(shorten(&start, limits).0.len() < construct(&start).len());
    }
}

#[test]
fn a_cancelled_pass_keeps_what_it_gained() {
    struct Impatient(AtomicUsize);
    impl Observer for Impatient {
        fn cancelled(&self) -> bool {
            self.0.fetch_add(1, Relaxed) > 500
        }
    }
    let start = deal_usual(40, 7);
    let (moves, used) = shorten_with(&start, nodes(u64::MAX), &Impatient(AtomicUsize::new(0)));
    assert!(start.is_solved_by(&moves) && moves.len() < construct(&start).len());
    assert!(used < 1_000_000, "{used}");
}

#[test]
fn a_beam_that_runs_out_of_nodes_near_the_goal_keeps_what_it_gained() {
    for seed in 0..20 {
        let start = deal_usual(10, seed);
        let length = shorten(&start, nodes(60_000)).0.len();
        assert!(length < construct(&start).len() * 4 / 5, "seed {seed}: {length}");
    }
}
