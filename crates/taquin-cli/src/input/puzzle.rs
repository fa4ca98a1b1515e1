//! The options that fill in a [`PuzzleRequest`].

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use taquin::{Costs, Size};
use taquin_api::{MetricName, PuzzleRequest};

/// `--size`, `--goal` and `--blank`, which even the textbook searches take.
#[derive(clap::Args, Clone, Debug)]
pub struct BoardOptions {
    /// The board's width and height, from 2x2 to 256x256
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    /// What counts as solved: last (1 2 … 0), first (0 1 2 …), snail, rows, fringe, or any board,
    /// in which ? takes any tile [default: last]
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,

    /// Read the goal from this file
    #[arg(long, value_name = "PATH", conflicts_with = "goal")]
    #[arg(value_parser = PathBufValueParser::new().try_map(read_goal))]
    goal_file: Option<String>,

    /// The number or word that stands for the blank, if not one of 0 x _ . * - -1
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    blank: Option<String>,
}

fn read_goal(path: PathBuf) -> Result<String, String> {
    super::read_text(&path).map_err(|error| format!("{error:#}"))
}

/// `--metric` and `--costs`.
#[derive(clap::Args, Clone, Debug)]
pub struct MetricOptions {
    /// What a length counts: stm, single tiles; mtm, slides of any number of tiles in one line; or
    /// heavy, the labels of the tiles moved
    #[arg(long, value_name = "stm|mtm|heavy", default_value_t)]
    metric: MetricName,

    /// What each tile costs to move, in the order of the labels
    #[arg(long, value_name = "1,1,5,…", allow_hyphen_values = true)]
    costs: Option<Costs>,
}

/// Every option of the puzzle.
#[derive(clap::Args, Clone, Debug)]
pub struct PuzzleOptions {
    #[command(flatten)]
    board: BoardOptions,

    /// Labels may repeat, in the board and its goal; tiles with one label are alike
    #[arg(long)]
    repeats: bool,

    #[command(flatten)]
    metric: MetricOptions,
}

impl BoardOptions {
    pub fn request(&self) -> PuzzleRequest {
        let BoardOptions { size, goal, goal_file, blank } = self.clone();
        PuzzleRequest { size, goal: goal_file.or(goal), blank, ..PuzzleRequest::default() }
    }
}

impl MetricOptions {
    pub fn add_to(&self, request: PuzzleRequest) -> PuzzleRequest {
        PuzzleRequest { metric: Some(self.metric), costs: self.costs.clone(), ..request }
    }
}

impl PuzzleOptions {
    pub fn request(&self) -> PuzzleRequest {
        self.metric.add_to(PuzzleRequest { repeats: self.repeats, ..self.board.request() })
    }
}
