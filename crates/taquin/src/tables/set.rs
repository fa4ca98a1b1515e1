//! A plan's tables in memory, laid out so that vector lanes can read different groups at once.

use std::io;

use super::{
    index::Index,
    loader::TableLoader,
    partition::Family,
    pattern::{Pattern, PatternTable},
    plan::Plan,
};
use crate::{Size, platform::TableBuffer, search::Reservation};

#[derive(Debug)]
pub(crate) struct TableSet {
    pub size: Size,
    pub tier: usize,
    pub families: Vec<Family>,
    /// Every table's bits, end to end.
    pub bits: TableBuffer,
    /// Every index's data, end to end.
    pub lookups: TableBuffer,
    pub pruner: Vec<u32>,
    #[cfg(feature = "cache")]
    pub pruner_depth: usize,
    indexes: Vec<Index>,
    places: Vec<Place>,
    /// Its part of the solver's memory.
    _reservation: Option<Reservation>,
}

/// Where one table is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pattern: Pattern,
    index: usize,
    pub first_lookup: usize,
    pub first_word: usize,
}

impl TableSet {
    pub fn new(plan: &Plan, loader: TableLoader) -> io::Result<TableSet> {
        let mut indexes = Vec::new();
        let mut places = Vec::new();
        let mut data = Vec::new();
        let mut words = 0;
        for alike in plan.patterns().chunk_by(|a, b| a.tiles() == b.tiles()) {
            let index = Index::new(plan.size, alike[0].tiles());
            for &pattern in alike {
                let (first_lookup, first_word) = (data.len(), words);
                places.push(Place { pattern, index: indexes.len(), first_lookup, first_word });
                words += index.table_words();
            }
            data.extend_from_slice(&index.data);
            indexes.push(index);
        }
        let (mut lookups, mut bits) =
            (TableBuffer::zeroed(data.len())?, TableBuffer::zeroed(words)?);
        lookups.copy_from_slice(&data);
        drop(data);
        for place in &places {
            let index = &indexes[place.index];
            let bits = &mut bits[place.first_word..][..index.table_words()];
            loader.pattern(place.pattern, index, bits)?;
        }
        let (families, pruner) = (plan.families.clone(), loader.pruner(plan)?);
        Ok(TableSet {
            size: plan.size,
            tier: plan.tier,
            families,
            bits,
            lookups,
            pruner,
            #[cfg(feature = "cache")]
            pruner_depth: plan.pruner_depth,
            indexes,
            places,
            _reservation: None,
        })
    }

    /// Keeps `reservation` for as long as the tables are in memory.
    pub(super) fn counted_by(self, reservation: Reservation) -> TableSet {
        TableSet { _reservation: Some(reservation), ..self }
    }

    /// The table of one of the families' patterns.
    pub(super) fn table(&self, pattern: Pattern) -> (PatternTable<'_>, Place) {
        let place = self.places.iter().find(|place| place.pattern == pattern);
        let place = *place.expect("every pattern of the plan is loaded");
        let (index, bits) = (&self.indexes[place.index], &self.bits[place.first_word..]);
        (PatternTable { pattern, index, bits }, place)
    }
}
