use assert_cmd::{Command, assert::Assert};

pub fn run(arguments: &[&str], input: &[u8]) -> Assert {
    Command::from_std(crate::taquin()).arg("play").args(arguments).write_stdin(input).assert()
}

pub fn play(arguments: &[&str], input: &str) -> String {
    String::from_utf8(run(arguments, input.as_bytes()).success().get_output().stdout.clone())
        .unwrap()
}

/// Each board that was shown, after its step count.
pub fn steps(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("Step ")).collect()
}

#[test]
fn a_cheat_is_one_move_from_a_win() {
    let output = play(&[], "cheat\nright\n  DOWN \r\nexit\nup\n");
    assert_eq!(steps(&output)[1..], ["0: 1 2 3/4 5 0/7 8 6", "1: 1 2 3/4 5 6/7 8 0"]);
    assert!(output.contains("-> right\nThe blank is at a wall and cannot go right.\n"));
    assert!(output.contains("1 2 3\n4 5 6\n7 8 .\nSolved in 1 move!"));
    assert_eq!(output.matches("Solved").count(), 1);
}

#[test]
fn a_named_blank_numbers_the_tiles_from_zero() {
    let output = play(&["--blank", "8"], "cheat\ndown\n");
    assert_eq!(steps(&output)[1..], ["0: 0 1 2/3 4 8/6 7 5", "1: 0 1 2/3 4 5/6 7 8"]);
    assert!(output.contains("Solved"));
}

#[test]
fn demoai_plays_the_shortest_solution_board_by_board() {
    let output = play(&["1 3 2/4 6 5/0 7 8", "--blank", "8"], "demoai\n");
    assert!(output.contains("Solution in 12 moves: ") && output.contains("Solved in 12 moves!"));
    let steps = steps(&output);
    assert_eq!((steps.len(), steps[12]), (13, "12: 0 1 2/3 4 5/6 7 8"));
}

#[test]
fn demoai_wins_a_board_too_large_to_prove() {
    let output = play(&["--size", "7x6", "--goal", "snail", "--time-limit", "20ms"], "demoai");
    assert!(output.contains("Solution in at most ") && output.contains("The solver's best was"));
}

#[test]
fn hints_and_undo_follow_the_board() {
    let output = play(&["4 1 2/0 5 3/7 8 6"], "undo\nhint\ndown\nhint\nundo\nredo\n");
    assert!(output.contains("There is nothing to undo."));
    assert!(output.contains("Hint: up (slide 4 down), with 5 moves to go."));
    assert!(output.contains("Hint: up (slide 7 down), with 6 moves to go."));
    let (start, next) = ("0: 4 1 2/0 5 3/7 8 6", "1: 4 1 2/7 5 3/0 8 6");
    assert_eq!(steps(&output), [start, next, start, next]);
}

#[test]
fn restart_deals_another_board_and_a_seed_repeats_them() {
    let output = play(&["--seed", "5"], "restart\n");
    assert_ne!(steps(&output)[0], steps(&output)[1]);
    assert_eq!(output, play(&["--seed", "5"], "restart\n"));
}

#[test]
fn nonsense_gets_a_pointer_to_help() {
    let output = run(&[], b"jump\n\xff\xfe\n\nhelp\n").success().get_output().stdout.clone();
    let output = String::from_utf8(output).unwrap();
    assert_eq!(output.matches("Unknown command").count(), 2);
    assert!(output.contains("demoai") && output.ends_with("-> \n"));
}

#[test]
fn a_board_that_cannot_be_played_is_explained() {
    for (board, code, cause) in [("1 3 4/8 0 2/7 6 5", 1, "snail"), ("1 1/2 0", 2, "twice")] {
        let refusal = run(&[board], b"").code(code).stdout("");
        assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains(cause));
    }
}
