//! The tables that a solver and its clones hold in memory.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock},
};

use super::ladder::Ladder;
use crate::{Size, parallel::lock, rules::Position, search::Control, tables::Complete};

const SMALL: usize = Complete::MAX_CELLS;

#[derive(Debug, Default)]
pub(super) struct Shelf {
    /// By number of cells, which tells small normalised shapes apart, and by the blank's home.
    complete: [[OnceLock<Box<Complete>>; SMALL]; SMALL + 1],
    ladders: Mutex<HashMap<(Size, usize), Arc<Ladder>>>,
}

impl Shelf {
    pub fn complete(&self, size: Size, blank_home: usize) -> &Complete {
        self.complete[size.cells()][blank_home]
            .get_or_init(|| Complete::new(size, blank_home).into())
    }

    /// The same, with any building left out of the search's time.
    pub fn complete_for(&self, start: &Position, control: &Control) -> &Complete {
        match self.complete[start.size.cells()][start.blank_home].get() {
            Some(table) => table,
            None => control.off_the_clock(|| self.complete(start.size, start.blank_home)),
        }
    }

    pub fn ladder(&self, size: Size, blank_home: usize) -> Arc<Ladder> {
        let mut ladders = lock(&self.ladders);
        ladders
            .entry((size, blank_home))
            .or_insert_with(|| Ladder::new(size, blank_home).into())
            .clone()
    }

    /// Lets go of other shapes' tables until those that are left fit in `room` bytes.
    pub fn make_room(&self, keep: &Ladder, room: u64) {
        let ladders = lock(&self.ladders);
        let mut held = 0;
        for ladder in ladders.values().filter(|ladder| !std::ptr::eq(ladder.as_ref(), keep)) {
            held += ladder.bytes();
            if held > room {
                ladder.release();
            }
        }
    }
}
