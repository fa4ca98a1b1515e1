//! Reads tiles that are pieces of a picture: by matching them to it, or by their edges alone.

mod alike;
mod grid;
mod jigsaw;
mod placement;
mod raster;
mod whole;

use super::{Doubt, Picture, PictureError, Reading, image::Quad, locate::Location};
use crate::{Board, Goal, Size};
use grid::Grid;
use raster::Raster;

/// A board that has been straightened.
pub struct Pieces {
    raster: Raster,
    location: Location,
    /// The goal's board, if there is a goal.
    solved: Option<Board>,
}

impl Pieces {
    pub fn cut(
        picture: &Picture,
        location: Location,
        goal: Option<&Goal>,
    ) -> Result<Pieces, PictureError> {
        if goal.is_some_and(|goal| !goal.is_exact()) {
            return Err(PictureError::InexactGoal);
        }
        let solved = goal.map(|goal| goal.board(location.size)).transpose()?;
        let raster = Raster::straighten(picture, location.corners, location.size)?;
        Ok(Pieces { raster, location, solved })
    }

    /// Matches them to the whole picture, which lies within `part` of `whole`. A game may have
    /// stretched that to the board's shape, or cut out its middle.
    pub fn match_to(&self, whole: &Picture, part: Quad) -> Result<Reading, PictureError> {
        let aspect = |[width, height]: [f32; 2]| width / height;
        let stretch = aspect(self.location.corners.extent()) / aspect(part.extent());
        let mut framings = vec![Raster::straighten(whole, part, self.raster.size)?];
        if (stretch - 1.0).abs() > 0.03 {
            let margins = [stretch, 1.0 / stretch].map(|kept| (1.0 - kept.min(1.0)) / 2.0);
            let middle = Quad::rectangle(margins, margins.map(|margin| 1.0 - margin));
            let middle = Quad(middle.0.map(part.projection()));
            framings.extend(Raster::straighten(whole, middle, self.raster.size).ok());
        }
        Ok(self.reading(whole::place(&self.raster, &framings, self.blank_home())?))
    }

    /// Fits them together by their edges.
    pub fn fit_together(&self) -> Result<Reading, PictureError> {
        let reading = self.reading(jigsaw::place(&self.raster, self.blank_home())?);
        Ok(reading.doubted_if(!self.location.is_outlined, Doubt::Outline))
    }

    fn blank_home(&self) -> Option<usize> {
        self.solved.as_ref().map(Board::blank)
    }

    fn reading(&self, placement: placement::Placement) -> Reading {
        placement.into_reading(self.raster.size, self.location.corners, self.solved.clone())
    }
}

/// For each cell of a whole picture, the first one whose piece looks the same.
pub fn alike(whole: &Picture, size: Size) -> Result<Vec<usize>, PictureError> {
    let raster = Raster::straighten(whole, whole.corners().unwrap_or(whole.frame()), size)?;
    Ok(alike::classes(&raster, &Grid::even(size)))
}
