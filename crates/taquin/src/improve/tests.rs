use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Anytime, Improver, Turn, construct, crop::Crop};
use crate::{
    Board, Goal, Move, Observer, Progress, Size,
    heuristic::manhattan,
    prove::plain,
    puzzle::Position,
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

/// Cancels once it has been asked so many times.
struct Impatient {
    patience: usize,
    asked: AtomicUsize,
}

impl Impatient {
    fn after(patience: usize) -> Impatient {
        Impatient { patience, asked: AtomicUsize::new(0) }
    }
}

impl Observer for Impatient {
    fn cancelled(&self) -> bool {
        self.asked.fetch_add(1, Relaxed) > self.patience
    }
}

/// The best moves, and the nodes that they took.
fn shorten_with(start: &Position, limits: Limits, observer: &dyn Observer) -> (Vec<Move>, u64) {
    let context = SearchContext::new(limits, observer, None);
    context.offer(construct(start));
    let mut search = Anytime::new(start, crate::Metric::SingleTile);
    while !context.must_stop() && search.improve(Turn::Long, &context) {}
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
        let context = SearchContext::new(nodes(u64::MAX), &(), None);
        assert_eq!(plain::within(&start, length - 2, u64::MAX, &context), Outcome::Refuted);
    }
}

#[test]
fn a_node_limit_is_used_and_gives_one_answer_whatever_the_threads() {
    for (side, limit) in [(5, 1_500_000), (14, 500_000)] {
        let start = deal_usual(side, 5);
        let (moves, used) = shorten(&start, nodes(limit));
        assert!((limit / 2..limit + limit / 10).contains(&used), "{used} of {limit}");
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
    let start = deal_usual(40, 7);
    let (moves, used) = shorten_with(&start, nodes(u64::MAX), &Impatient::after(500));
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

fn solved(width: usize, height: usize, blank_home: usize) -> Position {
    let size = Size::new(width, height).unwrap();
    let homes = (0..size.cells()).map(|cell| cell as u16).collect();
    Position { size, homes, blank: blank_home, blank_home }
}

/// Makes random moves, none undoing the one before, among the cells whose row and column pass.
fn shuffle(
    position: &mut Position,
    count: usize,
    is_inside: impl Fn((usize, usize)) -> bool,
    rng: &mut ChaCha8Rng,
) -> Vec<Move> {
    let size = position.size;
    let mut moves: Vec<Move> = Vec::new();
    while moves.len() < count {
        let step = Move::ALL[rng.random_range(0..4)];
        let cell = size.neighbour(position.blank, step);
        if cell.is_some_and(|cell| is_inside(size.row_column(cell)))
            && moves.last() != Some(&step.opposite())
        {
            position.slide(step);
            moves.push(step);
        }
    }
    moves
}

#[test]
fn a_shuffled_board_needs_no_more_moves_than_its_shuffle() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let mut ratios = Vec::new();
    for (width, height, count) in [(20, 20, 200), (50, 50, 600), (11, 90, 300), (100, 100, 100)] {
        for home in [0, rng.random_range(0..width * height)] {
            let mut start = solved(width, height, home);
            shuffle(&mut start, count, |_| true, &mut rng);
            ratios.push(shorten(&start, nodes(1500 * count as u64)).0.len() as f64 / count as f64);
        }
    }
    assert!(ratios.iter().all(|&ratio| ratio < 1.5), "{ratios:?}");
    assert!(ratios.iter().sum::<f64>() <= ratios.len() as f64, "{ratios:?}");
}

#[test]
fn a_narrow_beam_is_not_lost_in_a_long_shuffle() {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    for _ in 0..6 {
        let mut start = solved(100, 100, 0);
        shuffle(&mut start, 10_000, |_| true, &mut rng);
        let length = shorten(&start, nodes(1_200_000)).0.len();
        assert!(length < 16_000, "{length}");
    }
}

#[test]
fn one_scrambled_corner_costs_little_more_than_the_way_there_and_back() {
    let mut start = solved(100, 100, 0);
    let way = [[Move::Down; 96], [Move::Right; 96]].concat();
    way.iter().for_each(|&step| start.slide(step));
    let is_inside = |(row, column)| row >= 96 && column >= 96;
    shuffle(&mut start, 500, is_inside, &mut ChaCha8Rng::seed_from_u64(9));
    let (row, column) = start.size.row_column(start.blank);
    (96..row).for_each(|_| start.slide(Move::Up));
    (96..column).for_each(|_| start.slide(Move::Left));
    way.iter().rev().for_each(|step| start.slide(step.opposite()));
    assert_eq!(start.blank, 0);
    assert!(construct(&start).len() < 2 * way.len() + 300);
    assert!(shorten(&start, nodes(200_000)).0.len() <= 2 * way.len() + 80);
}

#[test]
fn a_scrambled_centre_is_solved_where_it_is() {
    let mut start = solved(100, 100, 50 * 100 + 50);
    let is_inside = |(row, column)| (48..52).contains(&row) && (48..52).contains(&column);
    shuffle(&mut start, 500, is_inside, &mut ChaCha8Rng::seed_from_u64(10));
    assert!(Crop::new(&start).position.size.cells() <= 16);
    assert!(shorten(&start, nodes(100_000)).0.len() <= 80);
}

#[test]
fn scattered_disorder_is_solved_on_every_shape() {
    let mut rng = ChaCha8Rng::seed_from_u64(11);
    for _ in 0..300 {
        let (width, height) = (rng.random_range(2..20), rng.random_range(11..20));
        let cells = width * height;
        let mut start = solved(width, height, rng.random_range(0..cells));
        shuffle(&mut start, rng.random_range(0..12), |_| true, &mut rng);
        // Swaps of neighbours, far from each other and from the blank, are the hardest to mend.
        for _ in 0..rng.random_range(0..5) {
            let cell = rng.random_range(1..cells);
            if cell != start.blank && cell - 1 != start.blank {
                start.homes.swap(cell, cell - 1);
            }
        }
        if start.is_solvable() && !start.is_solved() {
            shorten(&start, nodes(1 << rng.random_range(8..15)));
        }
    }
}

#[test]
fn a_larger_node_limit_never_gives_a_longer_solution() {
    let mut shuffled = solved(30, 30, 0);
    shuffle(&mut shuffled, 300, |_| true, &mut ChaCha8Rng::seed_from_u64(12));
    for start in [shuffled, deal_usual(6, 12), deal_usual(12, 12), deal_usual(30, 12)] {
        let limits = (0..11).map(|step| (3000.0 * 1.6f64.powi(step)) as u64);
        let lengths: Vec<_> = limits.map(|limit| shorten(&start, nodes(limit)).0.len()).collect();
        assert!(lengths.is_sorted_by(|before, after| before >= after), "{lengths:?}");
        assert!(lengths[10] < lengths[0], "{lengths:?}");
    }
}

#[test]
fn solving_segments_again_shortens_any_solution() {
    let mut rng = ChaCha8Rng::seed_from_u64(13);
    for (width, height) in [(2, 2), (3, 3), (4, 4), (2, 30), (9, 9)] {
        let mut start = solved(width, height, rng.random_range(0..width * height));
        let wandering = crate::puzzle::reversed(&shuffle(&mut start, 400, |_| true, &mut rng));
        let context = SearchContext::new(nodes(300_000), &(), None);
        let moves = super::shorten(&start, wandering, &context);
        assert!(
            start.is_solved_by(&moves) && moves.len() < 340,
            "{width}x{height}: {}",
            moves.len()
        );
    }
}

#[test]
fn threads_that_sweep_strips_solve_the_board_together() {
    let start = deal(128, 130, &mut ChaCha8Rng::seed_from_u64(14));
    let limits = Limits { threads: 2, memory: u64::MAX, time: None, nodes: None };
    let (moves, _) = shorten_with(&start, limits, &Impatient::after(6000));
    assert!(start.is_solved_by(&moves) && moves.len() < construct(&start).len());
}

#[test]
fn a_beam_that_the_system_refuses_is_an_error() {
    assert!(super::beam::Tree::default().restart(1 << (usize::BITS - 4)).is_err());
}
