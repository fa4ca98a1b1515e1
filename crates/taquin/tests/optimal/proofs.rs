use std::collections::HashMap;

use taquin::{Board, Goal, SolveError};

use crate::truth::*;

#[test]
fn every_arrangement_of_3x3_agrees_with_breadth_first_search() {
    let (size, solver) = (size("3x3"), solver());
    let distances: HashMap<_, _> =
        breadth_first(&Goal::Last.board(size).unwrap(), usize::MAX).into_iter().collect();
    assert_eq!(distances.len(), 181_440);
    for tiles in arrangements(9) {
        let (distance, board) = (distances.get(&tiles), Board::new(size, tiles).unwrap());
        match distance {
            Some(&distance) => assert_proves(&solver, &board, &Goal::Last, distance),
            None => assert_eq!(solver.solve(&board), Err(SolveError::Unsolvable)),
        }
    }
}

#[test]
fn every_shape_and_home_of_the_blank_agrees_with_breadth_first_search() {
    let solver = solver().optimal(true);
    for size in
        ["2x2", "3x2", "2x4", "3x3", "5x2", "4x3", "2x7", "4x4", "6x3", "5x5", "7x6"].map(size)
    {
        for cell in (0..size.cells()).step_by(1 + size.cells() / 10) {
            let goal = goal_with_blank_in(size, cell);
            for (tiles, distance) in breadth_first(&goal, 4000).into_iter().rev().step_by(101) {
                assert_proves(
                    &solver,
                    &Board::new(size, tiles).unwrap(),
                    &Goal::Custom(goal.clone()),
                    distance,
                );
            }
        }
    }
}

#[test]
fn published_boards_get_their_published_lengths_on_any_number_of_threads() {
    let (korf, length) = korf();
    for solver in [1, 3].map(|threads| solver().threads(threads)) {
        assert_proves(&solver, &korf, &Goal::First, length);
        assert_proves(&solver, &board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"), &Goal::Last, 52);
    }
}

#[test]
fn a_way_there_is_as_long_as_the_way_back() {
    // The way back has the blank's home elsewhere, so it is proven with other tables.
    for (there, back) in [
        ("4 5 0 1/11 14 3 8/7 6 13 12/10 15 9 2", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"),
        ("9 5 11 2/8 0 4 7/10 1 6 3", "1 2 3 4/5 6 7 8/9 10 11 0"),
        ("9 5 11 2 8 0/4 7 10 1 6 3", "1 2 3 4 5 6/7 8 9 10 11 0"),
    ] {
        let (there, mut back) = (board(there), board(back));
        if !there.reaches(&back) {
            back = Board::new(back.size(), [&[2, 1], &back.tiles()[2..]].concat()).unwrap();
        }
        let length = solver().goal(Goal::Custom(back.clone())).solve(&there).unwrap().length();
        assert_proves(&solver(), &back, &Goal::Custom(there), length);
    }
}

#[test]
fn all_shortest_solutions_are_listed_in_alphabetical_order() {
    fn paths(tiles: &[u16], width: usize, distances: &HashMap<Vec<u16>, usize>) -> Vec<String> {
        let Some(nearer) = distances[tiles].checked_sub(1) else { return vec![String::new()] };
        let steps = "dlru".chars().filter_map(|letter| Some((letter, slid(tiles, width, letter)?)));
        let steps = steps.filter(|(_, next)| distances.get(next) == Some(&nearer));
        steps
            .flat_map(|(letter, next)| {
                paths(&next, width, distances)
                    .into_iter()
                    .map(move |rest| format!("{letter}{rest}"))
            })
            .collect()
    }
    for (size, cell) in [("3x3", 8), ("4x2", 2), ("4x3", 7), ("4x4", 12), ("6x5", 9)]
        .map(|(text, cell)| (size(text), cell))
    {
        let goal = goal_with_blank_in(size, cell);
        let nearest = breadth_first(&goal, 20_000);
        let (distances, solver) =
            (nearest.iter().cloned().collect(), solver().goal(Goal::Custom(goal)));
        solver.prepare(size, 100, &());
        for (tiles, _) in nearest.iter().step_by(97) {
            let mut listed = Vec::new();
            let result =
                solver.solve_all(&Board::new(size, tiles.clone()).unwrap(), &(), |moves| {
                    listed.push(moves.iter().map(|step| step.letter()).collect::<String>());
                    true
                });
            assert!(result.unwrap().1);
            assert_eq!(listed, paths(tiles, size.width(), &distances));
        }
    }
}

#[test]
fn one_thread_gives_the_same_moves_each_time() {
    let solver = solver().goal(Goal::First).threads(1);
    solver.prepare(korf().0.size(), 100, &());
    let [first, second] = [(); 2].map(|()| solver.solve(&korf().0).unwrap());
    assert_eq!((first.moves(), first.nodes()), (second.moves(), second.nodes()));
}
