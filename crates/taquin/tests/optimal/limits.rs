use std::{
    sync::{Mutex, atomic::AtomicBool},
    time::Duration,
};

use taquin::{Goal, Observer, Progress};

use crate::truth::*;

#[test]
fn a_search_cut_short_still_gives_a_solution_and_an_honest_bound() {
    let ((board, shortest), solver) = (korf(), solver().goal(Goal::First));
    let cut_short = [
        solver.clone().node_limit(0).solve(&board),
        solver.clone().node_limit(500).solve(&board),
        solver.clone().time_limit(Duration::ZERO).solve(&board),
        solver.solve_with(&board, &AtomicBool::new(true)),
    ];
    for solution in cut_short.map(Result::unwrap) {
        assert_replays(&board, &Goal::First, &solution);
        assert!(!solution.is_optimal() && (41..=shortest).contains(&solution.lower_bound()));
    }
}

#[test]
fn the_observer_sees_each_improvement_as_moves_on_its_own_board() {
    struct Watcher(Mutex<Vec<taquin::Solution>>);
    impl Observer for Watcher {
        fn progress(&self, progress: Progress<'_>) {
            if let Progress::Improved(solution) = progress {
                self.0.lock().unwrap().push(solution.clone());
            }
        }
    }
    let board = board("27 4 19 22 1 13 8/0 25 11 6 17 2 20/15 9 23 3 26 12 7/21 14 5 18 10 24 16");
    let goal = Goal::reachable_from(&board).pop().unwrap_or(Goal::Custom(board.clone()));
    let watcher = Watcher(Mutex::default());
    let best =
        solver().goal(goal.clone()).node_limit(300_000).solve_with(&board, &watcher).unwrap();
    let seen = watcher.0.into_inner().unwrap();
    seen.iter().for_each(|solution| assert_replays(&board, &goal, solution));
    assert!(seen.len() > 1 && seen.is_sorted_by(|a, b| a.length() > b.length()));
    assert_eq!(seen[seen.len() - 1].moves(), best.moves());
}

#[test]
fn no_more_threads_are_used_than_there_are_cores() {
    let cores = std::thread::available_parallelism().unwrap().get();
    assert!(solver().threads(cores + 1000).thread_count() <= cores);
}

#[test]
fn with_no_memory_for_tables_it_still_proves() {
    let solver = taquin::Solver::new().cache_dir(None).memory(0);
    assert_proves(&solver, &board("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"), &Goal::First, 45);
}
