//! A plan's tables in memory, laid out so that vector lanes can read different groups at once.

use std::{io, sync::OnceLock};

use super::{
    build::build,
    catalogue::Catalogue,
    cells::MAX_CELLS,
    index::Index,
    partition::Family,
    pattern::{Pattern, PatternTable},
    plan::AdditivePlan,
    pruner,
};
use crate::{Size, platform::TableBuffer, tables::TableLoader};

#[derive(Debug)]
pub(crate) struct AdditiveTables {
    pub size: Size,
    families: Vec<Family>,
    /// By the blank's home.
    catalogues: [OnceLock<Catalogue>; MAX_CELLS],
    /// Every table's bits, end to end.
    pub bits: TableBuffer,
    /// Every index's data, end to end.
    pub lookups: TableBuffer,
    pub pruner: Vec<u32>,
    #[cfg(feature = "cache")]
    pub pruner_depth: usize,
    indexes: Vec<Index>,
    places: Vec<Place>,
}

/// Where one table is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pattern: Pattern,
    index: usize,
    pub first_lookup: usize,
    pub first_word: usize,
}

impl AdditiveTables {
    pub fn new(plan: &AdditivePlan, loader: TableLoader) -> io::Result<AdditiveTables> {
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
            load_pattern(place.pattern, index, bits, loader)?;
        }
        let (families, pruner) = (plan.families.clone(), load_pruner(plan, loader)?);
        Ok(AdditiveTables {
            size: plan.size,
            families,
            catalogues: Default::default(),
            bits,
            lookups,
            pruner,
            #[cfg(feature = "cache")]
            pruner_depth: plan.pruner_depth,
            indexes,
            places,
        })
    }

    pub(super) fn catalogue(&self, blank_home: usize) -> &Catalogue {
        self.catalogues[blank_home].get_or_init(|| {
            let patterns = Vec::from_iter(self.places.iter().map(|place| place.pattern));
            Catalogue::new(self.size, &self.families, &patterns, blank_home)
        })
    }

    /// The table of one of the families' patterns.
    pub(super) fn table(&self, pattern: Pattern) -> (PatternTable<'_>, Place) {
        let place = self.places.iter().find(|place| place.pattern == pattern);
        let place = *place.expect("every pattern of the plan is loaded");
        let (index, bits) = (&self.indexes[place.index], &self.bits[place.first_word..]);
        (PatternTable { pattern, index, bits }, place)
    }
}

/// Fills `bits`.
pub(super) fn load_pattern(
    pattern: Pattern,
    index: &Index,
    bits: &mut [u32],
    loader: TableLoader,
) -> io::Result<()> {
    loader.table(&pattern.name(), pattern.size, bits, |bits, keep_going| {
        build(pattern, index, bits, loader.threads, keep_going)
    })
}

pub(super) fn load_pruner(plan: &AdditivePlan, loader: TableLoader) -> io::Result<Vec<u32>> {
    let build = || pruner::build(plan.size, plan.pruner_depth, loader.threads);
    loader.small_table(&plan.pruner_name(), plan.size, build)
}
