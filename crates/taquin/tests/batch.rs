//! Many boards at once.

use std::{
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
};

use taquin::{Board, Goal, SolveError, Solver, scramble::Scrambler};

fn solver(threads: usize) -> Solver {
    let solver = Solver::new().threads(threads).node_limit(20_000);
    #[cfg(feature = "cache")]
    let solver = solver.cache_dir(None);
    solver
}

fn deal(size: &str, count: usize) -> Vec<Board> {
    let mut scrambler = Scrambler::new(Goal::Last.board(size.parse().unwrap()).unwrap(), 1);
    (0..count).map(|_| scrambler.deal()).collect()
}

#[test]
fn each_result_belongs_to_its_own_board() {
    let unsolvable = vec!["2 1/3 0".parse().unwrap()];
    let boards = [deal("3x3", 900), unsolvable, deal("5x5", 2), deal("3x2", 600)].concat();
    for threads in [1, 3] {
        let results = solver(threads).solve_batch(&boards, &());
        assert_eq!(results.len(), boards.len());
        for (index, (board, result)) in boards.iter().zip(results).enumerate() {
            if index == 900 {
                assert_eq!(result, Err(SolveError::Unsolvable));
                continue;
            }
            let mut end = board.clone();
            end.play(result.unwrap().moves()).unwrap();
            assert_eq!(end, Goal::Last.board(board.size()).unwrap());
        }
    }
}

#[test]
fn small_boards_share_the_threads_and_a_large_one_gets_them_all() {
    let boards = [deal("3x3", 1024), deal("6x6", 2)].concat();
    let caller = thread::current().id();
    let mut shares = Vec::new();
    let delivered = solver(4).run_batch(
        &boards,
        |board| Some(board.size()),
        &(),
        |solver, _, _| solver.thread_count(),
        |_, group| {
            shares.extend(group);
            if thread::current().id() == caller { Ok(()) } else { Err("on another thread") }
        },
    );
    assert_eq!(delivered, Ok(()));
    let threads = solver(4).thread_count();
    assert_eq!(shares, [vec![1; 1024], vec![threads; 2]].concat());
}

#[test]
fn a_failed_delivery_or_the_observer_ends_a_batch() {
    let boards = deal("3x3", 20_000);
    for threads in [1, 3] {
        let deliveries = AtomicUsize::new(0);
        let failed = solver(threads).run_batch(
            &boards,
            |board| Some(board.size()),
            &(),
            Solver::solve_with,
            |_, _| Err(deliveries.fetch_add(1, Relaxed)),
        );
        assert_eq!((failed, deliveries.into_inner()), (Err(0), 1));
        assert!(solver(threads).solve_batch(&boards, &AtomicBool::new(true)).is_empty());
    }
}
