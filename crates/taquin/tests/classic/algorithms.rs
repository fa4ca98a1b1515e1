use taquin::{
    Board, Goal, Move,
    classic::{Algorithm, Builtin, Heuristic, Limit, MoveOrder, Search, SearchError},
};

use crate::{assert_honest, board, last, layers, sample};

/// Goals of both shapes and all three representations, with boards at known distances.
fn cases() -> impl Iterator<Item = (Board, Vec<(usize, Board)>)> {
    let goals = [
        (last("2x2"), 6),
        (last("3x3"), 31),
        (board("5 2 7/8 0 1/3 6 4"), 30),
        (board("3 0 1 7/6 5 2 4"), 36),
        (board("4 2/1 7/0 3/9 8/6 5"), 18),
        (Goal::Snail.board("4x4".parse().unwrap()).unwrap(), 12),
        (Goal::First.board("6x3".parse().unwrap()).unwrap(), 11),
    ];
    goals.into_iter().map(|(goal, depth)| (goal.clone(), sample(&goal, depth)))
}

#[test]
fn every_algorithm_is_as_good_as_it_promises() {
    for (goal, boards) in cases() {
        let search = |algorithm| Search::new(algorithm).goal(Goal::Custom(goal.clone()));
        let applies = |h: &&Builtin| h.estimate(&goal, &Goal::Custom(goal.clone())).is_ok();
        for (distance, start) in boards {
            let solve = |search: Search| {
                let solution = search.run(&start).unwrap().solution().unwrap().clone();
                assert_honest(&solution, &start, &goal, distance);
                solution
            };
            let mut optimal = vec![search(Algorithm::Bfs), search(Algorithm::Bidirectional)];
            optimal.extend((distance <= 22).then(|| search(Algorithm::Ucs)));
            optimal.extend((distance <= 22).then(|| search(Algorithm::Iddfs)));
            for &heuristic in Builtin::ALL.iter().filter(applies) {
                let informed = |algorithm| search(algorithm).heuristic(heuristic);
                solve(informed(Algorithm::Greedy));
                solve(informed(Algorithm::Beam));
                for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
                    if heuristic != Builtin::Misplaced || distance <= 24 {
                        optimal.push(informed(algorithm));
                        let weighted = solve(informed(algorithm).weight(1.7));
                        assert!(weighted.length() * 10 <= weighted.lower_bound() * 17);
                    }
                }
            }
            for search in optimal {
                let solution = solve(search.clone());
                assert!(solution.is_optimal(), "{search:?} on {start}");
            }
        }
    }
}

/// Manhattan distance on about half of all boards and 0 on the rest: admissible, not consistent.
struct Patchy;

impl Heuristic for Patchy {
    fn estimate(&self, board: &Board, goal: &Board) -> usize {
        let manhattan = Builtin::Manhattan.estimate(board, &Goal::Custom(goal.clone())).unwrap();
        manhattan * usize::from((board.tiles()[0] + board.tiles()[4]).is_multiple_of(2))
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

#[test]
fn an_inconsistent_heuristic_still_gives_shortest_solutions() {
    for (goal, depth) in [(last("3x3"), 24), (last("5x2"), 24)] {
        for (distance, start) in sample(&goal, depth) {
            for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
                let report = Search::new(algorithm).custom_heuristic(Patchy).run(&start).unwrap();
                assert_honest(report.solution().unwrap(), &start, &goal, distance);
                assert!(report.solution().unwrap().is_optimal());
            }
        }
    }
}

/// Manhattan distance times a factor, which promises nothing.
struct Inflated(usize);

impl Heuristic for Inflated {
    fn estimate(&self, board: &Board, _: &Board) -> usize {
        Builtin::Manhattan.estimate(board, &Goal::Last).unwrap().saturating_mul(self.0)
    }
}

#[test]
fn a_heuristic_that_promises_nothing_proves_nothing() {
    let goal = last("3x3");
    for (distance, start) in sample(&goal, 31) {
        for (&algorithm, factor) in Algorithm::ALL.iter().flat_map(|a| [(a, 3), (a, usize::MAX)]) {
            let search = Search::new(algorithm).custom_heuristic(Inflated(factor));
            let Ok(report) = search.node_limit(5_000).run(&start) else { continue };
            assert_eq!(report.lower_bound(), distance % 2);
            if let Ok(solution) = report.solution() {
                assert_honest(solution, &start, &goal, distance);
            }
        }
    }
}

#[test]
fn paths_have_no_limit_on_length() {
    struct Flat;
    impl Heuristic for Flat {
        fn estimate(&self, _: &Board, _: &Board) -> usize {
            0
        }
    }
    // With nothing to go by, greedy search is depth-first.
    let start = board("8 6 7/2 5 4/3 0 1");
    let report = Search::new(Algorithm::Greedy).custom_heuristic(Flat).run(&start).unwrap();
    assert!(report.solution().unwrap().length() > 1000);
    assert_honest(report.solution().unwrap(), &start, &last("3x3"), 31);

    let goal = last("256x256");
    let mut start = goal.clone();
    start.play(&[[Move::Up, Move::Left]; 255].concat()).unwrap();
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Greedy] {
        let report = Search::new(algorithm).run(&start).unwrap();
        assert_honest(report.solution().unwrap(), &start, &goal, 510);
        assert!(report.solution().unwrap().is_optimal());
    }
}

#[test]
fn breadth_first_search_expands_each_depth_in_full() {
    let start = board("8 6 7/2 5 4/3 0 1");
    let report = Search::new(Algorithm::Bfs).run(&start).unwrap();
    let expanded: Vec<usize> = report.levels().iter().map(|at| at.expanded as usize).collect();
    assert_eq!(expanded[..30], layers(&start, 29).iter().map(Vec::len).collect::<Vec<_>>());
    assert_eq!(report.levels().iter().map(|at| at.generated).sum::<u64>(), report.generated());
}

#[test]
fn counts_are_those_worked_out_on_paper() {
    // The root has the children r and u; r has r, the goal, and u.
    let report = Search::new(Algorithm::AStar).run(&board("1 2 3/4 5 6/0 7 8")).unwrap();
    assert_eq!((report.expanded(), report.generated(), report.peak_stored()), (2, 4, 5));
    let b = report.branching_factor().unwrap();
    assert!((b + b * b - 4.0).abs() < 1e-9);
}

#[test]
fn idastar_generates_the_nodes_that_korf_published() {
    let search = Search::new(Algorithm::IdaStar).goal(Goal::First).order("ulrd".parse().unwrap());
    // Boards 12, 9 and 5 of Korf (1985). His counts include the root.
    for (start, nodes) in [
        ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 546_344),
        ("3 14 9 11 5 4 8 2 13 12 6 7 10 1 15 0", 1_650_696),
        ("4 7 14 13 10 3 9 12 11 5 6 15 1 2 8 0", 11_020_325),
    ] {
        assert_eq!(search.run(&board(start)).unwrap().generated() + 1, nodes);
    }
}

#[test]
fn every_algorithm_tries_moves_in_the_order_given() {
    let wide = "1 2 3 4 5 6/7 8 0 9 10 11/13 14 15 16 17 12";
    for (start, order) in [("1 2 3/7 0 6/5 4 8", "ulrd"), (wide, "ldur")] {
        for algorithm in Algorithm::named() {
            let search = Search::new(algorithm).order(order.parse().unwrap()).node_limit(100_000);
            let search = if algorithm == Algorithm::Dfs { search.depth_limit(2) } else { search };
            let report = search.trace(1000).run(&board(start)).unwrap();
            let parents = report.trace().unwrap().nodes().iter().filter_map(|node| node.parent);
            let tried: String =
                parents.filter(|&(parent, _)| parent == 0).map(|(_, step)| step.letter()).collect();
            // IDA* may find the goal before it has tried them all.
            assert!(!tried.is_empty() && order.starts_with(&tried), "{algorithm}: {tried}");
        }
    }
}

#[test]
fn depth_first_search_succeeds_exactly_when_its_limit_allows() {
    let goal = last("3x3");
    for (distance, start) in sample(&goal, 16) {
        for limit in 1..=18 {
            let report = Search::new(Algorithm::Dfs).depth_limit(limit as u32).run(&start).unwrap();
            assert!(report.peak_stored() <= limit + 1);
            if limit < distance {
                assert_eq!(report.solution(), Err(Limit::Depth));
                assert!((limit + 1..=distance).contains(&report.lower_bound()));
            } else {
                assert_honest(report.solution().unwrap(), &start, &goal, distance);
                assert!(report.solution().unwrap().length() <= limit);
            }
        }
    }
}

#[test]
fn uniform_cost_search_expands_every_board_nearer_than_the_goal() {
    let start = board("1 3 6/5 0 7/4 8 2");
    let report = Search::new(Algorithm::Ucs).run(&start).unwrap();
    let expanded: Vec<usize> = report.levels().iter().map(|at| at.expanded as usize).collect();
    assert_eq!(expanded[..12], layers(&start, 11).iter().map(Vec::len).collect::<Vec<_>>());
}

#[test]
fn names_and_orders_are_read_as_people_write_them() {
    assert_eq!("Hamming".parse(), Ok(Builtin::Misplaced));
    assert_eq!("uniform-cost".parse(), Ok(Algorithm::Ucs));
    assert_eq!("U, L, R, D".parse::<MoveOrder>().unwrap().to_string(), "ulrd");
    for text in ["", "ulr", "ulrr", "ulrdu", "ulrx"] {
        assert_eq!(text.parse::<MoveOrder>(), Err(SearchError::Order(text.to_owned())));
    }
}

#[test]
fn settings_that_do_not_apply_are_refused() {
    let refusal = |search: Search, start: &Board| search.run(start).unwrap_err().to_string();
    let (astar, start) = (|| Search::new(Algorithm::AStar), last("3x3"));
    let blind = Search::new(Algorithm::Bfs).heuristic(Builtin::Manhattan);
    assert_eq!(refusal(blind, &start), "bfs takes no heuristic");
    assert_eq!(refusal(Search::new(Algorithm::Beam).weight(2.0), &start), "beam takes no weight");
    assert_eq!(refusal(astar().beam_width(2), &start), "astar takes no beam width");
    assert_eq!(refusal(astar().depth_limit(2), &start), "astar takes no depth limit");
    for weight in [0.5, 101.0, f64::NAN] {
        assert!(matches!(astar().weight(weight).run(&start), Err(SearchError::Weight(_))));
    }
    for (heuristic, size) in [(Builtin::WalkingDistance, "8x2"), (Builtin::Pattern, "6x5")] {
        assert!(refusal(astar().heuristic(heuristic), &last(size)).ends_with(size));
    }
    assert_eq!(astar().run(&board("2 1/3 0")).unwrap_err(), SearchError::Unsolvable);
}
