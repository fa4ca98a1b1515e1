//! A plan's tables in memory, laid out so that vector lanes can read different groups at once.

use std::io;

use super::{
    index::Index,
    pattern::{Pattern, PatternTable},
    plan::Plan,
    supply::Supply,
    words::Words,
};
use crate::{Size, rules::Position};

/// The most groups that a view may have.
pub(crate) const MAX_GROUPS: usize = 8;

#[derive(Debug)]
pub(crate) struct TableSet {
    pub size: Size,
    pub views: Vec<LoadedView>,
    /// The sets of views that a search may choose from.
    pub choices: Vec<u32>,
    /// Every table's bits, end to end.
    pub bits: Words,
    /// Every index's data, end to end.
    pub lookups: Words,
    pub pruner: Vec<u32>,
    indexes: Vec<Index>,
}

/// A view, with one array for each fact about its groups.
#[derive(Debug, Default)]
pub(crate) struct LoadedView {
    pub mirrored: bool,
    pub groups: Vec<Pattern>,
    pub tiles: [u32; MAX_GROUPS],
    pub block_entries: [u32; MAX_GROUPS],
    pub first_lookup: [u32; MAX_GROUPS],
    pub first_word: [u32; MAX_GROUPS],
}

impl TableSet {
    pub fn new(plan: &Plan, supply: Supply) -> io::Result<TableSet> {
        let patterns = plan.patterns();
        let same_size = patterns.chunk_by(|a, b| a.tiles() == b.tiles());
        let indexes: Vec<_> = same_size.map(|run| Index::new(plan.size, run[0].tiles())).collect();
        let index_of =
            |pattern: Pattern| indexes.partition_point(|index| index.tiles < pattern.tiles());

        let lookup_starts = starts(indexes.iter().map(|index| index.data.len()));
        let mut lookups = Words::zeroed(lookup_starts[indexes.len()])?;
        for (index, &start) in indexes.iter().zip(&lookup_starts) {
            lookups[start..][..index.data.len()].copy_from_slice(&index.data);
        }
        let table_starts = starts(patterns.iter().map(|&p| indexes[index_of(p)].table_words()));
        let mut bits = Words::zeroed(table_starts[patterns.len()])?;
        for (&pattern, span) in patterns.iter().zip(table_starts.windows(2)) {
            supply.pattern(pattern, &indexes[index_of(pattern)], &mut bits[span[0]..span[1]])?;
        }

        let views = plan.views.iter().map(|view| {
            let mut loaded = LoadedView {
                mirrored: view.mirrored,
                groups: view.groups.clone(),
                ..Default::default()
            };
            for (group, &pattern) in view.groups.iter().enumerate() {
                let table = patterns.iter().take_while(|&&other| other != pattern).count();
                loaded.tiles[group] = pattern.tiles() as u32;
                loaded.block_entries[group] = indexes[index_of(pattern)].block_entries() as u32;
                loaded.first_lookup[group] = lookup_starts[index_of(pattern)] as u32;
                loaded.first_word[group] = table_starts[table] as u32;
            }
            loaded
        });
        let (views, pruner) = (views.collect(), supply.pruner(plan)?);
        Ok(TableSet {
            size: plan.size,
            views,
            choices: plan.choices.clone(),
            bits,
            lookups,
            pruner,
            indexes,
        })
    }

    /// For each group of each view: its number, its cells, its order's code and its distance.
    pub fn measure(&self, position: &Position) -> Vec<[u32; 4]> {
        let mut groups = Vec::new();
        for view in &self.views {
            let seen = if view.mirrored { &position.transposed() } else { position };
            for (group, &pattern) in view.groups.iter().enumerate() {
                let index = self.indexes.iter().find(|index| index.tiles == pattern.tiles());
                let (index, bits) = (
                    index.expect("each has an index"),
                    &self.bits[view.first_word[group] as usize..],
                );
                let placement = pattern.placement(seen);
                let distance =
                    PatternTable { pattern, index, bits }.distance(placement, seen.blank);
                groups.push([group as u32, placement.occupied, placement.order, distance as u32]);
            }
        }
        groups
    }
}

/// Where each of several arrays starts when they lie end to end, and then where the last ends.
fn starts(lengths: impl Iterator<Item = usize>) -> Vec<usize> {
    lengths.fold(vec![0], |mut starts, length| {
        starts.push(starts[starts.len() - 1] + length);
        starts
    })
}
