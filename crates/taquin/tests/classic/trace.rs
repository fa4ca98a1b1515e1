use taquin::classic::{Algorithm, Search, TraceNode};

use crate::{board, last};

const START: &str = "4 1 3/7 2 6/0 5 8";

#[test]
fn a_trace_is_the_search_that_runs_without_it() {
    for &algorithm in Algorithm::ALL {
        let plain = Search::new(algorithm).run(&board(START)).unwrap();
        let traced = Search::new(algorithm).trace(10_000).run(&board(START)).unwrap();
        let (solution, trace) = (plain.solution().unwrap(), traced.trace().unwrap());
        assert!(plain.trace().is_none() && !trace.is_cut());
        assert_eq!(traced.solution().unwrap().moves(), solution.moves());

        let children = trace.nodes().iter().filter(|node| node.parent.is_some());
        assert_eq!(children.count() as u64, plain.generated(), "{algorithm}");
        let mut order: Vec<u64> = trace.nodes().iter().filter_map(|n| n.expanded_at).collect();
        order.sort_unstable();
        assert_eq!(order, (1..=plain.expanded()).collect::<Vec<_>>(), "{algorithm}");

        // The two halves of a bidirectional search both hold the board where they meet.
        let path: Vec<_> = (0..trace.nodes().len()).filter(|&i| trace.nodes()[i].on_path).collect();
        let twice = usize::from(algorithm == Algorithm::Bidirectional);
        assert_eq!(path.len(), solution.length() + 1 + twice, "{algorithm}");
        assert!(path.iter().any(|&index| trace.board(index) == last("3x3")));
    }
}

#[test]
fn a_cut_trace_is_the_beginning_of_the_whole() {
    let birth = |node: &TraceNode| (node.parent, node.g, node.h, node.generated_at);
    for &algorithm in Algorithm::ALL {
        let [cut, whole] = [7, 10_000]
            .map(|nodes| Search::new(algorithm).trace(nodes).run(&board(START)).unwrap());
        assert_eq!(cut.generated(), whole.generated());
        let [cut, whole] = [cut.trace().unwrap(), whole.trace().unwrap()];
        assert!(cut.is_cut() && cut.nodes().len() == 7);
        for (early, late) in cut.nodes().iter().zip(whole.nodes()) {
            assert_eq!((birth(early), early.on_path), (birth(late), late.on_path), "{algorithm}");
        }
    }
}
