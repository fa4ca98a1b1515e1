//! Any bytes give boards or errors, and a board that is written out reads back the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use taquin::{Board, Size, notation::Dialect};

fuzz_target!(|bytes: &[u8]| {
    let [options, more, text @ ..] = bytes else { return };
    let mut dialect = Dialect::new();
    if let Ok(size) = Size::new(usize::from(options & 3) + 1, usize::from(options >> 2 & 3) + 2) {
        dialect = dialect.size(size);
    }
    if let Some(label) = ["8", "3", "gap"].get(usize::from(options >> 4 & 7)) {
        dialect = dialect.blank(label);
    }
    dialect = dialect.repeats(more & 3 == 3);
    let reader = dialect.clone().pairs(more >> 2 & 3 == 3).reader(text);
    for entry in reader.live(options >> 7 == 1).flatten() {
        assert_eq!(entry.board.to_string().parse::<Board>().as_ref(), Ok(&entry.board));
        let again = dialect.board(&entry.write(&entry.board));
        assert_eq!(again.map(|again| again.board), Ok(entry.board));
    }
    let text = String::from_utf8_lossy(text);
    if let Ok(solved) = dialect.solved_board(&text, Size::new(3, 3).unwrap()) {
        assert!(solved.goal.unwrap().target(solved.board.size()).unwrap().is_met_by(&solved.board));
    }
});
