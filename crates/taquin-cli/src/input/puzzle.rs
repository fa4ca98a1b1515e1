use anyhow::Context;
use taquin::{
    Goal, Size,
    notation::{Dialect, Labels},
};

use super::Misread;

/// `--size`, `--goal` and `--blank`.
#[derive(clap::Args, Clone, Debug)]
pub struct Puzzle {
    /// The board's width and height, from 2x2 to 256x256
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,

    /// What counts as solved: last (1 2 … 0), first (0 1 2 …), snail, or any board
    #[arg(long, default_value = "last", allow_hyphen_values = true)]
    goal: String,

    /// The number or word that stands for the blank, if not one of 0 x _ . * -1
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    pub blank: Option<String>,
}

impl Puzzle {
    /// How boards are to be read.
    pub fn dialect(&self) -> Dialect {
        super::dialect(self.size, self.blank.as_deref())
    }

    pub fn goal(&self) -> anyhow::Result<Goal> {
        self.dialect().goal(&self.goal).map_err(Misread).context("--goal")
    }

    /// The labels in which to write a dealt board: those of a custom goal, or of `--blank`.
    pub fn labels(&self, size: Size) -> Labels {
        let blank = self.blank.as_deref().unwrap_or("0");
        let from_zero = blank.parse().is_ok_and(|blank: usize| blank < size.cells());
        let first = if from_zero { "0" } else { blank };
        let sample =
            (1..size.cells()).fold(first.to_owned(), |list, tile| list + &format!(" {tile}"));
        let dialect = self.dialect().size(size);
        let entry = dialect.board(&self.goal).or_else(|_| dialect.board(&sample));
        entry.map(|entry| entry.labels).unwrap_or_default()
    }

    /// The goal of a board that is yet to be dealt. Its size is `--size`, else that of a custom
    /// goal, else `default`.
    pub fn goal_board(&self, default: Size) -> anyhow::Result<taquin::Board> {
        match self.goal()? {
            Goal::Custom(board) => Ok(board),
            named => Ok(named.board(self.size.unwrap_or(default))?),
        }
    }
}
