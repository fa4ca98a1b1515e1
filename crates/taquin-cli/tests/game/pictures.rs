//! The routes that take pictures.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::server::Server;

/// Longer than the body that other routes take.
fn pixels(grey: impl Fn(usize, usize) -> u8) -> Value {
    let pixel = |at: usize| [0, 0, 0, 255].map(|least| grey(at % 150, at / 150).max(least));
    let rgba = Vec::from_iter((0..150 * 150).flat_map(pixel));
    json!({ "width": 150, "height": 150, "rgba": STANDARD.encode(rgba) })
}

/// Rings, under a plain sky that fills the top row of a 3x3 board.
fn whole(x: usize, y: usize) -> u8 {
    if y < 50 { 240 } else { (128.0 + 90.0 * (x as f32 / 9.0).hypot(y as f32 / 7.0).sin()) as u8 }
}

#[test]
fn a_picture_is_read_and_its_alike_pieces_are_found() {
    let server = Server::start();
    let scrambled = pixels(|x, y| match (x, y) {
        (_, ..100) => whole(x, y),
        (..50, _) => 0,
        _ => whole(x - 50, y),
    });
    let request = json!({ "size": "3x3", "picture": scrambled, "whole": pixels(whole) });
    let (code, answer) = server.post("picture", request);
    assert_eq!((code, &answer["sure"], &answer["doubtful"]), (200, &json!(true), &json!([])));
    assert_eq!(answer["tiles"].as_array().unwrap()[3..], [4, 5, 6, 0, 7, 8]);
    assert_eq!(answer["wanted"], json!([1, 1, 1, 4, 5, 6, 7, 8, 0]));

    let (_, answer) = server.post("alike", json!({ "size": "3x3", "picture": pixels(whole) }));
    assert_eq!(answer, json!({ "classes": [0, 0, 0, 3, 4, 5, 6, 7, 8] }));
}

#[test]
fn a_bad_picture_is_refused_with_its_cause() {
    let server = Server::start();
    let faults = [
        ("rgba", json!("not Base64"), "rgba is not Base64"),
        ("width", json!(151), "need 90600 bytes of rgba, not 90000"),
        ("height", json!(u64::MAX), "at most 16777216 pixels"),
        ("corners", json!([[0, 0], [150, 150], [150, 0], [0, 150]]), "clockwise"),
        ("corners", Value::Null, "does not look like a 3x3"),
    ];
    for (field, value, cause) in faults {
        let mut request = json!({ "size": "3x3", "picture": pixels(|_, _| 7) });
        request["picture"][field] = value;
        let (code, answer) = server.post("picture", request);
        assert!(code == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}
