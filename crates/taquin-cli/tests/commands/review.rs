//! `review`, `solve --best-moves`, `solve --pairs`, and the ways to scramble.

use serde_json::json;

use crate::{pipe, run};

const BOARD: &str = "1 2 3/0 4 5/7 8 6";

#[test]
fn a_review_names_the_mistakes_and_a_shorter_solution() {
    let review = &run(&["review", BOARD, "--solution", "udrrd", "--json"]).json()[0];
    let fields = [&review["length"], &review["mistakes"], &review["improved"]];
    assert_eq!(fields, [&json!(5), &json!([1]), &json!("rrd")]);
    let slides =
        &run(&["review", BOARD, "--solution", "rrlrd", "--json", "--metric", "mtm"]).json()[0];
    assert_eq!([&slides["length"], &slides["mistakes"]], [&json!(4), &json!([2])]);
    let wrong = run(&["review", BOARD, "--solution", "rr"]);
    assert!(wrong.out.starts_with("wrong: the moves end at") && wrong.code == 1);
}

#[test]
fn best_moves_are_listed_in_order() {
    assert_eq!(run(&["solve", "0 3/2 1", "--best-moves"]).result(), ("d r\n", 0));
    assert_eq!(
        run(&["solve", BOARD, "--best-moves", "--json"]).json()[0]["best_moves"],
        json!(["r"])
    );
}

#[test]
fn pairs_are_a_start_and_its_goal() {
    let pair = "1 2 3\n0 4 6\n7 5 8\n\n1 2 3\n4 5 6\n7 0 8\n";
    assert_eq!(pipe(&["solve", "--pairs"], &pair.repeat(2)).result(), ("rd\nrd\n", 0));
    assert_eq!(pipe(&["solve", "--pairs", "--algorithm", "bfs"], pair).result(), ("rd\n", 0));
    assert_eq!(run(&["solve", "--pairs", "1 2/3 0", "1 2/0 3"]).result(), ("l\n", 0));
}

#[test]
fn moves_give_a_board_in_either_direction() {
    let board = |options: &[&str]| run(&[&["scramble", "--size", "3x3"], options].concat());
    for options in
        [["--from", "ull"], ["--from", "6 5 4"], ["--solved-by", "rrd"], ["--solved-by", "4 5 6"]]
    {
        assert_eq!(board(&options).result(), ("1 2 3 0 4 5 7 8 6\n", 0), "{options:?}");
    }
    assert!(board(&["--solved-by", "rrl"]).err.contains("move 3 (l) takes the blank off"));
}

#[test]
fn dealt_boards_are_what_was_asked_for() {
    let solved = |options: &[&str], puzzle: &[&str]| {
        let boards =
            run(&[&["scramble", "--count", "30", "--seed", "1"], options, puzzle].concat());
        let answers = pipe(&[&["solve", "--json"], puzzle].concat(), &boards.out).json();
        assert_eq!(answers.len(), 30);
        Vec::from_iter(answers.iter().map(|answer| answer["length"].as_u64()))
    };
    let small = ["--size", "3x3"];
    assert_eq!(solved(&["--unsolvable"], &small), [None; 30]);
    assert_eq!(solved(&["--walk", "5"], &small), [Some(5); 30]);
    let far = solved(&["--distance", "30..99"], &small);
    assert_eq!((far.iter().min(), far.iter().max()), (Some(&Some(30)), Some(&Some(31))));
    let picture = ["--goal", "1 1 1/2 2 3/3 4 0", "--repeats", "--metric", "mtm"];
    assert_eq!(solved(&["--distance", "6"], &picture), [Some(6); 30]);
}
