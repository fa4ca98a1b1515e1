use std::collections::HashMap;

use taquin::{Metric, SolveError};

use crate::truth::{METRICS, Puzzle, solver};

/// Goals, each with the labels of the tiles that its `?` cells take.
const SMALL: [(&str, &str); 22] = [
    ("12/30", ""),
    ("11/20", ""),
    ("12/10", ""),
    ("1?/?2", "03"),
    ("12/??", "03"),
    ("1?/??", "012"),
    ("123/450", ""),
    ("112/340", ""),
    ("12/03/45", ""),
    ("123/4??", "05"),
    ("?2?/345", "01"),
    ("123/??0", "45"),
    ("123/45?", "0"),
    ("???/???", "012345"),
    ("1?2/??1", "013"),
    ("1212/3034", ""),
    ("112/203/344", ""),
    ("1?1/?0?/2?2", "1233"),
    ("12/??/??/??/?3", "0999999"),
    ("1111/2222/2220", ""),
    ("1???/??2?/????/????", "09999999999999"),
    ("?????/?????/??1??/?????", "0999999999999999999"),
];

#[test]
fn lengths_and_solvability_match_breadth_first_search() {
    for (goal, others) in SMALL {
        let puzzle = Puzzle::new(goal, others);
        for metric in METRICS {
            let solver = puzzle.solver(metric).optimal(true);
            let distances = puzzle.distances(metric);
            for labels in (0..40).map(|seed| puzzle.shuffled(seed)) {
                let answer = solver.solve(&puzzle.board(&labels));
                let Some(&distance) = distances.get(&labels) else {
                    assert_eq!(answer, Err(SolveError::Unsolvable), "{labels:?} to {goal}");
                    continue;
                };
                let solution = answer.unwrap();
                puzzle.assert_replays(&labels, &solution, metric);
                let figures = (solution.length(), solution.lower_bound());
                assert_eq!(figures, (distance, distance), "{labels:?} to {goal} in {metric}");
            }
        }
    }
}

/// Goals too large to visit whole, whose tables merge classes, or which have none.
const LARGE: [(&str, &str); 11] = [
    ("1234/5678/9abc/def0", ""),
    ("1234/5067/89ab/cdef", ""),
    ("12345678/9abcdef0", ""),
    ("123/456/789/a0b/cde", ""),
    ("1112/3456/789a/bbc0", ""),
    ("1234/5678/9abc/d???", "0ef"),
    ("1212/3434/5656/7770", ""),
    ("11111/22222/33333/44444/55550", ""),
    ("12345/6789a/bcdef/ghijk/lmno0", ""),
    ("1122334/5566778/89999aa/aaaaaa0", ""),
    ("111111/122222/123333/123444/123455/123450", ""),
];

#[test]
fn large_goals_match_breadth_first_search_as_far_as_it_gets() {
    for (goal, others) in LARGE {
        let puzzle = Puzzle::new(goal, others);
        for metric in METRICS {
            let solver = puzzle.solver(metric).optimal(true);
            let mut boards: Vec<_> = puzzle.nearest(10_000, metric).into_iter().collect();
            boards.sort();
            for (labels, distance) in boards.into_iter().step_by(300) {
                let solution = solver.solve(&puzzle.board(&labels)).unwrap();
                puzzle.assert_replays(&labels, &solution, metric);
                let figures = (solution.length(), solution.lower_bound());
                assert_eq!(figures, (distance, distance), "{labels:?} to {goal} in {metric}");
            }
        }
    }
}

/// A board's distance is one more than its nearest neighbour's, which no overestimate survives.
#[test]
fn deep_proofs_agree_with_those_of_their_neighbours() {
    let goals = [("1234/5678/9ab0", ""), ("123456/789ab0", ""), ("1122/3344/5566/7???", "078")];
    for (goal, others) in goals {
        let puzzle = Puzzle::new(goal, others);
        let solver = puzzle.solver(Metric::MultiTile);
        let distance = |labels: &[u32]| {
            let solution = solver.solve(&puzzle.board(labels)).unwrap();
            puzzle.assert_replays(labels, &solution, Metric::MultiTile);
            assert!(solution.is_optimal());
            solution.length()
        };
        for labels in (0..3).map(|seed| puzzle.walked(80, seed)) {
            let neighbours = puzzle.neighbours(&labels, Metric::MultiTile);
            let nearest = neighbours.iter().map(|(_, next)| distance(next)).min().unwrap();
            assert_eq!(distance(&labels), nearest + 1, "{labels:?} to {goal}");
        }
    }
}

/// slidy 0.3.2 found this length.
#[test]
fn a_random_fifteen_puzzle_has_its_known_multi_tile_length() {
    let board = "5 1 3 15/9 8 7 0/2 4 13 10/14 12 6 11".parse().unwrap();
    let solution = solver().metric(Metric::MultiTile).solve(&board).unwrap();
    assert_eq!((solution.length(), solution.lower_bound()), (27, 27));
}

#[test]
fn a_search_that_is_cut_short_has_a_solution_and_a_true_bound() {
    for (goal, others) in SMALL {
        let puzzle = Puzzle::new(goal, others);
        for metric in METRICS {
            let distances = puzzle.distances(metric);
            for seed in 0..40 {
                let labels = puzzle.shuffled(seed);
                let Some(&distance) = distances.get(&labels) else { continue };
                let solver = puzzle.solver(metric).node_limit(seed * seed);
                let solution = solver.solve(&puzzle.board(&labels)).unwrap();
                puzzle.assert_replays(&labels, &solution, metric);
                assert!(solution.lower_bound() <= distance, "{labels:?} to {goal} in {metric}");
            }
        }
    }
}

fn every_shortest(
    puzzle: &Puzzle,
    labels: &[u32],
    metric: Metric,
    distances: &HashMap<Vec<u32>, usize>,
) -> Vec<String> {
    if distances[labels] == 0 {
        return vec![String::new()];
    }
    let mut all = Vec::new();
    for (letters, next) in puzzle.neighbours(labels, metric) {
        if distances[&next] < distances[labels] {
            let rests = every_shortest(puzzle, &next, metric, distances);
            all.extend(rests.iter().map(|rest| format!("{letters}{rest}")));
        }
    }
    all.sort();
    all
}

#[test]
fn every_shortest_solution_is_listed_in_order() {
    for (goal, others) in [("112/340", ""), ("1212/3034", ""), ("1???/??2?/????", "0999999999")] {
        let puzzle = Puzzle::new(goal, others);
        for metric in METRICS {
            let solver = puzzle.solver(metric);
            let distances = puzzle.distances(metric);
            for labels in (0..8).map(|seed| puzzle.shuffled(seed)) {
                let mut listed = Vec::<String>::new();
                let each = |moves: &[taquin::Move]| {
                    listed.push(moves.iter().map(|step| step.letter()).collect());
                    true
                };
                let (_, complete) = solver.solve_all(&puzzle.board(&labels), &(), each).unwrap();
                assert!(complete);
                assert_eq!(listed, every_shortest(&puzzle, &labels, metric, &distances));
            }
        }
    }
}
