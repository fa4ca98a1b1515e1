//! `--picture` and `--whole`: the board comes from a picture of it.

use std::path::PathBuf;

use serde::Serialize;
use taquin::{
    Goal, Size,
    picture::{self, PictureError, Reading},
};
use taquin_api::Certainty;

use crate::input::read_image;

#[derive(clap::Args)]
pub struct Pictures {
    /// Read the board from a PNG, JPEG or WebP picture of a picture puzzle, cropped to the board
    #[arg(
        long,
        value_name = "FILE",
        requires = "size",
        conflicts_with_all = ["board", "file", "pairs", "repeats", "blank"]
    )]
    picture: Option<PathBuf>,

    /// The whole picture that the tiles were cut from; without it they are fitted by their edges
    #[arg(long, value_name = "FILE", requires = "picture")]
    whole: Option<PathBuf>,
}

impl Pictures {
    /// With `--picture`, what it shows or why it shows no board. A file that cannot be read is the
    /// outer error.
    pub fn read(
        &self,
        size: Option<Size>,
        goal: &Goal,
    ) -> anyhow::Result<Option<Result<Reading, String>>> {
        let Some((path, size)) = self.picture.as_ref().zip(size) else { return Ok(None) };
        let scrambled = read_image(path)?;
        let whole = self.whole.as_deref().map(read_image).transpose()?;
        let goal = Some(goal).filter(|&goal| *goal != Goal::Last);
        let reading = picture::read(&scrambled, whole.as_ref(), size, goal);
        Ok(Some(reading.map_err(|error| self.with_advice(&error))))
    }

    fn with_advice(&self, error: &PictureError) -> String {
        let advice = match (error.is_no_puzzle(), &self.whole) {
            (false, _) => "",
            (true, Some(_)) => {
                "; check --size, and that both pictures are upright and cropped to the board"
            }
            (true, None) => {
                "; check --size and that the picture is cropped to the board, or add --whole"
            }
        };
        format!("{error}{advice}")
    }
}

/// What JSON gains when the board came from a picture.
#[derive(Serialize)]
pub struct Seen {
    board: String,
    goal: String,
    #[serde(flatten)]
    certainty: Certainty,
}

impl Seen {
    pub fn new(reading: &Reading) -> Seen {
        Seen {
            board: reading.entry().write(reading.board()),
            goal: reading.goal().to_string(),
            certainty: Certainty::of(reading),
        }
    }
}

/// What a person should know before following the moves. `asked` is the goal in the options.
pub fn remarks(reading: &Reading, asked: &Goal) -> Vec<String> {
    let size = reading.board().size();
    let name = |cell: usize| {
        let (row, column) = size.row_column(cell);
        format!("row {} column {}", row + 1, column + 1)
    };
    let mut remarks = Vec::new();
    if let (Ok(found), Ok(asked)) = (reading.goal().board(size), asked.board(size))
        && found.blank() != asked.blank()
    {
        let home = name(found.blank());
        remarks.push(format!("note: the missing piece is that of {home}, so the blank ends there"));
    }
    if let Some((first, second)) = reading.swapped() {
        remarks.push(format!(
            "warning: the best reading is unsolvable, so the two least certain tiles were swapped: {} and {}",
            name(first),
            name(second)
        ));
    }
    if !reading.is_sure() {
        let cells = reading.doubtful().into_iter().map(name).collect::<Vec<_>>().join(", ");
        let board = reading.entry().write(reading.board());
        remarks.push(format!("warning: the picture was read as {board}, but these tiles are doubtful, so the moves may not restore it: {cells}"));
    }
    remarks
}
