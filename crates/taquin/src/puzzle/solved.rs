//! Turns a puzzle with few solved boards into one ordinary puzzle for each. A shortest solution is
//! the shortest to any of them, and finding it needs no tables of the goal's own.

use super::{Position, Problem, Rules, Symmetry, inverse};

/// Beyond this many cells the ordinary puzzle has no tables either.
const MAX_CELLS: usize = 25;

impl Rules {
    /// The tiles of every solved board, if there are so few that each should be tried. Checkpoints
    /// depend on their order.
    pub fn few_solved_boards(&self) -> Option<Vec<Vec<u16>>> {
        let size = self.size();
        // With more, so few boards can be told apart that the goal's own tables are quicker.
        let most = match size.cells() {
            _ if !self.has_ordinary_moves() => return None,
            cells if self.is_exact() => {
                return Some(vec![(0..cells).map(|it| it as u16).collect()]);
            }
            ..=12 => 24,
            13..=MAX_CELLS => 720,
            _ => return None,
        };
        // The cells that take any tile come last, so that every partial board can be finished.
        let mut cells: Vec<_> = (0..size.cells()).collect();
        cells.sort_by_key(|&cell| self.wanted(cell).is_none());
        let mut boards = vec![vec![u16::MAX; size.cells()]];
        for cell in cells {
            let mut fuller = Vec::new();
            for tile in (0..size.cells() as u16).filter(|&tile| self.accepts(cell, tile)) {
                for board in boards.iter().filter(|board| !board.contains(&tile)) {
                    if fuller.len() == most {
                        return None;
                    }
                    let mut tiles = board.clone();
                    tiles[cell] = tile;
                    fuller.push(tiles);
                }
            }
            boards = fuller;
        }
        Some(boards)
    }
}

impl Problem<'_> {
    /// The way to each of the [few solved boards](Rules::few_solved_boards) that can be reached.
    pub fn ordinary_ways(&self) -> Option<Vec<(Position, Symmetry)>> {
        if self.rules.is_ordinary() {
            return Some(vec![(self.start.clone(), Symmetry::default())]);
        }
        let ways = self.rules.few_solved_boards()?.into_iter().map(|goal| self.way_to(&goal));
        Some(ways.filter(|(way, _)| way.is_solvable()).collect())
    }

    /// The start, with each tile named after its cell in `goal`.
    pub fn start_towards(&self, goal: &[u16]) -> Position {
        self.start.renamed(&inverse(goal))
    }

    /// The start on its way to the board with these tiles, and the symmetry that normalised it.
    pub fn way_to(&self, goal: &[u16]) -> (Position, Symmetry) {
        let way = self.start_towards(goal);
        let symmetry = Symmetry::normalising(way.size, way.blank_home);
        (way.seen_through(symmetry), symmetry)
    }
}
