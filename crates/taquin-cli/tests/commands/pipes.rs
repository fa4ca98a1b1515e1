//! Conversations with a running program. A missing flush shows as a test that times out.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use crate::command;

struct Peer {
    child: Child,
    lines: Receiver<String>,
}

impl Peer {
    fn start(args: &[&str]) -> Peer {
        let mut command = command(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, (sender, lines)) = (command.spawn().unwrap(), channel());
        let mut out = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || out.try_for_each(|line| sender.send(line)));
        Peer { child, lines }
    }

    fn ask(&mut self, text: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self.lines.recv_timeout(Duration::from_secs(60)).expect("an answer")
    }

    #[cfg(unix)]
    fn interrupt(&mut self) -> Option<i32> {
        let kill = format!("kill -INT {}", self.child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let _still_open = self.child.stdin.take();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn each_answer_comes_before_the_next_board_is_sent() {
    let mut peer = Peer::start(&["solve"]);
    assert_eq!(peer.ask("1 2 3 4 5 6 7 0 8\n"), "r");
    assert_eq!(peer.ask("1 2 3 4 5 5 7 0 8\n"), "invalid");
    assert_eq!(peer.ask("1 2 3\n4 5 0\n7 8 6\n\n"), "d");
    assert_eq!(peer.ask("3\n1 2 3\n4 5 0\n7 8 6\n"), "d");
    assert_eq!(Peer::start(&["solve", "--size", "3x3"]).ask("1 2 3\n4 5 0\n7 8 6\n"), "d");
    assert_eq!(Peer::start(&["judge", "hdu1043"]).ask("1 2 3 4 5 6 7 x 8\n"), "r");
    assert_eq!(Peer::start(&["rank"]).ask("1 2 3 4 5 6 7 8 0\n"), "46233");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_program_that_waits_for_input() {
    let mut peer = Peer::start(&["solve"]);
    assert_eq!(peer.ask("1 2/0 3\n"), "r");
    assert_eq!(peer.interrupt(), Some(130));
}

#[cfg(unix)]
#[test]
fn a_slow_board_holds_back_no_answer_and_ctrl_c_prints_its_best() {
    let easy = crate::run(&["scramble", "--size", "7x7", "--distance", "1", "--seed", "1"]).out;
    let hard = crate::run(&["scramble", "--size", "7x7", "--seed", "1"]).out;
    let mut peer = Peer::start(&["solve", "--time-limit", "1h", "--threads", "1"]);
    assert!(crate::solves(&easy, &peer.ask(&(easy.clone() + &hard))));
    assert_eq!(peer.interrupt(), Some(130));
    assert!(crate::solves(&hard, &peer.lines.recv().unwrap()));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [
        &["scramble", "--count", "1000000000"][..],
        &["solve", "1 2/0 3", "1 2/0 3", "--json"],
        &["verify", "1 2/0 3", "--solution", "r"],
        &["rank", "1 2/0 3"],
        &["completions", "bash"],
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = command(args).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{args:?}");
    }
}
