//! The program on a pseudo-terminal: signals, and a terminal that closes.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Write},
    os::unix::process::ExitStatusExt,
    process::{Child, ExitStatus, Stdio},
    thread::sleep,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
    termios::{self, LocalModes, Winsize},
};

/// The user's end and the program's end. It is nobody's controlling terminal, so closing it sends
/// no SIGHUP.
fn terminal() -> (File, File) {
    let user = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::grantpt(&user).and_then(|()| pty::unlockpt(&user)).unwrap();
    let name = pty::ptsname(&user, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let program = rustix::fs::open(name, flags, Mode::empty()).unwrap();
    let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    termios::tcsetwinsize(&program, size).unwrap();
    (user.into(), program.into())
}

fn read_until(user: &mut File, expected: &str) -> String {
    let mut seen = Vec::new();
    while !seen.ends_with(expected.as_bytes()) {
        let mut byte = [0];
        user.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    String::from_utf8_lossy(&seen).into_owned()
}

struct Running(Child);

impl Running {
    fn start(args: &[&str], input: Stdio, output: Stdio, errors: Stdio) -> Running {
        let mut command = crate::taquin();
        command.args(args).env("TERM", "xterm").stdin(input).stdout(output).stderr(errors);
        Running(command.spawn().unwrap())
    }

    fn game(user: &mut File, program: &File) -> Running {
        let stream = || program.try_clone().unwrap().into();
        let game = Running::start(&["play"], stream(), stream(), stream());
        read_until(user, "quit");
        game
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    fn end(&mut self) -> ExitStatus {
        for _ in 0..3000 {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status;
            }
            sleep(Duration::from_millis(10));
        }
        panic!("the program does not end");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn is_raw(program: &File) -> bool {
    !termios::tcgetattr(program).unwrap().local_modes.contains(LocalModes::ICANON)
}

#[test]
fn at_a_terminal_ctrl_c_prints_the_best_so_far_and_dies_of_the_signal() {
    let board = crate::server::shuffled("7x7").to_string();
    let (mut user, program) = terminal();
    let args = ["solve", &board, "--time-limit", "1h", "--threads", "1"];
    let mut solve = Running::start(&args, Stdio::null(), Stdio::piped(), program.into());
    read_until(&mut user, "best so far");
    solve.signal(Signal::INT);
    assert_eq!(solve.end().signal(), Some(Signal::INT.as_raw()));
    let shown = read_until(&mut user, "note: ");
    assert!(shown.ends_with("\r\x1b[2Knote: "), "the bar is erased: {shown:?}");
    let moves = std::io::read_to_string(solve.0.stdout.take().unwrap()).unwrap();
    crate::server::assert_solves(&board.parse().unwrap(), &serde_json::json!({ "moves": moves }));
}

#[test]
fn at_a_terminal_ctrl_c_also_kills_a_program_that_waits_for_input() {
    let (_user, program) = terminal();
    let mut solve = Running::start(&["solve"], Stdio::piped(), Stdio::piped(), program.into());
    solve.0.stdin.as_mut().unwrap().write_all(b"1 2/0 3\n").unwrap();
    let answer = BufReader::new(solve.0.stdout.as_mut().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), "r");
    solve.signal(Signal::INT);
    assert_eq!(solve.end().signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn ctrl_c_ends_a_program_whose_output_nobody_reads() {
    // Its first write is far more than a pipe holds.
    let args = ["scramble", "--size", "256x256", "--count", "1000"];
    let mut scramble = Running::start(&args, Stdio::null(), Stdio::piped(), Stdio::null());
    scramble.0.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    scramble.signal(Signal::INT);
    assert_eq!(scramble.end().code(), Some(130));
}

#[test]
fn the_game_ends_when_its_terminal_closes() {
    let (mut user, program) = terminal();
    let mut game = Running::game(&mut user, &program);
    drop(user);
    assert_eq!(game.end().code(), Some(130));
}

#[test]
fn a_signal_ends_the_game_and_restores_the_terminal() {
    for signal in [Signal::HUP, Signal::TERM, Signal::INT] {
        let (mut user, program) = terminal();
        let mut game = Running::game(&mut user, &program);
        assert!(is_raw(&program));
        game.signal(signal);
        assert!(!game.end().success());
        assert!(!is_raw(&program), "{signal:?}");
    }
}
