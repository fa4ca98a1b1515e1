use crate::{pipe, solves};

#[test]
fn poj1077_answers_one_board() {
    let out = pipe(&["judge", "poj1077"], "2  3  4  1  5  x  7  6  8 \r\n").out;
    assert!(out.len() == 20 && solves("23415x768", out.strip_suffix('\n').unwrap()));
    assert_eq!(pipe(&["judge", "poj1077"], "1 2 3\n4 5 6\n8 7 x").result(), ("unsolvable\n", 0));
}

#[test]
fn hdu1043_answers_until_the_input_ends() {
    let input = "1 2 3 4 5 6 7 x 8\n1 2 3 4 5 6 7 8 x\n1 2 3 4 5 6 8 7 x\n";
    assert_eq!(pipe(&["judge", "hdu1043"], input).result(), ("r\n\nunsolvable\n", 0));
}

#[test]
fn uva652_parts_its_answers_with_an_empty_line() {
    let input = "2\n\n1 2 3 4 5 6 7 x 8\n\n1 2 3 4 5 6 8 7 x\n";
    assert_eq!(pipe(&["judge", "uva652"], input).result(), ("r\n\nunsolvable\n", 0));
}

#[test]
fn uva10181_writes_capitals() {
    let input =
        "2\n1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n2 1 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0";
    let expected = "DDD\nThis puzzle is not solvable.\n";
    assert_eq!(pipe(&["judge", "uva10181"], input).result(), (expected, 0));
}

#[test]
fn hdu3567_gives_the_alphabetically_first_path() {
    // Half a turn of four cells can go either way round.
    let input = "3\n564178X23\n7568X4123\n12345678X\n12345678X\n1234X8765\n12345678X\n";
    let expected = "Case 1: 8\nurrulldr\nCase 2: 0\n\nCase 3: 6\ndruldr\n";
    assert_eq!(pipe(&["judge", "hdu3567"], input).result(), (expected, 0));
}

#[test]
fn the_3x3_judges_write_nothing_to_disk() {
    let folder = tempfile::tempdir().unwrap();
    let mut judge = assert_cmd::Command::from(crate::command(&["judge", "hdu1043"]));
    judge.env("TAQUIN_CACHE_DIR", folder.path()).write_stdin("8672543x1\n".repeat(50));
    judge.assert().success();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn bad_input_names_its_line() {
    let short = pipe(&["judge", "uva652"], "2\n1 2 3 4 5 6 7 x 8\n1 2 3\n");
    assert_eq!(short.result(), ("r\n", 2));
    assert_eq!(short.err, "error: line 3: the input ends before a whole board\n");
}
