use anyhow::Context;
use taquin::{
    Board, Goal, Size,
    notation::{Dialect, Entry, Labels, ReadError},
};

use super::Misread;

/// `--size`, `--goal` and `--blank`.
#[derive(clap::Args, Clone, Debug)]
pub struct Puzzle {
    /// The board's width and height, from 2x2 to 256x256
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,

    /// What counts as solved: last (1 2 … 0), first (0 1 2 …), snail, rows, fringe, or any board,
    /// in which ? takes any tile
    #[arg(long, default_value = "last", allow_hyphen_values = true)]
    goal: String,

    /// The number or word that stands for the blank, if not one of 0 x _ . * - -1
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    pub blank: Option<String>,
}

impl Puzzle {
    /// How boards are to be read.
    pub fn dialect(&self) -> Dialect {
        super::dialect(self.size, self.blank.as_deref())
    }

    pub fn goal(&self) -> anyhow::Result<Goal> {
        in_goal(self.dialect().goal(&self.goal))
    }

    /// The labels in which to write a dealt board: those of a custom goal, or of `--blank`.
    pub fn labels(&self, size: Size) -> Labels {
        let solved = self.dialect().size(size).solved_board(&self.goal, size);
        solved.map(|entry| entry.labels).unwrap_or_default()
    }

    /// The goal of a board that is yet to be dealt. Its size is `--size`, else that of a custom
    /// goal, else `default`.
    pub fn goal_board(&self, default: Size) -> anyhow::Result<Board> {
        Ok(in_goal(self.dialect().solved_board(&self.goal, default))?.board)
    }
}

/// A [`Puzzle`] and `--repeats`, for the commands that take alike tiles and partial goals.
#[derive(clap::Args, Clone, Debug)]
pub struct Variant {
    #[command(flatten)]
    pub puzzle: Puzzle,

    /// Labels may repeat, in the board and its goal; tiles with one label are alike
    #[arg(long)]
    repeats: bool,
}

impl Variant {
    /// How boards are to be read. An entry may then have its own goal, which comes before `goal`.
    pub fn dialect(&self) -> anyhow::Result<Dialect> {
        in_goal(self.without_goal().towards(&self.puzzle.goal))
    }

    pub fn goal(&self) -> anyhow::Result<Goal> {
        in_goal(self.without_goal().goal(&self.puzzle.goal))
    }

    /// A solved board with its goal and labels, for dealing. Its size is `--size`, else that of a
    /// custom goal, else `default`.
    pub fn solved_board(&self, default: Size) -> anyhow::Result<Entry> {
        in_goal(self.without_goal().solved_board(&self.puzzle.goal, default))
    }

    fn without_goal(&self) -> Dialect {
        self.puzzle.dialect().repeats(self.repeats)
    }
}

fn in_goal<T>(read: Result<T, ReadError>) -> anyhow::Result<T> {
    read.map_err(Misread).context("--goal")
}
