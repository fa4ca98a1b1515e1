use std::path::Path;

use anyhow::bail;
use taquin::{
    Size,
    notation::{Lines, Notation},
};

use crate::input::{Source, is_standard_input, open};

/// The longest way to write a move is a five-digit tile and a space.
const BYTES_PER_MOVE: usize = 6;
/// The limit on a line that answers no board.
const SPARE_LINE: usize = 6_000_000;

/// What another program says about a board.
pub enum Claim {
    Moves(String),
    Unsolvable,
    Missing,
}

/// A file of answers. Each line is one, even an empty line, which answers a solved board.
pub struct Claims {
    lines: Lines<Source>,
    name: String,
}

impl Claims {
    pub fn open(path: &Path) -> anyhow::Result<Claims> {
        let name = if is_standard_input(path) { Path::new("standard input") } else { path };
        Ok(Claims { lines: Lines::new(open(path)?), name: name.display().to_string() })
    }

    /// The next answer, which is for a board of `size` if that could be read.
    pub fn next(&mut self, size: Option<Size>) -> anyhow::Result<Claim> {
        let limit = size.map_or(SPARE_LINE, |size| BYTES_PER_MOVE * Notation::max_moves(size));
        loop {
            match self.lines.read(limit) {
                Ok(Some(line)) if line.trim_start().starts_with('#') => {}
                Ok(Some(line)) => return Ok(parse(&line)),
                Ok(None) => return Ok(Claim::Missing),
                Err(error) => bail!("{}, line {}: {error}", self.name, error.line()),
            }
        }
    }

    /// Checks that no answer is left over.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        loop {
            match self.next(None)? {
                Claim::Missing => return Ok(()),
                Claim::Moves(text) if text.is_empty() => {}
                _ => bail!(
                    "{}, line {}: there are more answers than boards",
                    self.name,
                    self.lines.number()
                ),
            }
        }
    }
}

/// Reads moves, a line of `solve --json`, or one of the usual ways to say "unsolvable".
pub fn parse(line: &str) -> Claim {
    #[derive(serde::Deserialize)]
    struct Object {
        status: String,
        moves: Option<String>,
    }
    const REFUSALS: [&str; 5] = ["unsolvable", "not solvable", "no solution", "impossible", "-1"];
    let object = line.starts_with('{').then(|| serde_json::from_str::<Object>(line).ok()).flatten();
    let text = match object {
        Some(object) => object.moves.unwrap_or(object.status),
        None => line.split('#').next().unwrap_or_default().trim().to_owned(),
    };
    let sentence = if text.len() < 80 { text.to_lowercase() } else { String::new() };
    let refuses = REFUSALS.iter().any(|refusal| sentence.contains(refusal));
    if refuses { Claim::Unsolvable } else { Claim::Moves(text) }
}
