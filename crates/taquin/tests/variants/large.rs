//! Boards that are too large to prove.

use std::sync::atomic::AtomicBool;

use taquin::{Goal, Metric, Size, Target};

use crate::truth::{METRICS, Puzzle, solver};

fn puzzle(width: usize, height: usize, label: impl Fn(usize) -> Option<u32>) -> Puzzle {
    let mut wanted: Vec<_> = (0..width * height).map(label).collect();
    let mut labels: Vec<_> = wanted.iter().map(|label| label.unwrap_or(u32::MAX)).collect();
    labels[width * height - 1] = 0;
    wanted[width * height - 1] = wanted[width * height - 1].map(|_| 0);
    Puzzle { size: Size::new(width, height).unwrap(), labels, wanted }
}

#[test]
fn any_size_gets_a_solution_and_a_bound_below_a_known_way() {
    let puzzles = [
        puzzle(7, 6, |cell| Some(cell as u32 + 1)),
        puzzle(12, 11, |cell| Some(cell as u32 / 12 + 1)),
        puzzle(2, 30, |cell| Some(cell as u32 % 3 + 1)),
        puzzle(9, 9, |cell| (cell < 9).then_some(cell as u32 + 1)),
        puzzle(40, 40, |cell| (cell % 7 > 0).then_some(cell as u32 % 2 + 1)),
    ];
    for puzzle in puzzles {
        let slides = 60;
        let labels = puzzle.walked(slides, 1);
        for metric in METRICS {
            let solver = puzzle.solver(metric).node_limit(10_000);
            let solution = solver.solve(&puzzle.board(&labels)).unwrap();
            puzzle.assert_replays(&labels, &solution, metric);
            assert!(solution.lower_bound() <= solution.length());
            assert!(metric != Metric::MultiTile || solution.lower_bound() <= slides);
        }
    }
}

#[test]
fn a_solution_sought_in_slides_has_far_fewer_of_them() {
    let puzzle = puzzle(16, 16, |cell| Some(cell as u32 + 1));
    let is_solvable = |labels: &Vec<u32>| puzzle.target().is_reachable_from(&puzzle.board(labels));
    let labels = (0..).map(|seed| puzzle.shuffled(seed)).find(is_solvable).unwrap();
    let [single, multi] = METRICS.map(|metric| {
        let solver = puzzle.solver(metric).node_limit(1_000_000);
        let solution = solver.solve(&puzzle.board(&labels)).unwrap();
        puzzle.assert_replays(&labels, &solution, metric);
        Metric::MultiTile.length(solution.moves())
    });
    assert!(5 * multi < 4 * single, "{multi} slides against {single}");
}

#[test]
fn a_node_limit_gives_the_same_answer_on_any_number_of_threads() {
    let puzzle = puzzle(6, 6, |cell| Some(cell as u32 / 2 + 1));
    let board = puzzle.board(&puzzle.shuffled(1));
    for metric in METRICS {
        let solve =
            |threads| puzzle.solver(metric).threads(threads).node_limit(50_000).solve(&board);
        assert_eq!(solve(1).unwrap().moves(), solve(2).unwrap().moves());
    }
}

#[test]
fn a_cancelled_search_still_has_a_solution() {
    let puzzle = puzzle(4, 4, |cell| Some(cell as u32 / 2 + 1));
    let labels = puzzle.shuffled(1);
    for metric in METRICS {
        let solver = puzzle.solver(metric);
        let solution = solver.solve_with(&puzzle.board(&labels), &AtomicBool::new(true)).unwrap();
        puzzle.assert_replays(&labels, &solution, metric);
        assert!(!solution.is_optimal());
    }
}

#[test]
fn one_tile_is_proven_on_a_large_board() {
    // The blank takes 17 moves to come beside the tile, whose 18 steps take 1 and then 3 each.
    let size = Size::new(10, 10).unwrap();
    let labels: Vec<_> = (0..100).collect();
    let wanted: Vec<_> = (0..100).map(|cell| (cell == 0).then_some(99)).collect();
    let target = Target::new(size, &labels, &wanted).unwrap();
    let board = target.number(&labels).unwrap();
    let solution = solver().goal(Goal::Labelled(target)).node_limit(100_000).solve(&board).unwrap();
    assert_eq!((solution.length(), solution.lower_bound()), (69, 69));
}

/// The board of tiles numbered in reading order, after a shuffle by moves.
fn shuffled_by_moves(side: usize, slides: usize) -> (Puzzle, Vec<u32>) {
    let exact = puzzle(side, side, |cell| Some(cell as u32 + 1));
    let goal = Goal::Last.board(exact.size).unwrap();
    let board = taquin::scramble::Scrambler::new(goal, 1).walk(slides);
    (exact, board.tiles().iter().map(|&tile| tile.into()).collect())
}

#[test]
fn an_easier_goal_or_metric_gets_no_longer_an_answer() {
    const SIDE: usize = 24;
    let (exact, labels) = shuffled_by_moves(SIDE, 250);
    let solver = exact.solver(Metric::SingleTile).node_limit(500_000);
    let ordinary = solver.solve(&exact.board(&labels)).unwrap();
    let solve = |solver: taquin::Solver| solver.solve(&exact.board(&labels)).unwrap().length();
    for goal in [Goal::Rows, Goal::Fringe] {
        assert!(solve(solver.clone().goal(goal)) <= ordinary.length());
    }
    assert!(solve(solver.metric(Metric::MultiTile)) <= Metric::MultiTile.length(ordinary.moves()));

    let partial = puzzle(SIDE, SIDE, |cell| (cell % 5 > 0).then_some(cell as u32 + 1));
    let target = Target::new(exact.size, &exact.labels, &partial.wanted).unwrap();
    let board = target.number(&labels).unwrap();
    let solver = exact.solver(Metric::SingleTile).node_limit(500_000).goal(Goal::Labelled(target));
    assert!(solver.solve(&board).unwrap().length() <= ordinary.length());
}

#[test]
fn slides_on_a_small_board_are_sought_as_such() {
    for side in [5, 6, 8] {
        let (exact, labels) = shuffled_by_moves(side, 5000);
        let [single, multi] = METRICS.map(|metric| {
            let solution =
                exact.solver(metric).node_limit(300_000).solve(&exact.board(&labels)).unwrap();
            exact.assert_replays(&labels, &solution, metric);
            Metric::MultiTile.length(solution.moves())
        });
        assert!(10 * multi < 9 * single, "{multi} slides against {single}");
    }
}

#[test]
fn a_shuffle_of_alike_tiles_is_undone_about_as_well_or_better() {
    const SIDE: u32 = 24;
    let (exact, labels) = shuffled_by_moves(SIDE as usize, 250);
    let solve = |puzzle: &Puzzle, labels: &[u32]| {
        let solver = puzzle.solver(Metric::SingleTile).node_limit(500_000);
        let solution = solver.solve(&puzzle.board(labels)).unwrap();
        puzzle.assert_replays(labels, &solution, Metric::SingleTile);
        solution.length()
    };
    let distinct = solve(&exact, &labels);
    let pairs: fn(u32) -> u32 = |cell| cell / 2;
    let stripes = |cell| cell / SIDE;
    let patches = |cell| cell / SIDE / 3 * SIDE + cell % SIDE / 3;
    // Pairs make the puzzle hardly easier, and hide which tile came from where.
    for (class, percent) in [(pairs, 105), (stripes, 90), (patches, 90)] {
        let alike = puzzle(SIDE as usize, SIDE as usize, |cell| Some(class(cell as u32) + 1));
        let label = |tile: &u32| tile.checked_sub(1).map_or(0, |home| class(home) + 1);
        let length = solve(&alike, &Vec::from_iter(labels.iter().map(label)));
        assert!(100 * length <= percent * distinct, "{length} against {distinct}");
    }
}
