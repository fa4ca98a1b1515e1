use taquin::{
    Goal,
    classic::{Algorithm, Builtin, Search},
};

use crate::{board, last, layers};

#[test]
fn no_heuristic_overestimates_on_any_small_board() {
    let goals = [last("3x3"), board("3 0 1 7/6 5 2 4"), board("4 2/0 1/5 3")];
    for goal in goals {
        let (layers, goal) = (layers(&goal, usize::MAX), Goal::Custom(goal));
        for (distance, layer) in layers.iter().enumerate() {
            for start in layer {
                let value = |heuristic: Builtin| heuristic.estimate(start, &goal).unwrap();
                let manhattan = value(Builtin::Manhattan);
                assert!(value(Builtin::Misplaced) <= manhattan, "{start}");
                for &stronger in &Builtin::ALL[2..] {
                    assert!(
                        (manhattan..=distance).contains(&value(stronger)),
                        "{stronger} {start}"
                    );
                }
            }
        }
    }
}

#[test]
fn values_are_those_worked_out_on_paper() {
    let values = |text| {
        let value = |heuristic: &Builtin| heuristic.estimate(&board(text), &Goal::Last).unwrap();
        Builtin::ALL[..4].iter().map(value).collect::<Vec<_>>()
    };
    assert_eq!(values("3 2 1/6 5 4/7 8 0")[..3], [4, 8, 16]);
    assert_eq!(values("2 1 3/4 5 6/8 7 0")[..3], [4, 4, 8]);
    assert_eq!(values("1 2 3/4 5 6/0 7 8"), [2, 2, 2, 2]);
    // Takahashi's greatest walking distance on 4x4 is 35 + 35.
    assert_eq!(values("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1")[3], 70);
}

#[test]
fn updating_an_estimate_equals_computing_it_afresh() {
    let square = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
    let wide = "2 1 3 4 6 5/12 8 9 10 11 7/17 14 15 16 13 0";
    for (start, goal) in [(board(square), Goal::First), (board(wide), Goal::Last)] {
        for &heuristic in Builtin::ALL.iter().filter(|h| h.estimate(&start, &goal).is_ok()) {
            let search = Search::new(Algorithm::Greedy).heuristic(heuristic).goal(goal.clone());
            let report = search.trace(500).node_limit(500).run(&start).unwrap();
            let trace = report.trace().unwrap();
            assert!(trace.nodes().len() > 100);
            for (index, node) in trace.nodes().iter().enumerate() {
                let afresh = heuristic.estimate(&trace.board(index), &goal).unwrap();
                assert_eq!(node.h, Some(afresh as u64), "{heuristic}");
            }
        }
    }
}
