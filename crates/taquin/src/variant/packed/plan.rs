//! Which tables serve which goal.
//!
//! A table merges neighbouring classes into a few colours. Several tables whose borders run in
//! different places prune far more than one larger table does.

use std::{io, sync::Arc, time::Duration};

use super::{
    build::{build, scratch_bytes},
    graph::Graph,
    pattern::{Colouring, Pattern, Want},
    search::MAX_TABLES,
    table::Table,
    word::Word,
};
use crate::{
    Size,
    platform::TableBuffer,
    tables::{TableCache, TableLoader},
};

/// The most nodes in one table of each tier. Four of the largest take 160 MiB, and 240 MiB while
/// they are built.
const TIER_NODES: [u64; 4] = [1 << 17, 1 << 20, 1 << 23, 160 << 20];
/// Tables of fewer nodes are built in a few milliseconds, and not kept on disk.
const CACHED_NODES: u64 = 1 << 18;
/// Roughly what one core takes to build a node's entry, and to load a byte.
const BUILDING_NANOS: u64 = 35;
const LOADING_PICOS: u64 = 500;

/// A set of tables.
#[derive(Debug, PartialEq)]
pub(crate) struct Plan {
    colourings: Vec<Colouring>,
    /// Those of the colourings, each once.
    patterns: Vec<Pattern>,
}

impl Plan {
    /// The plans for a goal, each faster and larger than the one before.
    pub(super) fn tiers(goal: &Pattern) -> Vec<Plan> {
        let orders = cell_orders(goal.size).map(|cells| class_order(goal, &cells));
        let mut tiers = Vec::from(TIER_NODES.map(|most_nodes| {
            let mut colourings =
                distinct(orders.iter().map(|order| merge(goal, order, most_nodes)));
            colourings.truncate(MAX_TABLES);
            let patterns = distinct(colourings.iter().map(|colouring| colouring.pattern.clone()));
            Plan { colourings, patterns }
        }));
        tiers.dedup();
        tiers
    }

    /// The memory that a search with these tables needs.
    pub fn bytes(&self) -> u64 {
        self.patterns.iter().map(table_bytes).sum()
    }

    /// The memory that building a table needs beside the tables themselves.
    pub fn scratch_bytes(&self) -> u64 {
        self.patterns.iter().map(|pattern| scratch_bytes(pattern.nodes())).max().unwrap_or(0)
    }

    /// Roughly how long one core takes to load the tables, and to build those that are never kept.
    pub(super) fn loading_cost(&self) -> Duration {
        let unkept = self.patterns.iter().filter(|pattern| !is_kept(pattern));
        let building: u64 = unkept.map(|pattern| pattern.nodes() * BUILDING_NANOS).sum();
        Duration::from_nanos(self.bytes() * LOADING_PICOS / 1000 + building)
    }

    /// Roughly how long one core takes to build the tables that are not in `cache`.
    pub fn building_cost(&self, cache: Option<&TableCache>) -> Duration {
        Duration::from_nanos(
            self.missing(cache).map(|pattern| pattern.nodes() * BUILDING_NANOS).sum(),
        )
    }

    pub(super) fn load(&self, loader: TableLoader) -> io::Result<Vec<Table>> {
        let load = |pattern| Ok(Arc::new(load(pattern, loader)?));
        let buffers = self.patterns.iter().map(load).collect::<io::Result<Vec<_>>>()?;
        let table = |colouring: &Colouring| {
            let index = self.patterns.iter().position(|pattern| *pattern == colouring.pattern);
            Table::new(colouring, buffers[index.expect("every pattern is listed")].clone())
        };
        Ok(self.colourings.iter().map(table).collect())
    }

    /// Those that are worth keeping on disk, but are not in `cache`.
    fn missing(&self, cache: Option<&TableCache>) -> impl Iterator<Item = &Pattern> {
        let is_cached =
            move |pattern: &Pattern| cache.is_some_and(|cache| cache.has(&pattern.name()));
        self.patterns.iter().filter(move |pattern| is_kept(pattern) && !is_cached(pattern))
    }
}

#[cfg(feature = "cache")]
impl Plan {
    /// The size on disk of the tables that are not in `cache`.
    pub fn missing_bytes(&self, cache: Option<&TableCache>) -> u64 {
        self.missing(cache).map(table_bytes).sum()
    }

    /// Makes sure that the cache holds all of it, with one table in memory at a time.
    pub fn save_all(&self, loader: TableLoader) -> io::Result<()> {
        self.missing(None).try_for_each(|pattern| load(pattern, loader).map(drop))
    }
}

fn is_kept(pattern: &Pattern) -> bool {
    pattern.nodes() >= CACHED_NODES
}

fn table_bytes(pattern: &Pattern) -> u64 {
    (pattern.table_words() * size_of::<u32>()) as u64
}

fn load(pattern: &Pattern, loader: TableLoader) -> io::Result<TableBuffer> {
    let Pattern { size, metric, .. } = *pattern;
    let loader = TableLoader { cache: loader.cache.filter(|_| is_kept(pattern)), ..loader };
    let mut words = TableBuffer::zeroed(pattern.table_words())?;
    loader.table(&pattern.name(), size, &mut words, |words, keep_going| {
        if size.cells() <= u64::MAX_CELLS {
            build(pattern, &Graph::<u64>::new(size, metric), words, loader.threads, keep_going)
        } else {
            build(pattern, &Graph::<u128>::new(size, metric), words, loader.threads, keep_going)
        }
    })?;
    Ok(words)
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Ways to go through the cells, so that runs of them are compact. On 4x4 the first and third make
/// `0abb aabb cccc dddd` and `0aaa bbcc bbcc dddd`, the best pair of those tried on random boards,
/// and the second and fourth make their transposes. The last stands in where two are the same.
fn cell_orders(size: Size) -> [Vec<usize>; 5] {
    /// Whether a line is among those that are crossed rather than followed, out of so many lines.
    type Band = fn(usize, usize) -> bool;
    let first_half: Band = |line, lines| line < lines / 2;
    let inner: Band = |line, lines| line > 0 && line < lines - 1;
    let none: Band = |_, _| false;
    let order = |is_in_band: Band, by_columns: bool| {
        let lines = if by_columns { size.width() } else { size.height() };
        let first_of_band = (0..lines).find(|&line| is_in_band(line, lines));
        let mut cells: Vec<_> = (0..size.cells()).collect();
        cells.sort_by_key(|&cell| {
            let (row, column) = size.row_column(cell);
            let (line, along) = if by_columns { (column, row) } else { (row, column) };
            (first_of_band.filter(|_| is_in_band(line, lines)).unwrap_or(line), along, line)
        });
        cells
    };
    [(first_half, false), (first_half, true), (inner, false), (inner, true), (none, false)]
        .map(|(band, by_columns)| order(band, by_columns))
}

/// The classes, by where their homes come on average among `cells`. One with no homes is last.
fn class_order(goal: &Pattern, cells: &[usize]) -> Vec<u8> {
    let mut classes: Vec<_> = (0..goal.counts.len() as u8).collect();
    classes.sort_by_cached_key(|&class| {
        let homes =
            (0..cells.len()).filter(|&index| goal.wants[cells[index]] == Want::Colour(class));
        homes.clone().sum::<usize>().checked_div(homes.count()).unwrap_or(usize::MAX)
    });
    classes
}

/// Merges the two neighbours in `order` that have fewest tiles, until the table is small enough.
fn merge(goal: &Pattern, order: &[u8], most_nodes: u64) -> Colouring {
    let mut runs: Vec<_> = order.iter().map(|&class| vec![class]).collect();
    let mut merged = goal.clone();
    loop {
        let tiles = |run: &Vec<u8>| run.iter().map(|&class| goal.counts[usize::from(class)]).sum();
        merged.counts = runs.iter().map(tiles).collect();
        // Ties go to the last pair, which leaves the short run by the blank's home.
        let smallest =
            (1..runs.len()).rev().min_by_key(|&run| merged.counts[run - 1] + merged.counts[run]);
        let Some(second) = smallest.filter(|_| merged.nodes() > most_nodes) else { break };
        let classes = runs.remove(second);
        runs[second - 1].extend(classes);
    }
    let mut groups = vec![0; order.len()];
    for (group, run) in (0..).zip(runs) {
        run.into_iter().for_each(|class| groups[usize::from(class)] = group);
    }
    Colouring::new(goal, &groups)
}
