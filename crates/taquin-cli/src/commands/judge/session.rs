use std::io::{self, BufWriter, Stdin, Stdout, Write};

use anyhow::{Context, anyhow, bail};
use taquin::{
    Board, Size,
    notation::{Dialect, Lines},
};

use crate::{input::MAX_LINE, output::buffered};

/// Standard input as a judge's `scanf` sees it, with line ends as mere spaces, and the output
/// that must be flushed before waiting for more.
pub struct Session {
    pub out: BufWriter<Stdout>,
    lines: Lines<Stdin>,
    line: String,
    /// How much of `line` has been read.
    used: usize,
    size: Size,
}

fn is_space(c: char) -> bool {
    // Some judges' files end in the DOS end-of-file mark.
    c.is_whitespace() || matches!(c, ',' | '\u{1a}')
}

impl Session {
    pub fn new(size: Size) -> Session {
        let lines = Lines::new(io::stdin());
        Session { out: buffered(), lines, line: String::new(), used: 0, size }
    }

    /// Skips to the next word, and says whether there is none.
    pub fn is_over(&mut self) -> anyhow::Result<bool> {
        loop {
            if let Some(spaces) = self.line[self.used..].find(|c| !is_space(c)) {
                self.used += spaces;
                return Ok(false);
            }
            if !self.lines.is_ready() {
                self.out.flush()?;
            }
            let line = self.lines.read(MAX_LINE);
            let line = line.map_err(|error| anyhow!("line {}: {error}", error.line()))?;
            let Some(line) = line else { return Ok(true) };
            self.line = line.into_owned();
            self.used = 0;
        }
    }

    pub fn count(&mut self) -> anyhow::Result<usize> {
        let count = self.take(usize::MAX, "the number of cases")?.parse().ok();
        count.with_context(|| format!("line {}: expected the number of cases", self.lines.number()))
    }

    /// A board of the judge's size. On 3x3 each character is a tile, with or without spaces.
    pub fn board(&mut self) -> anyhow::Result<Board> {
        let mut text = String::new();
        let longest = if self.size.cells() <= 10 { 1 } else { usize::MAX };
        for _ in 0..self.size.cells() {
            text.extend([self.take(longest, "a whole board")?, " "]);
        }
        let entry = Dialect::new().size(self.size).board(&text);
        Ok(entry.with_context(|| format!("line {}", self.lines.number()))?.board)
    }

    /// Up to `longest` characters of the next word.
    fn take(&mut self, longest: usize, expected: &str) -> anyhow::Result<&str> {
        if self.is_over()? {
            bail!("line {}: the input ends before {expected}", self.lines.number().max(1));
        }
        let rest = &self.line[self.used..];
        let word = rest.chars().take(longest).take_while(|&c| !is_space(c));
        let length = word.map(char::len_utf8).sum();
        self.used += length;
        Ok(&rest[..length])
    }
}
