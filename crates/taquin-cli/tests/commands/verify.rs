use serde_json::json;

use crate::{pipe, run};

const BOARD: &str = "1 2 3/0 4 5/7 8 6";

fn verify(solution: &str, options: &[&str]) -> (String, i32) {
    let run = run(&[&["verify", BOARD, "--solution", solution], options].concat());
    (run.out.trim_end().to_owned(), run.code)
}

#[test]
fn a_right_solution_is_measured() {
    let shortest = (
        "correct: 3 moves (2 multi-tile), the shortest possible in single-tile moves".to_owned(),
        0,
    );
    assert_eq!(verify("rrd", &[]), shortest);
    assert_eq!(verify("L2U", &["--moves", "tile"]), shortest);
    assert_eq!(verify("4 5 6", &[]), shortest);
    let longer =
        "correct: 5 moves (4 multi-tile), 2 more than the shortest, which is 3 single-tile moves";
    assert_eq!(verify("udrrd", &[]), (longer.to_owned(), 0));
}

#[test]
fn a_wrong_solution_is_explained() {
    for (solution, fault) in [
        ("rrr", "move 3 (r) is illegal: at 1 2 3/4 5 0/7 8 6"),
        ("rr", "the moves end at 1 2 3/4 5 0/7 8 6"),
        ("L2U", "add --moves tile"),
        ("4 6", "move 2 is illegal: tile 6 is not beside the blank"),
        ("unsolvable", "the board is solvable"),
    ] {
        let (out, code) = verify(solution, &[]);
        assert!(out.starts_with("wrong: ") && out.contains(fault) && code == 1, "{out}");
    }
    assert!(verify("rrd", &["--goal", "first"]).0.ends_with("the moves work with --goal last"));
    assert_eq!(verify("R99999999999", &[]), ("invalid".to_owned(), 2));
}

#[test]
fn a_file_of_answers_is_matched_line_by_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt").display().to_string();
    std::fs::write(&path, "1 2/0 3\n1 2/3 0\n2 1/3 0\n1 0/3 2\n").unwrap();
    let judge = |answers: &str| {
        let run = pipe(&["verify", "--file", &path, "--solutions", "-", "--json"], answers);
        (json!(Vec::from_iter(run.json().iter().map(|verdict| &verdict["status"]))), run.code)
    };
    let right = json!(["correct", "correct", "correct", "correct"]);
    assert_eq!(judge("r\r\n\r\nThis puzzle is not solvable.\r\nD\r\n\r\n"), (right.clone(), 0));
    assert_eq!(judge(&run(&["solve", "--file", &path, "--json"]).out), (right.clone(), 0));
    assert_eq!(judge("r\n\nunsolvable\nd\nd\n"), (right, 2));
    assert_eq!(judge("r\n\nu\n"), (json!(["correct", "correct", "wrong", "wrong"]), 1));
}

#[test]
fn the_only_boards_answer_may_take_many_lines() {
    let code = |answer| pipe(&["verify", "1 2 3/4 0 6/7 5 8", "--solutions", "-"], answer).code;
    let grids = "Minimum number of moves = 2\n1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\n";
    let statistics = "path_to_goal: ['Down', 'Right']\ncost_of_path: 2\n";
    assert_eq!(["5\n8\n", "2\nDR\n", grids, statistics].map(code), [0; 4]);
    assert_eq!(["5\n6\n", "dr\ndr\n", "dr\nunsolvable\n"].map(code), [1, 2, 2]);
}

#[test]
fn each_answer_in_a_batch_may_follow_its_length() {
    let boards = ["verify", BOARD, "1 2/3 0", "1 2/0 3", "--solutions", "-"];
    for answers in
        ["3\nRRD\n0\n\n1\nR\n", "Case 1: 3\nrrd\nCase 2: 0\n\nCase 3: 1\nr\n", "3\n4 5 6\n0\n3\n"]
    {
        let run = pipe(&boards, answers);
        assert_eq!((run.out.matches("correct").count(), run.code), (3, 0), "{answers:?}: {run:?}");
    }
}

#[test]
fn a_solution_is_measured_against_the_goal_and_metric_given() {
    let (out, _) = verify("udrrd", &["--metric", "mtm"]);
    assert!(
        out.ends_with("(5 single-tile), 2 more than the shortest, which is 2 multi-tile moves")
    );
    assert_eq!(verify("r", &["--goal", "? ? ?/4 ? ?/? ? ?"]).1, 0);
    let alike = run(&["verify", "1 1/0 1", "--repeats", "--solution", "urd"]);
    assert!(alike.out.contains("2 more than the shortest"), "{alike:?}");
}
