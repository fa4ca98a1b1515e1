//! Splitting a line into words, for boards and for moves alike.

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];

pub(super) fn is_bracket(c: char) -> bool {
    OPENERS.contains(&c) || CLOSERS.contains(&c)
}

/// What parts the cells of a spreadsheet or of a drawn box. Two in a row enclose an empty cell.
pub(super) fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '|' | '│' | '，' | '；' | '、')
}

/// White space, and the quotes and invisible marks that mean as little.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_space(c) || is_delimiter(c)).filter(|word| !word.is_empty())
}

/// The words, with brackets as further spaces.
pub(super) fn unbracketed_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_bracket).flat_map(words)
}

/// The text's word, if it has exactly one.
pub(super) fn lone_word(text: &str) -> Option<&str> {
    let mut words = words(text);
    words.next().filter(|_| words.next().is_none())
}
