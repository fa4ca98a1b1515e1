//! The weights that a board uses, listed plainly. The library gets the same sums move by move.

use crate::network::{
    layout::{Layout, NO_HEADING, Spot, heading},
    tables::{BLANK, home},
};

/// The tiles' names on a board, then on its transpose.
pub type Views<const SIDE: usize> = [[[u8; SIDE]; SIDE]; 2];

/// The home and the cell of each tile, in reading order.
pub fn tiles<const SIDE: usize>(board: &[[u8; SIDE]; SIDE]) -> impl Iterator<Item = (Spot, Spot)> {
    let named = board.as_flattened().iter().enumerate().filter(|&(_, &name)| name != BLANK);
    named.map(|(cell, &name)| (home(SIDE, name), [cell % SIDE, cell / SIDE]))
}

/// The blank's cell, in reading order.
pub fn blank<const SIDE: usize>(board: &[[u8; SIDE]; SIDE]) -> usize {
    board.as_flattened().iter().position(|&name| name == BLANK).expect("there is a blank")
}

/// Lists the scalars that `views` uses, leaving out many that `other` uses as well.
pub fn scalars<const SIDE: usize>(views: &Views<SIDE>, other: &Views<SIDE>, list: &mut Vec<u32>) {
    let layout = Layout { side: SIDE };
    let mut add = |index: usize| list.push(index as u32);
    for (board, other) in views.iter().zip(other) {
        for (y, row) in board.iter().enumerate().filter(|&(y, row)| *row != other[y]) {
            let homes = row.map(|name| (name != BLANK).then(|| home(SIDE, name)));
            let mut left = NO_HEADING;
            for (x, &tile) in homes.iter().enumerate() {
                let right = tile.map_or(NO_HEADING, |home| heading(home, [x, y]));
                add(layout.neighbours(std::mem::replace(&mut left, right), right));
                let Some(tile) = tile else { continue };
                add(layout.single(tile, [x, y]));
                homes[..x].iter().flatten().for_each(|&left| add(layout.in_row(y, left, tile)));
            }
            add(layout.neighbours(left, NO_HEADING));
        }
    }
}
