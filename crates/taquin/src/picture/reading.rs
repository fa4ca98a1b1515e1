//! What was read from a picture, and how far to trust it.

use std::fmt;

use super::image::Quad;
use crate::{Board, Goal, notation::Entry};

/// A tile with less confidence than this is doubtful.
pub const SURE: f32 = 0.95;

/// A board as it was read from a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(super) board: Board,
    pub(super) goal: Goal,
    pub(super) confidence: Vec<f32>,
    pub(super) swapped: Option<(usize, usize)>,
    pub(super) corners: Quad,
    pub(super) is_numbered: bool,
    pub(super) doubt: Option<Doubt>,
}

/// Why a reading is doubtful as a whole, however clear its tiles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The picture shows more than one board, and the first was read.
    SeveralBoards,
    /// The board may reach further than what was read.
    Outline,
    /// Most pieces look the same.
    Plain,
    /// The pieces are in order already.
    Uncut,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Doubt::SeveralBoards => "the picture shows several boards, and this is the first",
            Doubt::Outline => "the board's outline is unclear, so this may be only a part of it",
            Doubt::Plain => "most pieces look the same, so this may be no puzzle",
            Doubt::Uncut => "the pieces are in order, as in a picture that was never cut",
        })
    }
}

impl Reading {
    pub(super) fn doubted_if(mut self, holds: bool, doubt: Doubt) -> Reading {
        if holds {
            self.confidence.iter_mut().for_each(|tile| *tile = tile.min(0.5));
            self.doubt = Some(doubt);
        }
        self
    }

    /// The share of the cells that are expected to be right.
    pub(super) fn merit(&self) -> f32 {
        self.confidence.iter().sum::<f32>() / self.confidence.len() as f32
    }

    /// Whether it should replace a reading of a likelier grid, or by a surer method.
    pub(super) fn is_better_than(&self, earlier: &Reading) -> bool {
        self.doubt.is_none() && self.merit() > 1.3 * earlier.merit()
    }

    pub(super) fn is_mostly_sure(&self) -> bool {
        self.merit() > 0.55
    }

    /// The board, which may be unsolvable. The piece in each cell belongs where the [goal's board](Goal::board) has its tile.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal to solve it for. Tiles that look the same are alike in it, and their label is the
    /// least of their numbers.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The board with its goal, for writing: alike tiles have one label.
    pub fn entry(&self) -> Entry {
        Entry::towards(self.board.clone(), self.goal.clone())
    }

    /// For each cell, from 0 to 1, how sure it is that its tile was read rightly.
    pub fn confidence(&self) -> &[f32] {
        &self.confidence
    }

    /// The cells that a person should check.
    pub fn doubtful(&self) -> Vec<usize> {
        (0..self.confidence.len()).filter(|&cell| self.confidence[cell] < SURE).collect()
    }

    /// Whether no cell is doubtful.
    pub fn is_sure(&self) -> bool {
        self.doubtful().is_empty()
    }

    /// Why every cell is doubtful, if there is one cause.
    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }

    /// The two cells whose pieces were swapped, if the best reading was both unsolvable and
    /// uncertain. Both are doubtful.
    pub fn swapped(&self) -> Option<(usize, usize)> {
        self.swapped
    }

    /// Where the board lies in the picture, as [`with_corners`](super::Picture::with_corners)
    /// takes it.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        self.corners.0
    }

    /// Whether the tiles were known by their numbers, and not by their pieces of a picture.
    pub fn is_numbered(&self) -> bool {
        self.is_numbered
    }
}
