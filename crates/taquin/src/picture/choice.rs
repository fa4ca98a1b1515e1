//! Tries the readers in turn, until one is sure.

use super::{
    Doubt, Picture, PictureError, Reading,
    image::Quad,
    locate::{self, Location, Outlines},
    numbers::{self, NumberedBoard},
    pieces::Pieces,
};
use crate::{Goal, Size};

/// The most grids whose pieces are read, their cells in all, and the previews that are tried.
const MAX_GRIDS: usize = 4;
const MAX_CELLS: usize = 100;
const MAX_PREVIEWS: usize = 3;
/// A grid with less than this share of the best one's score is not read.
const RIVAL_SCORE: f32 = 0.3;
/// With a given size, a grid that fills the picture comes first if its score is this many times the
/// least that is read.
const FILLING_SCORE: f32 = 2.5;
/// Pieces replace a doubtful reading of numbers if they are surer by this much.
const PIECES_LEAD: f32 = 0.1;
/// An outlined grid of this many cells is clearly a board. Any other needs this merit in its reading.
const MIN_CLEAR_CELLS: usize = 9;
const MIN_MERIT: f32 = 0.45;
/// The marks that are read as numbers: in the picture as it stands, and at each other turn of it.
const UPRIGHT_MARKS: usize = 450;
const TURNED_MARKS: usize = 60;
/// The pixels of a copy that is straightened or turned for its numbers.
const COPY_PIXELS: usize = 300_000;

pub struct Request<'a> {
    pub picture: &'a Picture,
    pub whole: Option<&'a Picture>,
    pub size: Option<Size>,
    pub goal: Option<&'a Goal>,
}

impl Request<'_> {
    pub fn read(&self) -> Result<Reading, PictureError> {
        let mut numbered = self.numbers(0);
        if let Some(found) = numbered.take_if(|found| found.is_sure()) {
            return self.numbered(found);
        }
        let outlines = Outlines::of(self.picture);
        let locations = self.locations(&outlines);
        let faint = locations.first().and_then(|&location| self.faint_numbers(location));
        let mut numbered = most_legible(numbered.into_iter().chain(faint));
        if let Some(found) = numbered.take_if(|found| found.is_sure()) {
            return self.numbered(found);
        }
        let pieces =
            best(locations.iter().enumerate().map(|(rank, &it)| self.pieces(it, rank == 0)));
        let pieces = self.credible(pieces, locations.first());
        if pieces.as_ref().is_ok_and(Reading::is_sure) {
            return pieces;
        }
        // A table of numbers beside a picture puzzle can pass for a doubtful board.
        numbered.take_if(|found| {
            pieces.as_ref().is_ok_and(|it| it.merit() > found.sureness() + PIECES_LEAD)
        });
        // A camera that points straight down cannot tell which way is up.
        let is_upright = pieces.as_ref().is_ok_and(Reading::is_mostly_sure)
            || numbered.as_ref().is_some_and(NumberedBoard::is_mostly_legible);
        let turned = (1..4).filter(|_| !is_upright).filter_map(|quarters| self.numbers(quarters));
        let turned = turned.filter(NumberedBoard::is_mostly_legible).take(1);
        most_legible(numbered.into_iter().chain(turned))
            .map_or(pieces, |found| self.numbered(found))
    }

    /// A grid that was a mere guess must not be named as the board, in a reading or in a refusal.
    fn credible(
        &self,
        pieces: Result<Reading, PictureError>,
        likeliest: Option<&Location>,
    ) -> Result<Reading, PictureError> {
        let is_given = self.size.is_some() || self.picture.corners().is_some();
        let is_clear =
            likeliest.is_some_and(|grid| grid.is_outlined && grid.size.cells() >= MIN_CLEAR_CELLS);
        match pieces {
            _ if is_given => pieces,
            Ok(reading) if reading.doubt == Some(Doubt::Plain) => Err(PictureError::NoBoard),
            Ok(reading) if !is_clear && reading.merit() < MIN_MERIT => Err(PictureError::NoBoard),
            Err(error) if !is_clear && error.is_no_puzzle() => Err(PictureError::NoBoard),
            _ => pieces,
        }
    }

    /// The numbered board in the picture, once that is turned by some quarters.
    fn numbers(&self, quarters: usize) -> Option<NumberedBoard> {
        let marks = if quarters == 0 { UPRIGHT_MARKS } else { TURNED_MARKS };
        let part = match (self.picture.corners(), quarters) {
            (None, 0) => return numbers::read(self.picture, self.size, marks),
            (corners, _) => corners.unwrap_or(self.picture.frame()).turned(quarters),
        };
        let copy = self.picture.straightened(part, COPY_PIXELS);
        let found = numbers::read(&copy, self.size, marks)?;
        Some(NumberedBoard { corners: part.locate(found.corners, copy.frame()), ..found })
    }

    fn faint_numbers(&self, location: Location) -> Option<NumberedBoard> {
        let found = numbers::read_tiles(self.picture, location.corners, location.size)?;
        self.size.is_none_or(|size| size == found.board.size()).then_some(found)
    }

    fn numbered(&self, found: NumberedBoard) -> Result<Reading, PictureError> {
        let NumberedBoard { board, corners, confidence, has_rivals, .. } = found;
        let goal = self.goal.cloned().unwrap_or_default();
        goal.board(board.size())?;
        if matches!(goal, Goal::Labelled(_)) {
            return Err(PictureError::InexactGoal);
        }
        let reading = Reading {
            board,
            goal,
            confidence,
            swapped: None,
            corners,
            is_numbered: true,
            doubt: None,
        };
        Ok(reading.doubted_if(has_rivals, Doubt::SeveralBoards))
    }

    /// Where the board may be, the likeliest first.
    fn locations(&self, outlines: &Outlines) -> Vec<Location> {
        let corners = self.picture.corners();
        let filling = outlines.filling_board(self.size);
        let filling = Location { corners: corners.unwrap_or(self.picture.frame()), ..filling };
        let mut locations = outlines.boards(self.size);
        let least = locations.first().map_or(0.0, |best| RIVAL_SCORE * best.score);
        locations.truncate(MAX_GRIDS);
        let mut cells = 0;
        locations.retain(|location| {
            cells += location.size.cells();
            location.score >= least && cells <= MAX_CELLS
        });
        // A board that is nearly solved shows few edges, so a caller's word counts for more.
        match (self.size, corners) {
            (Some(_), Some(_)) => vec![filling],
            (Some(_), None) if filling.score >= FILLING_SCORE * least => {
                [vec![filling], locations].concat()
            }
            (None, None) => locations,
            _ => [locations, vec![filling]].concat(),
        }
    }

    /// The whole picture only ever adds a reading, so it cannot make the result worse.
    fn pieces(&self, location: Location, may_have_preview: bool) -> Result<Reading, PictureError> {
        let pieces = Pieces::cut(self.picture, location, self.goal)?;
        let part = |whole: &Picture| whole.corners().unwrap_or(whole.frame());
        let given = self.whole.iter().map(|whole| pieces.match_to(whole, part(whole)));
        let boards = may_have_preview.then_some(location.corners).into_iter();
        let previews = boards.flat_map(|board| locate::previews(self.picture, board));
        let previewed = |part: Quad| pieces.match_to(self.picture, part).ok().map(Ok);
        let alone = std::iter::once_with(|| pieces.fit_together());
        best(given.chain(previews.take(MAX_PREVIEWS).filter_map(previewed)).chain(alone))
    }
}

fn most_legible(boards: impl Iterator<Item = NumberedBoard>) -> Option<NumberedBoard> {
    boards.max_by(|a, b| a.merit().total_cmp(&b.merit()))
}

/// The first sure reading, or else the best one, or else the first refusal.
fn best(
    readings: impl Iterator<Item = Result<Reading, PictureError>>,
) -> Result<Reading, PictureError> {
    let mut best = None;
    for reading in readings {
        best = match (best, reading) {
            (_, Ok(reading)) if reading.is_sure() => return Ok(reading),
            (Some(Ok(old)), Ok(new)) if new.is_better_than(&old) => Some(Ok(new)),
            (None, reading) | (Some(Err(_)), reading @ Ok(_)) => Some(reading),
            (best, _) => best,
        };
    }
    best.unwrap_or(Err(PictureError::NoBoard))
}
