use super::{Hint, ReadError, cells::Cell};
use crate::{Board, BoardError, Size};

/// The numbers that a text gave to the tiles and the blank, for showing a board as it was written.
///
/// A [`Board`] always has the tiles 1, 2, … and the blank 0, which is what the default says.
///
/// ```
/// let entry = taquin::notation::Dialect::new().board("0,1,-1,2")?;
/// assert_eq!(entry.board.tiles(), [1, 2, 0, 3]);
/// assert_eq!(entry.labels.label(3), Some(2));
/// assert_eq!(entry.labels.write(&entry.board), "0 1/x 2");
/// # Ok::<(), taquin::notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Labels {
    /// The label of tile 1, unless the blank has taken it.
    first: u32,
    blank: Option<u32>,
}

impl Default for Labels {
    fn default() -> Labels {
        Labels { first: 1, blank: Some(0) }
    }
}

impl Labels {
    /// The number that was written for `tile`. Only the blank, tile 0, may have none.
    pub fn label(self, tile: u16) -> Option<u32> {
        let Some(index) = tile.checked_sub(1) else { return self.blank };
        let label = self.first + u32::from(index);
        Some(label + u32::from(self.blank_is_among(label)))
    }

    /// The tile that was written as `label`. It need not be on the board.
    pub fn tile(self, label: u32) -> Option<u16> {
        if self.blank == Some(label) {
            return Some(0);
        }
        let index = label.checked_sub(self.first)? - u32::from(self.blank_is_among(label));
        u16::try_from(index.checked_add(1)?).ok()
    }

    /// The board on one line, with `/` between the rows.
    pub fn write(self, board: &Board) -> String {
        let name = |&tile: &u16| self.label(tile).map_or("x".to_owned(), |label| label.to_string());
        let row = |row: &[u16]| row.iter().map(name).collect::<Vec<_>>().join(" ");
        board.rows().map(row).collect::<Vec<_>>().join("/")
    }

    /// Whether the tiles' labels up to `last` have to step over the blank's.
    fn blank_is_among(self, last: u32) -> bool {
        self.blank.is_some_and(|blank| (self.first..=last).contains(&blank))
    }

    /// The board that `cells` spell, or the cause of their not being one, in their own labels.
    pub(super) fn read(
        cells: &[Cell],
        size: Size,
        blank: Option<u32>,
        line: usize,
    ) -> Result<(Board, Labels), ReadError> {
        let has = |number: usize| cells.contains(&Cell::Number(number as u32));
        let marked = cells.contains(&Cell::Blank);
        let labels = match blank {
            Some(blank) if blank > 0 => Labels { first: u32::from(!has(0)), blank: Some(blank) },
            None if marked && has(0) && !has(cells.len() - 1) => Labels { first: 0, blank: None },
            _ => Labels { first: 1, blank: (!marked || has(0)).then_some(0) },
        };
        let tile = |cell: &Cell| match *cell {
            Cell::Number(label) => labels.tile(label),
            _ => Some(0),
        };
        let tiles = cells.iter().map(|cell| tile(cell).unwrap_or(u16::MAX)).collect();
        let name = |tile: u16| match labels.label(tile) {
            Some(label) if tile > 0 => format!("tile {label}"),
            _ => "the blank".to_owned(),
        };
        let stray = || {
            let belongs = |cell: &&Cell| tile(cell).is_some_and(|at| usize::from(at) < cells.len());
            match cells.iter().find(|cell| !belongs(cell)) {
                Some(Cell::Number(label)) => Some(*label),
                _ => None,
            }
        };
        let cause = match (Board::new(size, tiles), stray()) {
            (Ok(board), None) => return Ok((board, labels)),
            (Err(BoardError::OutOfRange { missing: 0, .. }), Some(label)) => {
                return Err(ReadError::new(line, "there is no blank").with_hint(Hint::Blank(label)));
            }
            (Err(BoardError::OutOfRange { missing, .. }), Some(label)) => format!(
                "tile {label} does not belong on a {size} board and {} is missing",
                name(missing)
            ),
            (Err(BoardError::Repeated { tile, missing }), _) => {
                format!("{} appears twice and {} is missing", name(tile), name(missing))
            }
            (Err(error), _) => error.to_string(),
            (Ok(_), Some(label)) => format!("tile {label} does not belong on a {size} board"),
        };
        Err(ReadError::new(line, cause))
    }
}
