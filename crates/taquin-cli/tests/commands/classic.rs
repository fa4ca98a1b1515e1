//! `solve --algorithm`, `explain`, `compare` and `census`.

use serde_json::{Value, json};

use crate::{pipe, run, solves};

/// 12 moves from the goal.
const EASY: &str = "1 3 6/5 0 7/4 8 2";
/// The first of Korf's hundred: 57 moves from the goal `first`.
const HARD: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
const UNSOLVABLE: &str = "2 1 3/4 5 6/7 8 0";

#[test]
fn solve_runs_each_algorithm_and_claims_only_what_it_proves() {
    let exact = ["bfs", "bidirectional", "iddfs", "astar", "IDAstar", "uniform-cost"]
        .map(|name| (name, true));
    for (algorithm, optimal) in exact.into_iter().chain([("greedy", false), ("beam", false)]) {
        let run = run(&["solve", EASY, "--json", "--algorithm", algorithm]);
        let answer = &run.json()[0];
        assert!(run.code == 0 && solves(EASY, answer["moves"].as_str().unwrap()), "{run:?}");
        assert_eq!(answer["optimal"], optimal, "{algorithm}");
        assert!(!optimal || answer["length"] == 12);
    }
    let greedy = run(&["solve", EASY, "--json", "--algorithm", "greedy", "--optimal"]);
    assert_eq!((&greedy.json()[0]["status"], greedy.code), (&json!("limit"), 3));
}

#[test]
fn solve_reports_the_counts_that_compare_does() {
    for options in [
        &["--algorithm", "astar", "--heuristic", "Hamming"][..],
        &["--algorithm", "ucs", "--order", "ulrd"],
        &["--algorithm", "dfs", "--depth-limit", "14"],
        &["--algorithm", "dfs", "--depth-limit", "11"],
    ] {
        let [solved, compared] = ["solve", "compare"]
            .map(|command| run(&[&[command, EASY, "--json"], options].concat()).json().remove(0));
        assert!(solved["expanded"].is_u64() && solved["nodes"] == compared["generated"]);
        for key in ["status", "moves", "limit", "expanded", "peak_stored"] {
            assert_eq!(solved[key], compared[key], "{key} with {options:?}");
        }
    }
}

#[test]
fn a_limit_without_a_solution_comes_with_a_suggestion() {
    for (option, value) in [("--memory", "4MiB"), ("--time-limit", "10ms"), ("--node-limit", "99")]
    {
        let args = ["solve", HARD, "--goal", "first", "--algorithm", "bfs", option, value];
        let piped = run(&args);
        assert_eq!(piped.result(), ("limit\n", 3));
        assert!(piped.err.contains("try --algorithm idastar"), "{piped:?}");
        let answer = &run(&[&args[..], &["--json"]].concat()).json()[0];
        assert_eq!((&answer["status"], &answer["optimal"]), (&json!("limit"), &json!(false)));
        assert!(answer["moves"].is_null() && answer["lower_bound"].as_u64().unwrap() <= 57);
        assert!(answer["suggestion"].is_string());
    }
}

#[test]
fn options_that_do_not_apply_are_refused() {
    let long = "1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15";
    let cases: [(&[&str], &str); 12] = [
        (&["solve", EASY, "--order", "ulrd"], "need an --algorithm"),
        (&["solve", EASY, "--algorithm", "bfs", "--order", "ulr"], "u, d, l and r once"),
        (&["explain", EASY, "--depth-limit", "9"], "astar takes no depth limit"),
        (&["compare", EASY, "--depth-limit", "9"], "takes --depth-limit"),
        (&["solve", EASY, "--heuristic", "pattern"], "need an --algorithm"),
        (&["solve", EASY, "--algorithm", "bfs", "--weight", "2"], "bfs takes no weight"),
        (&["solve", EASY, "--algorithm", "astar", "--all"], "--algorithm auto"),
        (&["solve", long, "--algorithm", "astar", "--heuristic", "walking-distance"], "not 8x2"),
        (&["explain", EASY, "--weight", "0.5"], "from 1 to 100"),
        (&["compare", EASY, "--algorithm", "bfs,beam", "--weight", "2"], "takes --weight"),
        (&["compare", long, "--heuristic", "walking-distance"], "not 8x2"),
        (&["census", "--size", "4x4"], "up to 12 cells"),
    ];
    for (args, cause) in cases {
        let run = run(args);
        assert!(run.code == 2 && run.err.contains(cause), "{args:?}: {run:?}");
    }
}

#[test]
fn the_parity_argument_agrees_with_the_verdict() {
    let boards =
        [EASY, UNSOLVABLE, "1 2 3 4/0 6 7 5", "0 2 3 4/1 5 6 7", "2 0/1 3/4 5", "0 1/2 3/5 4"];
    for (board, goal) in boards.into_iter().flat_map(|b| ["last", "first", "snail"].map(|g| (b, g)))
    {
        let run = run(&["explain", board, "--goal", goal, "--json"]);
        let parity = &run.json()[0]["parity"];
        let width = board.split('/').next().unwrap().split(' ').count() as u64;
        let [inversions, rows] =
            ["inversions", "blank_rows"].map(|key| parity[key].as_u64().unwrap());
        let even = (inversions + rows * (width - 1)).is_multiple_of(2);
        assert_eq!((&parity["solvable"], run.code), (&json!(even), i32::from(!even)), "{board}");
    }
}

#[test]
fn explain_gives_the_true_distance_even_beside_a_longer_solution() {
    let facts =
        &run(&["explain", "7 2 4/5 0 6/8 3 1", "--algorithm", "greedy", "--json"]).json()[0];
    assert!(facts["search"]["length"].as_u64().unwrap() > 20);
    assert_eq!(facts["distance"], json!({ "at_least": 20, "at_most": 20 }));
    assert_eq!(facts["parity"]["inversions"], 16);
    assert_eq!(facts["heuristics"][1], json!({ "name": "manhattan", "value": 14 }));
    let rank = run(&["rank", "7 2 4/5 0 6/8 3 1"]).out;
    assert_eq!(facts["rank"], rank.trim());
}

#[test]
fn every_format_draws_the_same_nodes_and_says_when_it_is_cut() {
    for (format, mark) in [("--svg", ">g="), ("--dot", r"\ng="), ("--size=3x3", " g=")] {
        let cut = run(&["explain", EASY, format, "--tree-nodes", "20"]).out;
        assert_eq!(cut.matches(mark).count(), 20, "{format}");
        assert!(cut.contains("cut after its first 20 nodes"), "{format}");
        assert!(!run(&["explain", EASY, format]).out.contains("cut after"), "{format}");
    }
}

#[test]
fn no_two_boards_of_a_picture_overlap() {
    for algorithm in ["astar", "bidirectional", "idastar"] {
        let svg = run(&["explain", EASY, "--svg", "--algorithm", algorithm]).out;
        let card = |line: &str| -> Option<[f64; 3]> {
            let words: Vec<&str> = line.split(['(', ')', ' ', '"']).collect();
            let width = words.iter().position(|&word| word == "width=")? + 1;
            Some([3, 4, width].map(|index| words[index].parse().unwrap()))
        };
        let cards: Vec<_> =
            svg.lines().filter(|line| line.contains(">g=")).filter_map(card).collect();
        assert!(cards.len() > 40);
        for (index, [x, y, width]) in cards.iter().enumerate() {
            assert!(
                *x > 0.0 && cards[..index].iter().all(|c| c[1] != *y || (c[0] - x).abs() > *width)
            );
        }
    }
}

#[test]
fn compare_gives_the_same_figures_as_json_csv_and_a_table() {
    let input = format!("{EASY}\n{UNSOLVABLE}\n1 2 3/4 5 6/0 7 8\n");
    let compare = |format| pipe(&["compare", "--algorithm", "bfs,astar", format], &input);
    let (json, csv, table) = (compare("--json"), compare("--csv"), compare("--size=3x3"));
    assert_eq!((json.code, csv.code, table.code), (1, 1, 1));
    let (rows, refused): (Vec<Value>, _) =
        json.json().into_iter().partition(|row| row["status"] == "solved");
    assert_eq!((rows.len(), refused.len()), (12, 1));

    let lines: Vec<Vec<&str>> = csv.out.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(lines.len(), 1 + rows.len());
    for key in ["length", "expanded", "generated", "peak_stored"] {
        let column = lines[0].iter().position(|&name| name == key).unwrap();
        assert!(
            rows.iter()
                .zip(&lines[1..])
                .all(|(row, line)| row[key] == json!(line[column].parse::<u64>().unwrap()))
        );
    }
    // The mean of 12 moves and 2.
    assert_eq!(table.out.matches(" 7.0 ").count(), 6, "{}", table.out);
}

#[test]
fn compare_shows_a_limit_and_goes_on() {
    let run = run(&["compare", EASY, "--algorithm", "iddfs,astar", "--node-limit", "1000"]);
    assert_eq!((run.out.matches("limit: nodes").count(), run.code), (1, 3));
    assert_eq!(run.out.matches("shortest").count(), 5);
}

#[test]
fn census_prints_counts_and_the_hardest_boards() {
    let expected = json!({ "counts": [1, 2, 2, 2, 2, 2, 1], "hardest": ["0 3/2 1"] });
    assert_eq!(run(&["census", "--size", "2x2", "--json"]).json(), [expected]);
    assert!(run(&["census"]).out.ends_with("6 4 7/8 5 0/3 2 1\n8 6 7/2 5 4/3 0 1\n"));
}
