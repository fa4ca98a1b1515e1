use std::{sync::atomic::AtomicBool, time::Duration};

use taquin::{
    Goal,
    classic::{Algorithm, Limit, Search},
};

use crate::{board, last, sample};

/// The first of Korf's hundred, which takes 57 moves.
const HARD: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

#[test]
fn every_algorithm_obeys_every_limit() {
    let hard = board(HARD);
    for algorithm in Algorithm::named() {
        let search = || Search::new(algorithm).goal(Goal::First);
        let end = |search: Search| search.run(&hard).unwrap().solution().unwrap_err();
        assert_eq!(end(search().time_limit(Duration::ZERO)), Limit::Time);
        assert_eq!(end(search().memory(200)), Limit::Memory);
        let report = search().node_limit(50).run(&hard).unwrap();
        assert_eq!(report.solution(), Err(Limit::Nodes));
        assert!((50..100).contains(&report.generated()), "{algorithm}");
        let report = search().run_with(&hard, &AtomicBool::new(true)).unwrap();
        assert_eq!(report.solution(), Err(Limit::Cancelled));
    }
}

#[test]
fn a_time_limit_ends_a_search_that_is_under_way() {
    let search = Search::new(Algorithm::Iddfs).goal(Goal::First);
    let report = search.time_limit(Duration::from_millis(20)).run(&board(HARD)).unwrap();
    assert_eq!(report.solution(), Err(Limit::Time));
}

#[test]
fn a_search_that_is_cut_short_claims_no_more_than_is_true() {
    for (distance, start) in sample(&last("3x3"), 31) {
        for algorithm in Algorithm::named() {
            let weights: &[f64] = if algorithm.takes_weight() { &[1.001, 2.5, 100.0] } else { &[] };
            let weighted = weights.iter().map(|&weight| Search::new(algorithm).weight(weight));
            for search in weighted.chain([Search::new(algorithm)]) {
                for nodes in [0, 10, 1000] {
                    let report = search.clone().node_limit(nodes).run(&start).unwrap();
                    assert!(report.lower_bound() <= distance, "{search:?} on {start}");
                }
            }
        }
    }
}

#[test]
fn a_beam_of_one_runs_into_a_dead_end() {
    let search = Search::new(Algorithm::Beam).beam_width(1);
    let dead_ends = sample(&last("4x2"), 36)
        .into_iter()
        .filter(|(_, start)| search.run(start).unwrap().solution() == Err(Limit::BeamWidth));
    assert!(dead_ends.count() > 0);
}
