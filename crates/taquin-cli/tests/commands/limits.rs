//! Input past a limit is refused with the limit named, before much of it is read.

use std::{io::Write, process::Stdio};

use wait4::Wait4;

use crate::{command, pipe, run};

/// Repeats `text` on standard input, up to a gigabyte. Returns the error and the megabytes taken.
fn flood(args: &[&str], text: &str) -> (String, usize) {
    let mut command = command(args);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let (mut child, megabyte) = (command.spawn().unwrap(), text.repeat((1 << 20) / text.len()));
    let mut input = child.stdin.take().unwrap();
    let taken = (0..1024).take_while(|_| input.write_all(megabyte.as_bytes()).is_ok()).count();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{args:?}");
    (String::from_utf8(output.stderr).unwrap(), taken)
}

#[test]
fn every_reader_refuses_an_endless_line_and_binary_junk() {
    for args in [
        &["solve"][..],
        &["verify", "--solution", "r"],
        &["verify", "1 2/0 3", "--solutions", "-"],
        &["rank"],
        &["unrank"],
        &["judge", "hdu1043"],
        &["play"],
        &["explain"],
        &["compare"],
    ] {
        for (text, cause) in [("1 ", "longer than the limit of"), ("\u{7f}ELF\u{2}\0", "binary")] {
            let (error, megabytes) = flood(args, text);
            assert!(error.contains(cause) && megabytes < 8, "{args:?} took {megabytes}: {error}");
        }
    }
}

#[test]
fn a_huge_size_nesting_or_count_is_refused_with_its_limit() {
    let deep = format!("{}1,2,3,0{}", "[".repeat(100_000), "]".repeat(100_000));
    for (run, limit) in [
        (pipe(&["solve"], "1000000000\n1 2\n3 0\n"), "256x256"),
        (run(&["scramble", "--size", "1000000000x2"]), "256x256"),
        (pipe(&["solve"], &deep), "limit of 3"),
        (pipe(&["solve"], &deep.replace('[', "[\n")), "limit of 3"),
        (run(&["verify", "1 2/0 3", "--solution", "R99999999999"]), "limit of 1 to 255"),
    ] {
        assert!(
            run.code == 2 && run.err.contains(limit) && run.err.len() < 2000,
            "{:.500}",
            run.err
        );
    }
}

#[test]
fn a_file_too_large_for_a_checkpoint_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(200 << 20).unwrap();
    let board = "1 2 3 4/5 6 7 8/9 10 0 11";
    let refused = run(&["solve", board, "--checkpoint", file.path().to_str().unwrap()]);
    assert!(refused.code == 2 && refused.err.contains("limit of 128 MiB"), "{refused:?}");
}

#[test]
fn ten_times_the_batch_takes_no_more_memory() {
    let boards = run(&["scramble", "--size", "3x3", "--count", "20000", "--seed", "1"]).out;
    let [usual, tenfold] = [1, 10].map(|times| {
        let mut command = command(&["solve", "--threads", "2"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        (0..times).for_each(|_| input.write_all(boards.as_bytes()).unwrap());
        drop(input);
        child.wait4().unwrap().rusage.maxrss
    });
    assert!(tenfold < usual + (4 << 20), "{usual} {tenfold}");
}
