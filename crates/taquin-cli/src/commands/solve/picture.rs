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
    /// Read the board from a screenshot or a photo, as PNG, JPEG or WebP
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with_all = ["board", "file", "pairs", "repeats", "blank"]
    )]
    picture: Option<PathBuf>,

    /// The board's corners in the picture, clockwise from its top left, if it is not found
    #[arg(long, value_name = "X,Y,…", requires = "picture", allow_hyphen_values = true)]
    #[arg(value_parser = parse_corners)]
    corners: Option<[[f32; 2]; 4]>,

    /// The whole picture that the tiles were cut from; without it they are fitted by their edges
    #[arg(long, value_name = "FILE", requires = "picture")]
    whole: Option<PathBuf>,
}

fn parse_corners(text: &str) -> Result<[[f32; 2]; 4], &'static str> {
    let words = text.split([',', ' ', ';', '/']).filter(|word| !word.is_empty());
    let numbers: Vec<f32> = words.map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
    match numbers.as_chunks() {
        (&[a, b, c, d], []) => Ok([a, b, c, d]),
        _ => Err("the corners are eight numbers: x and y of each, in pixels"),
    }
}

impl Pictures {
    /// With `--picture`, what it shows or why it shows no board. A file that cannot be read is the
    /// outer error.
    pub fn read(
        &self,
        size: Option<Size>,
        goal: Option<&Goal>,
    ) -> anyhow::Result<Option<Result<Reading, String>>> {
        let Some(path) = &self.picture else { return Ok(None) };
        let mut scrambled = read_image(path)?;
        if let Some(corners) = self.corners {
            scrambled = scrambled.with_corners(corners)?;
        }
        let whole = self.whole.as_deref().map(read_image).transpose()?;
        let reading = picture::find(&scrambled, whole.as_ref(), size, goal);
        Ok(Some(reading.map_err(|error| with_advice(&error))))
    }
}

fn with_advice(error: &PictureError) -> String {
    let advice = match error {
        PictureError::NoBoard => "; crop it to the board, or give --size and --corners",
        PictureError::NoFit(_) => "; if the size is right add --whole, or else give --size",
        PictureError::NoMatch(_) => {
            "; check that --whole is the right picture, upright and cropped"
        }
        PictureError::NoBlank(_) => "; if a cell is, give --size or --corners",
        _ => "",
    };
    format!("{error}{advice}")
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
            goal: written_goal(reading),
            certainty: Certainty::of(reading),
        }
    }
}

/// As rows with slashes, even if it has a name.
fn written_goal(reading: &Reading) -> String {
    let target = reading.goal().target(reading.board().size());
    target.expect("a reading's goal has its size").to_string()
}

/// Where the blank must end, if only the pieces say so.
pub fn home_note(reading: &Reading) -> Option<String> {
    let size = reading.board().size();
    let home = reading.goal().board(size).ok()?.blank();
    let name = cell_name(size, home);
    (home + 1 < size.cells())
        .then(|| format!("note: the missing piece is that of {name}, so the blank ends there"))
}

/// What to check in a doubtful reading, and the command that then solves it.
pub fn doubt_note(reading: &Reading) -> String {
    let size = reading.board().size();
    let mut text = match reading.doubt() {
        Some(doubt) => format!("{doubt}"),
        None if reading.doubtful().len() == size.cells() => "no tile is clear".to_owned(),
        None => {
            let cells = reading.doubtful().into_iter().map(|cell| cell_name(size, cell));
            format!("these tiles are unclear: {}", Vec::from_iter(cells).join(", "))
        }
    };
    if let Some((first, second)) = reading.swapped() {
        let [first, second] = [first, second].map(|cell| cell_name(size, cell));
        text += &format!("; {first} and {second} were swapped, to make it solvable");
    }
    if !reading.is_numbered() {
        text += "\nEach number says where that piece belongs. --whole makes a reading surer.";
    }
    let board = reading.entry().write(reading.board());
    let options = match reading.goal() {
        goal if goal.board(size) == Goal::Last.board(size) && goal.is_exact() => String::new(),
        Goal::Labelled(target) => format!(" --repeats --goal \"{target}\""),
        goal => format!(" --goal \"{goal}\""),
    };
    format!(
        "warning: {text}\nCheck the board against the picture, correct it here, and run:\n  taquin solve \"{board}\"{options}"
    )
}

fn cell_name(size: Size, cell: usize) -> String {
    let (row, column) = size.row_column(cell);
    format!("row {} column {}", row + 1, column + 1)
}
