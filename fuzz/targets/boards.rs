//! Any bytes give boards or errors, and a board that is written out reads back the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use taquin::{Board, Size, notation::Dialect};

fuzz_target!(|bytes: &[u8]| {
    let [options, text @ ..] = bytes else { return };
    let mut dialect = Dialect::new();
    if let Ok(size) = Size::new(usize::from(options & 3) + 1, usize::from(options >> 2 & 3) + 2) {
        dialect = dialect.size(size);
    }
    if let Some(label) = ["8", "3", "gap"].get(usize::from(options >> 4 & 7)) {
        dialect = dialect.blank(label);
    }
    for entry in dialect.reader(text).live(options >> 7 == 1).flatten() {
        assert_eq!(entry.board.to_string().parse::<Board>().as_ref(), Ok(&entry.board));
        let again = dialect.board(&entry.labels.write(&entry.board));
        assert_eq!(again.map(|again| again.board), Ok(entry.board));
    }
    _ = dialect.goal(&String::from_utf8_lossy(text));
});
