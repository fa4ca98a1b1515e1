//! Alike tiles, partial goals and the multi-tile metric, in the game and over HTTP.

use serde_json::{Value, json};

use crate::{
    console::{play, run, steps},
    server::{Server, shuffled},
};

#[test]
fn a_game_is_won_whichever_alike_tile_lies_where() {
    // With distinct tiles, this numbering of the ones could never be solved.
    let output = play(&["--repeats", "1 2 1/3 4 0", "--goal", "1 1 2/3 4 0"], "hint\ndemoai\n");
    assert!(output.contains("with 14 moves to go"), "{output}");
    assert_eq!(steps(&output).last(), Some(&"14: 1 1 2/3 4 0"));
    assert!(output.contains("Solved in 14 moves! No way is shorter."));
}

#[test]
fn a_game_counts_in_its_metric() {
    let output = play(&["1 2 3/4 5 6/0 7 8", "--metric", "mtm"], "hint\nright\nright\n");
    assert!(output.contains("with 1 move to go") && output.contains("Solved in 1 move! No way"));
}

#[test]
fn a_partial_goal_is_dealt_unsolved_and_a_cheat_is_one_move_away() {
    let goal = "1 ? ? ?/? ? ? ?/? ? ? ?";
    for seed in ["1", "2", "3"] {
        let output =
            play(&["--goal", goal, "--difficulty", "easy", "--seed", seed], "cheat\ndemoai\n");
        assert!(output.starts_with(&format!("Reach {goal} ")), "{output}");
        let is_solved: Vec<_> = steps(&output).iter().map(|step| step.contains(": 1 ")).collect();
        assert_eq!(is_solved, [false, false, true], "{output}");
    }
    run(&["--goal", "? ?/? ?"], b"").code(2);
}

#[test]
fn the_api_solves_each_variant() {
    let server = Server::start();
    for (request, length) in [
        (json!({ "board": "1 2 1/3 4 0", "goal": "1 1 2/3 4 0", "repeats": true }), 14),
        (json!({ "board": "1 3 0/4 5 8/2 6 7", "metric": "mtm" }), 14),
        (json!({ "board": "2 1 3/5 0 4", "goal": "rows" }), 1),
        (json!({ "board": "0 1 3/5 2 4", "goal": "1 ? ?/? ? ?" }), 1),
    ] {
        let (_, answer) = server.post("solve", &request);
        assert_eq!((&answer["length"], &answer["optimal"]), (&json!(length), &json!(true)));
        assert_eq!(server.post("read", &request).1["solvable"], true);
    }
    for (name, request, cause) in [
        ("solve", json!({ "board": "1 2/0 3", "metric": "qtm" }), "mtm"),
        ("solve", json!({ "board": "1 1/0 3", "goal": "1 3/3 0", "repeats": true }), "different"),
        ("trace", json!({ "board": "2 1 3/5 0 4", "goal": "rows" }), "partial goal"),
        ("deal", json!({ "size": "2x2", "goal": "? ?/? ?" }), "every board"),
    ] {
        let (code, refusal) = server.post(name, request);
        assert!(code == 400 && refusal["error"].as_str().unwrap().contains(cause), "{refusal}");
    }
}

#[test]
fn a_dealt_picture_can_be_played_from_its_description() {
    let server = Server::start();
    let goal = "7 7 7/2 2 ?/? ? 0";
    let request = json!({ "size": "3x3", "goal": goal, "repeats": true, "seed": 1 });
    let (_, puzzle) = server.post("deal", request);
    let mut tiles: Vec<usize> = serde_json::from_value(puzzle["tiles"].clone()).unwrap();
    let is_solved = |tiles: &[usize]| {
        let mut cells = tiles.iter().zip(puzzle["wanted"].as_array().unwrap());
        cells.all(|(&tile, wanted)| wanted.is_null() || *wanted == puzzle["classes"][tile])
    };
    assert!(!is_solved(&tiles));

    let label = |&tile: &usize| puzzle["labels"][tile].as_str().unwrap();
    let board = tiles.iter().map(label).collect::<Vec<_>>().join(" ");
    let (_, answer) =
        server.post("solve", json!({ "board": board, "goal": goal, "repeats": true }));
    for letter in Value::as_str(&answer["moves"]).unwrap().chars() {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let offset = [3, -1, 1, -3]["dlru".find(letter).unwrap()];
        tiles.swap(blank, blank.wrapping_add_signed(offset));
    }
    assert!(is_solved(&tiles));
}

#[test]
fn the_api_lists_best_moves() {
    let server = Server::start();
    let best = |board: &str| {
        server.post("solve", json!({ "board": board, "best_moves": true, "time_limit": "200ms" })).1
    };
    assert_eq!(best("0 3/2 1")["best_moves"], json!(["d", "r"]));
    assert_eq!(best("1 2/3 0")["best_moves"], json!([]));
    let unproven = best(&shuffled("8x8").to_string());
    assert_eq!((&unproven["status"], unproven.get("best_moves")), (&json!("limit"), None));
}

#[test]
fn the_api_reviews_as_the_command_does() {
    let server = Server::start();
    let board = "1 2 3/4 0 6/7 5 8";
    for metric in ["stm", "mtm"] {
        let args = ["review", board, "--solution", "dlrr", "--metric", metric, "--json"];
        let printed = crate::taquin().args(args).output().unwrap().stdout;
        let (code, served) =
            server.post("review", json!({ "board": board, "solution": "dlrr", "metric": metric }));
        assert_eq!((&served["mistakes"], &served["improved"]), (&json!([2]), &json!("dr")));
        assert_eq!((code, served), (200, serde_json::from_slice(&printed).unwrap()));
    }
    for solution in ["d", "ddd", "banana", "unsolvable"] {
        let (code, refusal) =
            server.post("review", json!({ "board": board, "solution": solution }));
        assert!(code == 400 && refusal["error"].as_str().unwrap().starts_with("in the solution"));
    }
}
