//! Requests that carry pictures.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};
use taquin::{
    Size,
    notation::Dialect,
    picture::{Picture, Reading},
};

use crate::{BoardDescription, Error, Job, Text, fields, limits::MAX_PIXELS};

/// A picture as a browser's canvas gives it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with width, height and rgba")]
pub struct Pixels {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Four bytes a pixel, row by row from the top, in Base64.
    pub rgba: String,
    /// The x and y of the board's corners, clockwise from its top left. By default the board is
    /// looked for, and a whole picture is taken as it is.
    pub corners: Option<[[f32; 2]; 4]>,
}

/// A scrambled puzzle for [`picture`] to read.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a picture")]
pub struct PictureRequest {
    /// Such as `4x4`. By default it is found.
    pub size: Option<String>,
    /// A goal's name, or a board. The default is `last` for numbered tiles, and for pieces of a
    /// picture whatever they show.
    pub goal: Option<Text>,
    /// The scrambled puzzle.
    pub picture: Pixels,
    /// The picture that the tiles were cut from.
    pub whole: Option<Pixels>,
}

/// The puzzle that a picture shows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PictureReading {
    /// The piece in each cell belongs where `goal` has its tile.
    #[serde(flatten)]
    pub puzzle: BoardDescription,
    /// How far to trust it.
    #[serde(flatten)]
    pub certainty: Certainty,
}

/// Where and how a board was read, and how surely. Cells count from 0, in reading order.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Certainty {
    /// Whether no cell is doubtful.
    pub sure: bool,
    /// For each cell, from 0 to 1, to three decimals.
    pub confidence: Vec<f64>,
    /// The cells that a person should check.
    pub doubtful: Vec<usize>,
    /// Why every cell is doubtful, if there is one cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
    /// The two cells whose pieces were swapped, if the best reading was unsolvable and uncertain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swapped: Option<(usize, usize)>,
    /// The x and y of the board's corners in the picture, clockwise from its top left.
    pub corners: [[i32; 2]; 4],
    /// Whether the tiles were known by their numbers, and not by their pieces of a picture.
    pub numbered: bool,
}

/// A whole picture in which to find the pieces that are [`alike`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with size and picture")]
pub struct AlikeRequest {
    /// Such as `4x4`.
    pub size: String,
    /// The whole picture.
    pub picture: Pixels,
}

/// Which pieces of a picture look the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Alike {
    /// For each cell, the first cell whose piece looks the same. Cells count from 0.
    pub classes: Vec<usize>,
}

/// Finds and reads the board in a picture. A picture that is no such puzzle is an error.
pub fn picture(request: PictureRequest) -> Result<Job<PictureReading>, Error> {
    let size: Option<Size> = request.size.map(|size| size.parse()).transpose()?;
    let dialect = size.into_iter().fold(Dialect::new(), Dialect::size);
    let goal = request.goal.map(|Text(goal)| dialect.goal(&goal));
    let goal = fields::in_goal(goal.transpose()).map_err(Error::without_advice)?;
    let scrambled = request.picture.decode()?;
    let whole = request.whole.map(Pixels::decode).transpose();
    let whole = whole.map_err(|error| error.within("whole picture"))?;
    Ok(Job::new(move |_, _| {
        let reading = taquin::picture::find(&scrambled, whole.as_ref(), size, goal.as_ref())?;
        let puzzle = BoardDescription::new(&reading.entry(), reading.goal())?;
        Ok(PictureReading { puzzle, certainty: Certainty::of(&reading) })
    }))
}

/// Cuts a whole picture into pieces, and says which look the same.
pub fn alike(request: AlikeRequest) -> Result<Job<Alike>, Error> {
    let size: Size = request.size.parse()?;
    let whole = request.picture.decode()?;
    Ok(Job::new(move |_, _| Ok(Alike { classes: taquin::picture::alike(&whole, size)? })))
}

impl Certainty {
    /// That of this reading.
    pub fn of(reading: &Reading) -> Certainty {
        let rounded = |&confidence: &f32| (f64::from(confidence) * 1e3).round() / 1e3;
        Certainty {
            sure: reading.is_sure(),
            confidence: reading.confidence().iter().map(rounded).collect(),
            doubtful: reading.doubtful(),
            doubt: reading.doubt().map(|doubt| doubt.to_string()),
            swapped: reading.swapped(),
            corners: reading.corners().map(|corner| corner.map(|at| at.round() as i32)),
            numbered: reading.is_numbered(),
        }
    }
}

impl Pixels {
    fn decode(self) -> Result<Picture, Error> {
        let Pixels { width, height, rgba, corners } = self;
        if width.saturating_mul(height) > MAX_PIXELS {
            let cause =
                format!("a picture has at most {MAX_PIXELS} pixels here, not {width}x{height}");
            return Err(Error::new(cause));
        }
        let bytes = STANDARD.decode(rgba);
        let bytes = bytes.map_err(|error| Error::new(format!("rgba is not Base64: {error}")))?;
        let needed = 4 * (width * height);
        if bytes.len() != needed {
            let found = bytes.len();
            return Err(Error::new(format!(
                "{width}x{height} pixels need {needed} bytes of rgba, not {found}"
            )));
        }
        let picture = Picture::new(width, height, &bytes)?;
        match corners {
            Some(corners) => Ok(picture.with_corners(corners)?),
            None => Ok(picture),
        }
    }
}
