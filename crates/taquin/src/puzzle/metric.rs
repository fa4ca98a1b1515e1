use std::{fmt, str::FromStr};

use super::{Move, Shape, Size};

/// What counts as one move in the length of a solution.
///
/// A list of [`Move`]s always has one for each tile that slides, whatever the metric.
///
/// ```
/// use taquin::{Metric, Move::{Down, Right}};
///
/// assert_eq!(Metric::SingleTile.length(&[Right, Right, Down]), 3);
/// assert_eq!("mtm".parse::<Metric>()?.length(&[Right, Right, Down]), 2);
/// # Ok::<(), taquin::MetricError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// `stm`: each tile that slides counts.
    #[default]
    SingleTile,
    /// `mtm`: a slide of any number of tiles in one line counts once.
    MultiTile,
}

/// Text that names no metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a metric is stm, which counts tiles, or mtm, which counts slides of a whole line")]
#[non_exhaustive]
pub struct MetricError;

/// One move of a metric: the blank goes `tiles` cells in one direction.
///
/// It displays as one letter for each tile, such as `ll`, and slides are ordered as that text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slide {
    /// The blank's direction.
    pub step: Move,
    /// How many tiles slide.
    pub tiles: usize,
}

impl Slide {
    /// One move for each tile.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.step, self.tiles)
    }
}

/// A slide of one tile.
impl From<Move> for Slide {
    fn from(step: Move) -> Slide {
        Slide { step, tiles: 1 }
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves().try_for_each(|step| step.fmt(f))
    }
}

impl Metric {
    /// The length of `moves` in this metric.
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Metric::SingleTile => moves.len(),
            Metric::MultiTile => moves.chunk_by(Move::eq).count(),
        }
    }

    /// Groups `moves` into the slides that count as one move each.
    pub fn split<'a>(&self, moves: &'a [Move]) -> impl Iterator<Item = Slide> + use<'a> {
        let joins = *self == Metric::MultiTile;
        let runs = moves.chunk_by(move |a, b| joins && a == b);
        runs.map(|run| Slide { step: run[0], tiles: run.len() })
    }

    /// Whether a shortest solution may go on from a move in the direction `last` with one in the
    /// direction `step`. None undoes a move, or makes two where one would do.
    pub(crate) fn may_follow(self, last: Option<Move>, step: Move) -> bool {
        last.is_none_or(|last| step != last.opposite() && self.length(&[last, step]) == 2)
    }

    /// Every slide that counts as one move, for a blank in `cell`, with the cell that it reaches.
    pub(crate) fn slides(self, shape: &Shape, cell: usize) -> impl Iterator<Item = (Slide, usize)> {
        let most_tiles = match self {
            Metric::SingleTile => 1,
            Metric::MultiTile => Size::MAX_SIDE,
        };
        shape.neighbours(cell).flat_map(move |(step, first)| {
            let line = std::iter::successors(Some(first), move |&cell| shape.neighbour(cell, step));
            (1..=most_tiles).map(move |tiles| Slide { step, tiles }).zip(line)
        })
    }
}

/// `stm` or `mtm`.
impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Metric::SingleTile => "stm",
            Metric::MultiTile => "mtm",
        })
    }
}

impl FromStr for Metric {
    type Err = MetricError;

    fn from_str(text: &str) -> Result<Metric, MetricError> {
        let is_named = |metric: &Metric| text.trim().eq_ignore_ascii_case(&metric.to_string());
        [Metric::SingleTile, Metric::MultiTile].into_iter().find(is_named).ok_or(MetricError)
    }
}
