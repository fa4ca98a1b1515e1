//! Kills, full disks and missing folders. Each ends in a right answer or a clear error.

use std::{
    fs,
    path::Path,
    process::{Command, Output, Stdio},
    thread::sleep,
    time::Duration,
};

use crate::{command, solves};

/// Rosetta Code's board, which is hard enough to make the solver build tables.
const BOARD: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

fn in_cache(cache: &Path, args: &[&str]) -> Command {
    let mut command = command(args);
    command.env("TAQUIN_CACHE_DIR", cache).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Returns the notes.
fn assert_solved(output: Output) -> String {
    let moves = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && moves.trim().len() == 52 && solves(BOARD, moves.trim()));
    String::from_utf8(output.stderr).unwrap()
}

fn files_ending(suffix: &str, folder: &Path) -> usize {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_str().unwrap().ends_with(suffix)).count()
}

#[test]
fn eight_processes_share_one_empty_cache() {
    let cache = tempfile::tempdir().unwrap();
    let start = |()| in_cache(cache.path(), &["solve", BOARD]).spawn().unwrap();
    for child in [(); 8].map(start) {
        assert_eq!(assert_solved(child.wait_with_output().unwrap()), "");
    }
    assert!(files_ending(".table", cache.path()) > 0);
    assert_eq!(files_ending(".partial", cache.path()), 0);
    assert!(in_cache(cache.path(), &["tables", "verify"]).output().unwrap().status.success());
}

#[test]
fn a_killed_build_leaves_only_sound_tables() {
    let cache = tempfile::tempdir().unwrap();
    for tables in 1..=3 {
        let mut build = in_cache(cache.path(), &["tables", "build", "4x4"]).spawn().unwrap();
        while files_ending(".table", cache.path()) + files_ending(".partial", cache.path()) < tables
        {
            assert_eq!(build.try_wait().unwrap(), None);
            sleep(Duration::from_micros(100));
        }
        build.kill().unwrap();
        build.wait().unwrap();
        // The moment of a write is hard to hit, so here is what it leaves.
        fs::write(cache.path().join("4x4-moves14.partial"), "half a table").unwrap();
        assert!(in_cache(cache.path(), &["tables", "verify"]).output().unwrap().status.success());
        assert_eq!(files_ending(".partial", cache.path()), 0);
    }
    assert_solved(in_cache(cache.path(), &["solve", BOARD]).output().unwrap());
}

#[test]
fn a_checkpoint_survives_kills_at_any_moment() {
    let folder = tempfile::tempdir().unwrap();
    let (file, draft) =
        (folder.path().join("proof.json"), folder.path().join("proof.json.partial"));
    let solve = || {
        in_cache(crate::CACHE.as_ref(), &["solve", BOARD, "--checkpoint", file.to_str().unwrap()])
    };
    for pause in 0..20 {
        let mut child = solve().spawn().unwrap();
        sleep(Duration::from_micros(700 * pause));
        child.kill().unwrap();
        assert_eq!(child.wait_with_output().unwrap().stderr, b"");
    }
    fs::write(&draft, "{\"taquin_checkpoint\":1,\"pro").unwrap();
    assert_solved(solve().output().unwrap());
    assert_eq!(files_ending("", folder.path()), 1);
}

#[cfg(unix)]
#[test]
fn a_full_disk_gives_an_answer_or_an_error_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    // No file may grow, which makes each write fail as it does on a full disk.
    let run = |args: &[&str]| {
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$@\""]);
        shell.arg(env!("CARGO_BIN_EXE_taquin")).args(args).current_dir(folder.path());
        shell.env("TAQUIN_CACHE_DIR", folder.path()).output().unwrap()
    };
    assert!(assert_solved(run(&["solve", BOARD])).contains("cannot save tables"));
    for (args, cause) in [
        (&["tables", "build", "4x3"][..], "cannot save the tables"),
        (&["solve", BOARD, "--checkpoint", "proof"], "cannot use the checkpoint"),
    ] {
        let Output { status, stderr, .. } = run(args);
        assert!(status.code() == Some(2) && String::from_utf8(stderr).unwrap().contains(cause));
    }
    assert_eq!(files_ending("", folder.path()), files_ending(".lock", folder.path()));
}

#[cfg(unix)]
#[test]
fn without_a_home_folder_it_still_solves() {
    // No user, not even root, can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |args: &[&str]| {
        command(args).env_clear().env("HOME", file.path().join("home")).output().unwrap()
    };
    assert!(assert_solved(run(&["solve", BOARD])).contains("cannot save tables"));
    assert_eq!(run(&["tables", "build", "4x3"]).status.code(), Some(2));
}
