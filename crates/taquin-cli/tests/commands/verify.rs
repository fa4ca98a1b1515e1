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
