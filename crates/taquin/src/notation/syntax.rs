//! The punctuation around the tiles: comments, names, sizes, row separators and brackets.

use super::{
    cells::{CLOSERS, OPENERS, words},
    quote,
};
use crate::{Size, SizeError};

/// A list of boards, each a list of rows, each a list of tiles.
pub(super) const MAX_DEPTH: usize = 3;

pub(super) fn too_deep() -> String {
    format!("brackets are nested deeper than the limit of {MAX_DEPTH}")
}

/// Whether the text starts with a spreadsheet's failed cell, whose `#` and `/` mean nothing.
fn starts_with_failed_cell(text: &str) -> bool {
    let names = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "n/a", "N/A"];
    names.iter().any(|name| text.starts_with(name))
}

pub(super) fn without_comment(text: &str) -> &str {
    let mut marks = text.match_indices('#').map(|(at, _)| at);
    &text[..marks.find(|&at| !starts_with_failed_cell(&text[at..])).unwrap_or(text.len())]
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

pub(super) fn rectangle(text: &str) -> Option<Result<Size, SizeError>> {
    let size = text.trim_matches([' ', '"']).parse();
    (!matches!(size, Err(SizeError::Malformed(_)))).then_some(size)
}

/// The size that a word alone on its line gives, unless it may be a run of tiles such as `1230`.
///
/// Three characters may be either, so the next row decides.
pub(super) fn size_line(word: &str) -> Option<Result<Size, SizeError>> {
    let distinct = word.bytes().fold(0u64, |set, byte| set | 1 << (byte % 64)).count_ones();
    let is_run = word.len() == 3 || (word.len() > 3 && 2 * distinct as usize > word.len());
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        let side = word.parse().unwrap_or(usize::MAX);
        return (!is_run && word.len() != 9).then(|| Size::new(side, side));
    }
    // `12x30` is a size and `12x345` is a board.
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

pub(super) fn depth_change(text: &str) -> isize {
    text.matches(OPENERS).count() as isize - text.matches(CLOSERS).count() as isize
}

/// The innermost lists, grouped by the list around them.
pub(super) fn bracketed_boards(text: &str) -> Result<Vec<Vec<&str>>, String> {
    let (text, is_key) =
        (text.trim_start(), |text: &str| text.find(':') == Some(text.trim_end().len() - 1));
    let (mut boards, mut rows) = (Vec::new(), Vec::new());
    let (mut depth, mut start, mut opened) = (0, 0, false);
    let brackets = text.match_indices(|c| OPENERS.contains(&c) || CLOSERS.contains(&c));
    for (at, bracket) in brackets.chain([(text.len(), "")]) {
        let (between, closes) = (&text[start..at], bracket.starts_with(CLOSERS));
        match words(between).next() {
            Some(_) if opened && closes => rows.push(between),
            // The only key of a JSON object.
            Some(_) if start == 1 && is_key(between) => {}
            Some(word) => return Err(format!("{} is outside the rows' brackets", quote(word))),
            None if opened && closes => return Err("a pair of brackets is empty".to_owned()),
            None if !bracket.starts_with(OPENERS) && !rows.is_empty() => {
                boards.push(std::mem::take(&mut rows));
            }
            None => {}
        }
        (start, opened) = (at + 1, bracket.starts_with(OPENERS));
        depth += depth_change(bracket);
        if depth < 0 {
            return Err("a bracket is closed that was never opened".to_owned());
        } else if depth > MAX_DEPTH as isize {
            return Err(too_deep());
        }
    }
    Ok(boards)
}
