//! Which tables serve which board.

use std::{sync::OnceLock, time::Duration};

use super::{
    TableCache,
    build::scratch_bytes,
    cells::Grid,
    order::{WORD_ORDERS, words},
    partition::{Family, Shape},
    pattern::Pattern,
};
use crate::Size;

/// A set of tables.
#[derive(Debug)]
pub(crate) struct Plan {
    pub size: Size,
    /// Its place among the plans for its shape.
    pub tier: usize,
    pub families: Vec<Family>,
    pub pruner_depth: usize,
    /// For each number of tiles, the number of blocks, which takes a moment to count.
    blocks: [OnceLock<usize>; 9],
}

impl Plan {
    /// The plans for a normalised shape, each faster and larger than the one before.
    pub fn tiers(size: Size, blank_home: usize) -> Vec<Plan> {
        let plan = |(tier, (pruner_depth, families))| Plan {
            size,
            tier,
            families,
            pruner_depth,
            blocks: Default::default(),
        };
        Shape { size, blank_home }.tiers().into_iter().enumerate().map(plan).collect()
    }

    /// Weak tables that serve every home of the blank, so that small boards have large trees.
    #[cfg(test)]
    pub fn with_groups_of(tiles: usize, size: Size) -> Plan {
        let family = (0..size.cells()).map(|blank_home| Shape { size, blank_home }.bands(tiles));
        Plan {
            size,
            tier: 0,
            families: vec![family.collect()],
            pruner_depth: 12,
            blocks: Default::default(),
        }
    }

    /// Each table, once.
    pub fn patterns(&self) -> Vec<Pattern> {
        let partitions = self.families.iter().flatten();
        let mut patterns: Vec<_> =
            partitions.flat_map(|partition| &partition.groups).copied().collect();
        patterns.sort_by_key(|pattern| (pattern.tiles(), pattern.homes, pattern.blank_home));
        patterns.dedup();
        patterns
    }

    pub fn pruner_name(&self) -> String {
        format!("{}-moves{}", self.size, self.pruner_depth)
    }

    /// The memory that a search with these tables needs.
    pub fn bytes(&self) -> u64 {
        self.missing_bytes(None) + 64 * self.blocks(self.largest().tiles()) as u64
    }

    /// The size of the tables that are not in `cache`.
    pub fn missing_bytes(&self, cache: Option<&TableCache>) -> u64 {
        self.missing(cache).map(|pattern| self.table_bytes(pattern)).sum()
    }

    /// The memory that building a table needs beside the tables themselves.
    pub fn scratch_bytes(&self) -> u64 {
        scratch_bytes(self.blocks(self.largest().tiles()), self.largest().tiles())
    }

    /// The memory that building and saving one table at a time needs.
    #[cfg(feature = "cache")]
    pub fn peak_bytes(&self) -> u64 {
        self.table_bytes(self.largest()) + self.scratch_bytes()
    }

    /// Roughly how long one core takes to load the tables. The costs leave the blocks
    /// uncounted, since counting them would take longer than an easy board does.
    pub fn loading_cost(&self) -> Duration {
        self.patterns().into_iter().map(|pattern| cost(pattern, 60, 5)).sum()
    }

    /// Roughly how long one core takes to build the tables that are not in `cache`.
    pub fn building_cost(&self, cache: Option<&TableCache>) -> Duration {
        self.missing(cache).map(|pattern| cost(pattern, 4000, 270)).sum()
    }

    /// Roughly how long one core takes for a random board of up to 16 cells with small tables.
    pub fn typical_search(&self) -> Duration {
        Duration::from_millis(10) / 3u32.pow(16 - self.size.cells() as u32)
    }

    fn missing(&self, cache: Option<&TableCache>) -> impl Iterator<Item = Pattern> {
        let is_cached =
            move |pattern: &Pattern| cache.is_some_and(|cache| cache.has(&pattern.name()));
        self.patterns().into_iter().filter(move |pattern| !is_cached(pattern))
    }

    fn largest(&self) -> Pattern {
        self.patterns().pop().expect("a plan has tables")
    }

    fn table_bytes(&self, pattern: Pattern) -> u64 {
        self.blocks(pattern.tiles()) as u64 * (words(pattern.tiles()) * WORD_ORDERS / 8) as u64
    }

    fn blocks(&self, tiles: usize) -> usize {
        let grid = Grid::new(self.size);
        *self.blocks[tiles]
            .get_or_init(|| grid.sets(tiles).map(|set| grid.regions(set).count()).sum())
    }
}

/// A time that is so many nanoseconds for each set of cells and for each of its words.
fn cost(pattern: Pattern, each_set: u64, each_word: u64) -> Duration {
    let cells = pattern.size.cells() as u64;
    let tiles = pattern.tiles();
    // The binomial coefficient.
    let sets = (0..tiles as u64).fold(1, |sets, taken| sets * (cells - taken) / (taken + 1));
    Duration::from_nanos(sets * (each_set + each_word * words(tiles) as u64))
}
