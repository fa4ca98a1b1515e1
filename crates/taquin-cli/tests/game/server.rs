use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpStream},
    process::{Child, Stdio},
    sync::Barrier,
    thread,
};

use serde_json::{Value, json};
use taquin::{Board, Goal, Move, game::Difficulty};

/// A running `taquin serve`. Requests are written by hand, to control each header and hang up.
pub struct Server {
    process: Child,
    host: String,
}

impl Server {
    pub fn start() -> Server {
        let mut command = crate::taquin();
        command.args(["serve", "--port", "0", "--no-open"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { process, host: address.strip_prefix("http://").unwrap().to_owned() }
    }

    fn send(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let framing = format!("Connection: close\r\nContent-Length: {}", body.len());
        let request = format!("{target} HTTP/1.1\r\n{headers}\r\n{framing}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn begin(&self, target: &str, body: &str) -> TcpStream {
        self.send(target, &format!("Host: {}", self.host), body)
    }

    pub fn post(&self, name: &str, body: impl ToString) -> (u16, Value) {
        let (code, text) = receive(self.begin(&format!("POST /api/{name}"), &body.to_string()));
        (code, serde_json::from_str(text.split_once("\r\n\r\n").unwrap().1).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The status and the whole response.
fn receive(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    // After refusing a body that it has not read, the server may reset the connection.
    _ = stream.read_to_string(&mut text);
    (text.split(' ').nth(1).unwrap().parse().unwrap(), text)
}

pub fn shuffled(size: &str) -> Board {
    Difficulty::Hard.deal(&Goal::Last.board(size.parse().unwrap()).unwrap(), 1)
}

pub fn assert_solves(board: &Board, answer: &Value) {
    let letters = answer["moves"].as_str().unwrap().chars();
    let mut end = board.clone();
    end.play(&letters.filter_map(Move::from_letter).collect::<Vec<_>>()).unwrap();
    assert_eq!(end, Goal::Last.board(board.size()).unwrap());
}

#[test]
fn solve_answers_as_the_command_does() {
    let server = Server::start();
    for (board, goal) in [("23415X768", "last"), ("283104765", "snail"), ("134802765", "last")] {
        let printed = crate::taquin().args(["solve", board, "--goal", goal, "--json"]).output();
        let mut printed: Value = serde_json::from_slice(&printed.unwrap().stdout).unwrap();
        let (code, mut served) = server.post("solve", json!({ "board": board, "goal": goal }));
        for answer in [&mut printed, &mut served] {
            ["seconds", "nodes"].iter().for_each(|key| _ = answer.get_mut(key).map(Value::take));
        }
        assert_eq!((code, served), (200, printed));
    }
    let request = json!({ "board": [[0, 1, 8], [3, 4, 2], [6, 7, 5]], "blank": 8 });
    assert_eq!(server.post("solve", request).1["moves"], "dd");
}

#[test]
fn read_and_deal_describe_a_puzzle() {
    let server = Server::start();
    let expected = json!({
        "width": 2, "height": 2, "tiles": [1, 2, 0, 3], "goal": [1, 2, 3, 0],
        "labels": ["-1", "0", "1", "2"], "solvable": true,
    });
    assert_eq!(server.post("read", json!({ "board": "0;1\r\n-1;2" })), (200, expected));
    let (_, unsolvable) = server.post("read", json!({ "board": "134802765" }));
    assert_eq!(unsolvable["solvable"], false);
    assert!(unsolvable["explanation"].as_str().unwrap().contains("snail"));

    let request = json!({ "size": "3x2", "difficulty": "easy", "goal": "first", "seed": 4 });
    let (_, dealt) = server.post("deal", &request);
    assert_eq!(dealt, server.post("deal", &request).1);
    let request = json!({ "board": dealt["tiles"], "goal": dealt["goal"], "size": "3x2" });
    assert_eq!(server.post("solve", request).1["length"], 4);
}

#[test]
fn a_deal_at_a_distance_is_the_commands_and_is_that_far() {
    let server = Server::start();
    for (size, metric, distance) in [("3x3", "stm", 31), ("4x4", "stm", 30), ("3x3", "mtm", 9)] {
        let request = json!({ "size": size, "metric": metric, "distance": distance, "seed": 1 });
        let (_, dealt) = server.post("deal", request);
        assert_eq!(dealt["distance"], distance);
        let request = json!({ "board": dealt["tiles"], "metric": metric });
        assert_eq!(server.post("solve", request).1["length"], distance);
        let options = format!("--size {size} --metric {metric} --distance {distance} --seed 1");
        let printed = crate::taquin().arg("scramble").args(options.split(' ')).output().unwrap();
        let board: Board = String::from_utf8(printed.stdout).unwrap().parse().unwrap();
        assert_eq!(dealt["tiles"], json!(board.tiles()));
    }
    for (request, cause) in [
        (json!({ "size": "3x3", "distance": 32 }), "more than 31"),
        (json!({ "size": "3x3", "distance": -1 }), "whole number"),
        (json!({ "size": "3x3", "distance": 5, "difficulty": "easy" }), "not both"),
    ] {
        let (code, refusal) = server.post("deal", request);
        assert!(code == 400 && refusal["error"].as_str().unwrap().contains(cause), "{refusal}");
    }
}

#[test]
fn moves_are_written_in_the_notation_asked_for() {
    let server = Server::start();
    let board = "1 2 3/0 4 5/7 8 6";
    for (notation, moves, first) in
        [("blank", "rrd", "r"), ("tile", "L2U", "L"), ("numbers", "4 5 6", "4")]
    {
        let request = json!({ "board": board, "moves": notation, "best_moves": true });
        let (_, answer) = server.post("solve", request);
        assert_eq!((&answer["moves"], &answer["best_moves"]), (&json!(moves), &json!([first])));
        let request = json!({ "board": board, "moves": notation, "solution": moves });
        assert_eq!(server.post("review", request).1["improved"], moves);
    }
    assert_eq!(server.post("solve", json!({ "board": board, "moves": "rrd" })).0, 400);
}

#[test]
fn a_bad_request_is_told_its_cause() {
    let server = Server::start();
    let with = |key: &str, value: Value| json!({ "board": "1 2/0 3", key: value }).to_string();
    for (name, body, code, cause) in [
        ("solve", String::new(), 400, "JSON"),
        ("solve", "{}".to_owned(), 400, "missing field `board`"),
        ("solve", format!("{{\"board\":{}", "[".repeat(50_000)), 400, "recursion limit"),
        ("solve", with("board", json!("1 1/2 0")), 400, "tile 1 appears twice"),
        ("solve", with("board", json!(shuffled("33x2").to_string())), 400, "32x32"),
        ("solve", with("board", json!("1".repeat(66_000))), 413, "64 KiB"),
        ("solve", with("gaol", json!("first")), 400, "unknown field `gaol`"),
        ("solve", with("goal", json!("spiral")), 400, "snail"),
        ("solve", with("goal", json!("1 2 3/4 5 0")), 400, "the goal is 3x2"),
        ("solve", with("time_limit", json!("11s")), 400, "at most 10s"),
        ("solve", with("time_limit", json!(250)), 400, "unit"),
        ("deal", json!({ "size": "200x200" }).to_string(), 400, "32x32"),
        ("deal", json!({ "size": "3x3", "difficulty": "evil" }).to_string(), 400, "medium"),
        ("shuffle", String::new(), 404, "nothing"),
    ] {
        let (found, answer) = server.post(name, body);
        assert_eq!((found, &answer["status"]), (code, &json!("invalid")), "{answer}");
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    for (target, allowed) in [("GET /api/solve", "POST"), ("POST /", "GET, HEAD")] {
        let (code, text) = receive(server.begin(target, ""));
        assert!(code == 405 && text.contains(&format!("allow: {allowed}\r\n")), "{text}");
    }
    assert_eq!(receive(server.begin("GET /../Cargo.toml", "")).0, 404);
}

#[test]
fn only_the_servers_own_host_and_origin_are_served() {
    let server = Server::start();
    for (headers, code) in [
        ("Host: localhost:9000\r\nOrigin: http://localhost:9000", 200),
        ("Host: localhost:9000\r\nOrigin: http://localhost:9001", 403),
        ("Host: 127.0.0.1\r\nOrigin: http://example.test", 403),
        ("Host: 127.0.0.1\r\nOrigin: null", 403),
        ("Host: localhost.example.test", 403),
        ("Accept: */*", 403),
    ] {
        assert_eq!(receive(server.send("GET /", headers, "")).0, code, "{headers}");
    }
}

#[test]
fn a_search_stops_when_its_client_leaves() {
    let server = Server::start();
    let long = json!({ "board": shuffled("12x12").to_string(), "time_limit": "10s" }).to_string();
    let quick = || server.post("solve", json!({ "board": "1 2/0 3" })).0;
    let mut clients = [(); 4].map(|()| server.begin("POST /api/solve", &long));
    assert!((0..50).any(|_| quick() == 503), "four searches fill the server");
    // Some clients send a line end after the body.
    for client in &mut clients[1..] {
        client.write_all(b"\r\n").unwrap();
    }
    let [first, others @ ..] = clients;
    drop(others);
    assert_eq!(quick(), 200);
    let _refill = [(); 3].map(|()| server.begin("POST /api/solve", &long));
    assert!((0..50).any(|_| quick() == 503), "they fill it again");
    drop(first);
    assert_eq!(quick(), 200);
}

#[test]
fn a_client_that_has_only_finished_sending_gets_its_answer() {
    let server = Server::start();
    for board in [shuffled("2x2"), shuffled("12x12")] {
        let request = json!({ "board": board.to_string(), "time_limit": "300ms" });
        let client = server.begin("POST /api/solve", &request.to_string());
        client.shutdown(Shutdown::Write).unwrap();
        let (_, text) = receive(client);
        assert!(text.starts_with("HTTP/1.1 200 OK\r\n"), "{text}");
        assert_solves(&board, &text.split_once("\r\n\r\n").unwrap().1.parse().unwrap());
    }
}

#[test]
fn idle_connections_are_closed_and_make_room() {
    let server = Server::start();
    let mut stalled = TcpStream::connect(&server.host).unwrap();
    let head = "POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{";
    stalled.write_all(head.as_bytes()).unwrap();
    let mut idle: Vec<_> = (0..220).map(|_| TcpStream::connect(&server.host).unwrap()).collect();
    assert_eq!(server.post("solve", json!({ "board": "1 2/0 3" })).0, 200);
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
    assert_eq!(receive(stalled).0, 408);
}

#[test]
fn the_pages_files_have_their_types() {
    let server = Server::start();
    for (address, kind) in [
        ("/", "text/html; charset=utf-8"),
        ("/explore", "text/html; charset=utf-8"),
        ("/base.css", "text/css; charset=utf-8"),
        ("/play/main.js", "text/javascript; charset=utf-8"),
        ("/logo.svg", "image/svg+xml"),
    ] {
        let (code, text) = receive(server.begin(&format!("GET {address}"), ""));
        assert!(code == 200 && text.contains(&format!("content-type: {kind}\r\n")), "{address}");
    }
}

#[test]
fn a_hint_names_a_field_of_the_request() {
    let server = Server::start();
    for (board, hint) in
        [("1 2/4 3", json!({ "blank": "4" })), ("1 2 3 4 0 5", json!({ "size": "3x2" }))]
    {
        let (_, refusal) = server.post("read", json!({ "board": board }));
        assert_eq!(refusal["hint"], hint);
        let (field, value) = hint.as_object().unwrap().iter().next().unwrap();
        assert!(refusal["error"].as_str().unwrap().contains(&format!("\"{field}\": {value}")));
        assert_eq!(server.post("read", json!({ "board": board, field: value })).0, 200);
    }
}

#[test]
fn a_crowd_gets_solutions_or_503_and_the_page_still_loads() {
    let (server, board, gate) = (Server::start(), shuffled("12x12"), Barrier::new(101));
    let hard = json!({ "board": board.to_string(), "time_limit": "400ms" });
    let codes: Vec<u16> = thread::scope(|scope| {
        let client = |index: usize| {
            gate.wait();
            let (code, answer) =
                server.post("solve", if index < 20 { &Value::Null } else { &hard });
            match code {
                200 => assert_solves(&board, &answer),
                503 => assert_eq!(answer["status"], "busy"),
                _ => assert!(code == 400 && index < 20, "{answer}"),
            }
            code
        };
        let clients: Vec<_> = (0..100).map(|index| scope.spawn(move || client(index))).collect();
        gate.wait();
        assert!(receive(server.begin("GET /", "")).1.contains("<title>Taquin"));
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    assert!([200, 400, 503].iter().all(|code| codes.contains(code)), "{codes:?}");
}
