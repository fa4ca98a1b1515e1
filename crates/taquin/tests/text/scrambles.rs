use std::{collections::HashMap, sync::atomic::AtomicBool};

use taquin::{
    Board, Goal, Solver,
    scramble::{DistanceError, Scrambler},
};

fn goal(goal: Goal, size: &str) -> Board {
    goal.board(size.parse().unwrap()).unwrap()
}

fn solver() -> Solver {
    Solver::new().cache_dir(None).threads(1)
}

/// The distances of the boards within `depth` moves, by breadth-first search.
fn distances(goal: &Board, depth: usize) -> HashMap<Board, usize> {
    let (mut found, mut layer) = (HashMap::from([(goal.clone(), 0)]), vec![goal.clone()]);
    for distance in 1..=depth {
        for board in std::mem::take(&mut layer) {
            for step in taquin::Move::ALL {
                let mut next = board.clone();
                if next.slide(step).is_some() && !found.contains_key(&next) {
                    found.insert(next.clone(), distance);
                    layer.push(next);
                }
            }
        }
    }
    found
}

/// These values are a promise to users. They must never be updated.
#[test]
fn a_seed_deals_the_same_boards_for_ever() {
    let mut scrambler = Scrambler::new(goal(Goal::Last, "4x4"), 1);
    assert_eq!(scrambler.deal().to_string(), "6 4 7 8/13 10 5 14/12 15 1 3/2 11 9 0");
    assert_eq!(scrambler.deal().to_string(), "5 13 8 12/3 7 0 11/10 1 6 2/4 15 14 9");
    let at = |size, distance| {
        let mut scrambler = Scrambler::new(goal(Goal::Last, size), 1);
        scrambler.deal_at(distance, &solver(), &()).unwrap().to_string()
    };
    assert_eq!(
        [at("3x3", 20), at("4x4", 36), at("5x5", 30)],
        [
            "3 7 8/1 0 4/6 5 2",
            "0 12 2 4/1 5 6 8/7 13 15 3/10 14 9 11",
            "2 3 4 5 10/1 18 8 9 15/7 21 13 14 0/6 12 22 19 20/11 16 17 23 24"
        ]
    );
}

#[test]
fn scrambles_of_3x2_are_uniform() {
    let goal = goal(Goal::Snail, "3x2");
    let (mut scrambler, mut counts) = (Scrambler::new(goal.clone(), 5), HashMap::new());
    for _ in 0..359 * 200 {
        *counts.entry(scrambler.deal()).or_insert(0.0) += 1.0;
    }
    let reachable = distances(&goal, 30);
    assert_eq!(counts.len(), 359);
    assert!(counts.keys().all(|board| reachable[board] > 0));
    // With 358 degrees of freedom the mean is 358 and the deviation 27.
    let chi_squared: f64 = counts.values().map(|count: &f64| (count - 200.0).powi(2) / 200.0).sum();
    assert!((250.0..466.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn every_shape_and_goal_deals_solvable_boards() {
    for size in ["2x2", "2x7", "6x3", "16x16"] {
        for named in [Goal::Last, Goal::First, Goal::Snail] {
            let goal = goal(named, size);
            let mut scrambler = Scrambler::new(goal.clone(), 9);
            assert!((0..50).map(|_| scrambler.deal()).all(|b| b.reaches(&goal) && b != goal));
        }
    }
}

#[test]
fn distances_agree_with_breadth_first_search() {
    for (size, depth) in
        [("3x2", 21), ("6x2", 18), ("4x3", 14), ("2x9", 16), ("5x5", 8), ("6x6", 8)]
    {
        let goal = goal(Goal::First, size);
        let (truth, solver) = (distances(&goal, depth), solver());
        let mut scrambler = Scrambler::new(goal, 3);
        for distance in (0..=depth).chain([depth; 10]) {
            let board = scrambler.deal_at(distance, &solver, &()).unwrap();
            assert_eq!(truth[&board], distance, "{board}");
        }
    }
}

#[test]
fn a_far_distance_on_a_large_board_is_confirmed_by_the_solver() {
    let mut scrambler = Scrambler::new(goal(Goal::Last, "10x10"), 1);
    let board = scrambler.deal_at(60, &solver(), &()).unwrap();
    assert_eq!(solver().optimal(true).solve(&board).unwrap().length(), 60);
    assert_eq!(
        taquin::rank::rank(board.tiles()).unwrap() % 1_000_003u32,
        6786u32.into(),
        "the seed's promise"
    );
}

#[test]
fn distances_end_at_the_diameter() {
    let deal = |size, distance| {
        Scrambler::new(goal(Goal::Last, size), 0).deal_at(
            distance,
            &solver(),
            &AtomicBool::new(true),
        )
    };
    let hardest = deal("3x3", 31).unwrap().to_string();
    assert!(["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"].contains(&hardest.as_str()));
    assert!(matches!(deal("3x3", 32), Err(DistanceError::Impossible { most: 31, .. })));
    assert!(matches!(deal("4x4", 81), Err(DistanceError::Impossible { most: 80, .. })));
    assert_eq!(deal("5x5", 150), Err(DistanceError::OutOfReach));
    assert_eq!(deal("5x5", usize::MAX), Err(DistanceError::OutOfReach));
}
