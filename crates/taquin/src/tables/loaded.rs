//! The tables that a solver and its clones hold in memory.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock},
};

use super::TableSelector;
use crate::{
    Size, platform::threads::lock, rules::Position, search::SearchContext, tables::ExactTable,
};

const SMALL: usize = ExactTable::MAX_CELLS;

#[derive(Debug, Default)]
pub(crate) struct LoadedTables {
    /// By number of cells, which tells small normalised shapes apart, and by the blank's home.
    complete: [[OnceLock<Box<ExactTable>>; SMALL]; SMALL + 1],
    ladders: Mutex<HashMap<(Size, usize), Arc<TableSelector>>>,
}

impl LoadedTables {
    pub fn complete(&self, size: Size, blank_home: usize) -> &ExactTable {
        self.complete[size.cells()][blank_home]
            .get_or_init(|| ExactTable::new(size, blank_home).into())
    }

    /// The same, with any building left out of the search's time.
    pub fn complete_for(&self, start: &Position, context: &SearchContext) -> &ExactTable {
        match self.complete[start.size.cells()][start.blank_home].get() {
            Some(table) => table,
            None => context.off_the_clock(|| self.complete(start.size, start.blank_home)),
        }
    }

    pub fn ladder(&self, size: Size, blank_home: usize) -> Arc<TableSelector> {
        let mut ladders = lock(&self.ladders);
        ladders
            .entry((size, blank_home))
            .or_insert_with(|| TableSelector::new(size, blank_home).into())
            .clone()
    }

    /// Lets go of other shapes' tables until those that are left fit in `room` bytes.
    pub fn make_room(&self, keep: &TableSelector, room: u64) {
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
