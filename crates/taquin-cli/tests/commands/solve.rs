use serde_json::json;

use crate::{pipe, run, solves};

#[test]
fn each_form_gets_its_known_length() {
    for (text, options, length) in [
        ("2  3  4  1  5  x  7  6  8", &[][..], 19),
        ("23415X768", &[], 19),
        ("283104765", &["--goal", "snail"], 4),
        ("1 2/3 0/5 4", &[], 1),
        ("1 3 0\n4 2 5\n7 8 6", &[], 4),
        ("1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12", &[], 3),
        ("[[4,1,2],[5,0,3]]", &[], 5),
        ("1,2,5,3,4,0,6,7,8", &["--goal", "first"], 3),
        ("3x2:4,1,2,5,0,3", &[], 5),
        ("4 1 2 5 0 3", &["--size", "3x2"], 5),
        ("0 1 8/3 4 2/6 7 5", &["--blank", "8"], 2),
        ("1;2;3\n4;;6\n7;5;8", &[], 2),
        ("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12", &[], 1),
        ("1 2 3/4 5 6/7 8 0", &["--goal", "1 2 3/4 5 6/7 0 8"], 1),
        ("3 8 1/6 5 4/0 2 7", &[], 26),
        ("1 14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", &["--goal", "first"], 57),
    ] {
        let answers = pipe(&[&["solve", "--json"], options].concat(), text).json();
        let found: Vec<_> = answers.iter().map(|a| json!([a["length"], a["optimal"]])).collect();
        assert_eq!(found, [json!([length, true])], "{text:?}");
    }
}

#[test]
fn arguments_are_tiles_rows_or_boards() {
    assert_eq!(run(&["solve", "1", "2", "3/4", "-1", "6/7", "5", "8"]).result(), ("dr\n", 0));
    assert_eq!(run(&["solve", "1 2 3", "4 0 6", "7 5 8"]).result(), ("dr\n", 0));
    assert_eq!(run(&["solve", "1 2/0 3", "123456780", "1,0,3,2"]).result(), ("r\n\nd\n", 0));
}

#[test]
fn files_are_read_in_order_and_named_in_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt").display().to_string();
    std::fs::write(&path, "1 2/0 3\n1 1/0 3\n").unwrap();
    let both = pipe(&["solve", "--file", &path, "--file", "-"], "1 0/3 2");
    assert_eq!(both.result(), ("r\ninvalid\nd\n", 2));
    assert!(both.err.contains("boards.txt, line 2: tile 1 appears twice"));
    assert!(run(&["solve", &path]).err.contains("write --file"));
    assert_eq!(run(&["solve", "--file", &path, "--file", "absent"]).result(), ("", 2));
}

#[test]
fn json_tells_each_outcome_and_the_worst_status_wins() {
    let batch = pipe(&["solve", "--json"], "1 2/0 3\n1 3 4/8 0 2/7 6 5\n1 2 3 4 5 5 7 6 0\n");
    let answers = batch.json();
    assert!(batch.out.starts_with(
        r#"{"status":"solved","width":2,"height":2,"moves":"r","length":1,"optimal":true,"lower_bound":1,"nodes":"#
    ));
    let unsolvable =
        json!({"status": "unsolvable", "width": 3, "height": 3, "reachable_goals": ["snail"]});
    let invalid = json!({"status": "invalid", "line": 3, "error": "tile 5 appears twice and tile 8 is missing"});
    assert_eq!((&answers[1..], batch.code), (&[unsolvable, invalid][..], 2));
    assert!(batch.err.contains("--goal snail"));
    assert_eq!(run(&["solve", "1 2 3/4 5 6/8 7 0"]).result(), ("unsolvable\n", 1));
}

#[test]
fn an_unproven_answer_says_so_and_falls_short_of_optimal() {
    let board = run(&["scramble", "--size", "6x6", "--seed", "1"]).out;
    for (options, status, code) in [(&[][..], "solved", 0), (&["--optimal"], "limit", 3)] {
        let found = pipe(&[&["solve", "--json", "--node-limit", "1000"], options].concat(), &board);
        let answer = &found.json()[0];
        assert_eq!((answer["status"].as_str(), found.code), (Some(status), code));
        assert!(solves(&board, answer["moves"].as_str().unwrap()));
        assert!(answer["optimal"] == false && found.err.contains("not proven shortest"));
    }
}

#[test]
fn moves_come_in_three_notations() {
    for (notation, moves) in [("blank", "rrd\n"), ("tile", "L2U\n"), ("numbers", "4 5 6\n")] {
        assert_eq!(run(&["solve", "1 2 3/0 4 5/7 8 6", "--moves", notation]).out, moves);
    }
}

#[test]
fn show_draws_each_move_in_the_users_labels() {
    let shown = run(&["solve", "0 1/3 2", "--blank", "3", "--show"]).out;
    assert_eq!(shown, "r\n\nStart\n0 1\n. 2\n\nMove 1: r\n0 1\n2 .\n");
}

#[test]
fn all_lists_both_solutions_of_rosetta_codes_board() {
    let board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
    let listed = run(&["solve", board, "--all"]).out;
    let listed: Vec<_> = listed.lines().collect();
    assert!(listed.len() == 2 && listed[0] < listed[1]);
    assert!(listed.iter().all(|moves| moves.len() == 52 && solves(board, moves)));
    let answer = &run(&["solve", "0 3/2 1", "--all", "--json"]).json()[0];
    assert_eq!(answer["solutions"], json!(["druldr", "rdlurd"]));
}

#[test]
fn a_checkpoint_takes_one_board() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/unused.checkpoint");
    assert_eq!(pipe(&["solve", "--checkpoint", file], "1 2/0 3\n1 2/0 3\n").result(), ("", 2));
}

#[test]
fn threads_keep_the_order_of_a_mixed_batch() {
    let deal = |args: &str| run(&Vec::from_iter(args.split(' '))).out;
    let boards = deal("scramble --size 3x2 --count 9000 --seed 1")
        + &deal("scramble --size 5x5 --count 3 --seed 1 --distance 9")
        + &deal("scramble --size 4x3 --count 40 --seed 1 --distance 20");
    let answers = pipe(&["solve", "--threads", "3"], &boards).out;
    assert_eq!(answers.lines().count(), 9043);
    assert!(boards.lines().zip(answers.lines()).all(|(board, moves)| solves(board, moves)));
}
