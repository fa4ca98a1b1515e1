//! What the words of one line mean.

use super::Dialect;

/// One place in a row, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Number(u32),
    Blank,
    /// Nothing between two delimiters: a spreadsheet's blank, or its margin.
    Empty,
    Mistyped,
}

/// The cells of one row.
#[derive(Debug, Default)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
    /// The first word that is not a tile.
    pub mistyped: Option<String>,
    /// It was one word with a tile in each character, as in `23415x768`.
    pub is_run: bool,
}

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];

fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '|' | '│' | '，' | '；' | '、')
}

fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_space(c) || is_delimiter(c)).filter(|word| !word.is_empty())
}

/// The text's word, if it has exactly one.
pub(super) fn lone_word(text: &str) -> Option<&str> {
    let mut words = words(text);
    words.next().filter(|_| words.next().is_none())
}

/// Whether this may be a spreadsheet's row of two cells, a tile and the blank, such as `12;`.
pub(super) fn is_tile_and_gap(text: &str) -> bool {
    text.matches(is_delimiter).count() == 1 && lone_word(text).is_some_and(|word| word.len() <= 3)
}

impl Row {
    /// The number of cells that hold something.
    pub fn filled(&self) -> usize {
        filled(&self.cells)
    }

    /// The quick way, for several short numbers and `x` with spaces between. It fails on all else.
    pub fn read_plain(&mut self, line: &str) -> bool {
        self.clear();
        for word in line.as_bytes().split(|&byte| byte == b' ') {
            let digit = |byte: u8| u32::from(byte - b'0');
            self.cells.push(match *word {
                [] => continue,
                [ones @ b'0'..=b'9'] => Cell::Number(digit(ones)),
                [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                    Cell::Number(10 * digit(tens) + digit(ones))
                }
                [b'x' | b'X'] => Cell::Blank,
                _ => return false,
            });
        }
        self.cells.len() > 1
    }

    pub fn read(&mut self, text: &str, dialect: &Dialect) {
        self.clear();
        if let Some(run) = lone_word(text).filter(|word| is_run(word, dialect)) {
            let tile = |c: char| c.to_digit(16).filter(|_| run.len() == 16 || c.is_ascii_digit());
            let read = |c| tile(c).map_or_else(|| cell(&c.to_string(), dialect), Cell::Number);
            self.cells.extend(run.chars().map(read));
            self.is_run = true;
        } else {
            self.read_fields(text, dialect);
        }
    }

    /// Reads each word as one tile, however many characters it has.
    pub fn read_fields(&mut self, text: &str, dialect: &Dialect) {
        self.clear();
        for field in text.split(is_delimiter) {
            let before = self.cells.len();
            for word in words(field) {
                let cell = cell(word, dialect);
                if cell == Cell::Mistyped && self.mistyped.is_none() {
                    self.mistyped = Some(word.to_owned());
                }
                self.cells.push(cell);
            }
            if self.cells.len() == before {
                self.cells.push(Cell::Empty);
            }
        }
    }

    fn clear(&mut self) {
        self.cells.clear();
        (self.mistyped, self.is_run) = (None, false);
    }
}

pub(super) fn filled(cells: &[Cell]) -> usize {
    cells.iter().filter(|&&cell| cell != Cell::Empty).count()
}

fn cell(word: &str, dialect: &Dialect) -> Cell {
    // Numbered lists write `3:`, and numerical libraries `3.0` or `3.000e+00`.
    let bare = word.strip_suffix([':', ')']).unwrap_or(word);
    let marks = ["x", ".", "*", "−1", "·", "null", "none", "nan"];
    let mut marks = marks.into_iter().chain(dialect.blank_word.as_deref());
    match bare.parse::<f64>() {
        Ok(number) if f64::from(number as u32) == number => Cell::Number(number as u32),
        Ok(-1.0) => Cell::Blank,
        _ if marks.any(|mark| mark.eq_ignore_ascii_case(word)) => Cell::Blank,
        _ if word.bytes().all(|byte| byte == b'_') => Cell::Blank,
        _ => Cell::Mistyped,
    }
}

/// Whether each character is a tile: a digit, the blank, or on 16 cells a hexadecimal digit.
fn is_run(word: &str, dialect: &Dialect) -> bool {
    let is_tile = |c: char| {
        c.is_ascii_digit()
            || (word.len() == 16 && c.is_ascii_hexdigit())
            || cell(&c.to_string(), dialect) == Cell::Blank
    };
    (2..=16).contains(&word.len()) && word.chars().all(is_tile)
}

/// Whether a line is prose. One with more numbers than words is a mistyped board instead.
pub(super) fn is_title(line: &str, dialect: &Dialect) -> bool {
    let (mut prose, mut numbers, mut tiles) = (0, 0, 0);
    let is_break = |c| c == '/' || OPENERS.contains(&c) || CLOSERS.contains(&c);
    for word in words(line) {
        let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
        let (letters, digits) = (count(char::is_alphabetic), count(char::is_numeric));
        let cell = cell(word.trim_matches(is_break), dialect);
        let is_word = word.starts_with(char::is_alphabetic) || letters > digits;
        prose += usize::from(cell == Cell::Mistyped && is_word && word.len() > 1 && digits <= 4);
        numbers += usize::from(matches!(cell, Cell::Number(_)));
        tiles += usize::from(cell != Cell::Mistyped || digits > 0);
    }
    let is_run = lone_word(line).is_some_and(|word| is_run(word, dialect));
    !is_run && (tiles == 0 || prose >= numbers.max(1))
}
