//! The text around the tiles: comments, names, titles, sizes and row separators.

use super::cells::{self, Cell, DASHES};
use crate::{
    Size, SizeError,
    notation::{
        Dialect,
        words::{OPENERS, is_bracket, lone_word, unbracketed_words, words},
    },
};

/// Whether the text starts with a spreadsheet's failed cell, whose `#` and `/` mean nothing.
fn starts_with_failed_cell(text: &str) -> bool {
    let names = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "n/a", "N/A"];
    names.iter().any(|name| text.starts_with(name))
}

/// Drops all from a `#`, and from a `//` that is followed by prose and not by a further row.
pub(super) fn without_comment<'a>(text: &'a str, dialect: &Dialect) -> &'a str {
    let mut hashes = text.match_indices('#').map(|(at, _)| at);
    let text =
        &text[..hashes.find(|&at| !starts_with_failed_cell(&text[at..])).unwrap_or(text.len())];
    match text.split_once("//") {
        Some((code, comment)) if is_prose(comment, dialect) => code,
        _ => text,
    }
}

/// Drops the name in `board = [[1,2],[3,0]]` or `Start: 1 2 3 0`.
pub(super) fn without_name(text: &str) -> &str {
    let numbers = |text| words(text).filter(|word| word.parse::<u16>().is_ok()).count();
    let head = &text[..text.find(OPENERS).unwrap_or(text.len())];
    let Some(end) = head.rfind([':', '=']) else { return text };
    let (name, rest) = (&text[..end], &text[end + 1..]);
    let is_name = name.trim_start().starts_with(char::is_alphabetic) && numbers(name) < 2;
    if is_name && (rest.trim_start().starts_with(OPENERS) || numbers(rest) >= 4) {
        rest
    } else {
        text
    }
}

/// Whether a line is prose. One with more numbers than words is a mistyped board instead.
pub(super) fn is_prose(text: &str, dialect: &Dialect) -> bool {
    let is_run = lone_word(text).is_some_and(|word| cells::run(word, dialect).is_some());
    if is_run || !text.contains(char::is_alphabetic) {
        return false;
    }
    let mut prose = 0;
    let mut numbers = 0;
    let mut has_tile = false;
    for word in words(text).filter(|word| !word.starts_with(DASHES) || word.len() > 1) {
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        let digits = word.chars().filter(|c| c.is_numeric()).count();
        let cell = Cell::read(word.trim_matches(|c| c == '/' || is_bracket(c)), dialect);
        // A word with many digits is a mistyped run, such as `y23415768`.
        let is_word = (word.starts_with(char::is_alphabetic) || letters > digits) && digits <= 4;
        prose += usize::from(cell == Cell::Mistyped && is_word && word.len() > 1);
        numbers += usize::from(cell.number().is_some());
        has_tile |= cell != Cell::Mistyped || digits > 0;
    }
    !has_tile || prose >= numbers.max(1)
}

/// The number of words that are tiles or the blank.
pub(super) fn count_tiles(text: &str, dialect: &Dialect) -> usize {
    unbracketed_words(text).filter(|word| Cell::read(word, dialect) != Cell::Mistyped).count()
}

/// The size in text such as `4x3`.
pub(super) fn rectangle(text: &str) -> Option<Result<Size, SizeError>> {
    let size = text.trim_matches([' ', '"']).parse();
    (!matches!(size, Err(SizeError::Malformed(_)))).then_some(size)
}

/// The size that a word alone on its line gives, unless it is a run of tiles such as `1230`.
pub(super) fn size_word(word: &str) -> Option<Result<Size, SizeError>> {
    let distinct =
        || word.bytes().fold(0u64, |set, byte| set | 1 << (byte % 64)).count_ones() as usize;
    let is_run = word.len() > 3 && 2 * distinct() > word.len();
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        let side = word.parse().unwrap_or(usize::MAX);
        return (!is_run && word.len() != 9).then(|| Size::new(side, side));
    }
    // No board has 5 or 7 cells, so `12x30` is a size, whereas `12x345` is a board.
    rectangle(word).filter(|size| !is_run || (size.is_ok() && matches!(word.len(), 4 | 5 | 7)))
}

/// What parts the rows of a board on one line: a slash, or `;` or `|` between groups of tiles.
pub(super) fn row_separator(text: &str) -> Option<char> {
    let parts_groups = |separator: &char| {
        text.contains(*separator)
            && text.split(*separator).filter(|part| words(part).nth(1).is_some()).count() > 1
    };
    let has_slash = words(text).any(|word| word.contains('/') && !starts_with_failed_cell(word));
    if has_slash { Some('/') } else { [';', '|'].into_iter().find(parts_groups) }
}
