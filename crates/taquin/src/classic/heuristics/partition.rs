//! Additive pattern databases for groups of the user's choice, as the literature has them.
//!
//! An entry is the least over all places of the blank, so node counts agree with published ones.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::{
    Board,
    classic::SearchError,
    platform::threads::lock,
    puzzle::{Position, Symmetry, inverse},
    tables::additive::{MAX_CELLS, Placement, SmallTables},
};

/// The groups, by their tiles, and whether the board's reflection in the main diagonal counts too.
#[derive(Clone, Debug)]
pub(in crate::classic) struct Partition {
    pub groups: Vec<Vec<u16>>,
    pub reflects: bool,
}

pub(in crate::classic) struct PartitionTables {
    tables: Arc<SmallTables>,
    /// Where each view takes each cell.
    views: Vec<Vec<u16>>,
    /// A table holds one bit of each distance, and the rest takes a walk to the goal. So recent
    /// ones are kept: a group and its placement, above a byte for the distance.
    recent: Vec<AtomicU64>,
}

const RECENT_BITS: u32 = 20;

type Built = (Board, Vec<u32>, Arc<SmallTables>);

impl Partition {
    /// Builds its tables, unless they were the last to be built.
    pub fn tables(&self, goal: &Board) -> Result<PartitionTables, SearchError> {
        static LATEST: Mutex<Option<Built>> = Mutex::new(None);
        let (size, groups) = (goal.size(), self.homes(goal)?);
        let views: Vec<_> = Symmetry::all(size).take(if self.reflects { 2 } else { 1 }).collect();
        let keeps_goal =
            |view: &Symmetry| usize::from(view.cells(size)[goal.blank()]) == goal.blank();
        if self.reflects && !(size.width() == size.height() && views.iter().all(keeps_goal)) {
            let cause = "a reflection needs a square with the blank's home on its main diagonal";
            return Err(SearchError::Partition(cause.to_owned()));
        }
        let mut latest = lock(&LATEST);
        let known = latest.take().filter(|(built, homes, _)| built == goal && *homes == groups);
        let build = || Arc::new(SmallTables::of_groups(size, goal.blank(), &groups));
        let tables = known.map_or_else(build, |(.., tables)| tables);
        *latest = Some((goal.clone(), groups, tables.clone()));
        let views = views.iter().map(|view| view.cells(size)).collect();
        let recent = std::iter::repeat_with(AtomicU64::default).take(1 << RECENT_BITS).collect();
        Ok(PartitionTables { tables, views, recent })
    }

    /// Each group as the set of its tiles' homes.
    fn homes(&self, goal: &Board) -> Result<Vec<u32>, SearchError> {
        let cells = goal.size().cells();
        if cells > MAX_CELLS {
            return Err(SearchError::TooLarge {
                what: "pattern",
                reach: "25 cells",
                size: goal.size(),
            });
        }
        // With two tiles outside it, a group can reach every placement.
        let most = if cells <= 16 { 8.min(cells - 3) } else { 6 };
        let homes = inverse(goal.tiles());
        let mut taken = 0;
        let mut group = |tiles: &Vec<u16>| {
            if !(1..=most).contains(&tiles.len()) {
                return Err(format!("a group on {} has from 1 to {most} tiles", goal.size()));
            }
            let before = taken;
            for &tile in tiles {
                let home = homes.get(usize::from(tile)).filter(|_| tile > 0);
                let bit = 1u32 << home.ok_or_else(|| format!("{tile} is not one of the tiles"))?;
                if taken & bit != 0 {
                    return Err(format!("tile {tile} is in the partition twice"));
                }
                taken |= bit;
            }
            Ok(taken ^ before)
        };
        self.groups.iter().map(|tiles| group(tiles).map_err(SearchError::Partition)).collect()
    }
}

impl PartitionTables {
    pub fn estimate(&self, position: &Position) -> usize {
        let mut seen = position.clone();
        let estimate = |images: &Vec<u16>| {
            for (&image, &home) in images.iter().zip(&position.homes) {
                seen.homes[usize::from(image)] = images[usize::from(home)];
            }
            let distance = |(group, placement): (usize, Placement)| self.distance(group, placement);
            self.tables.placements(&seen).enumerate().map(distance).sum()
        };
        self.views.iter().map(estimate).max().unwrap_or(0)
    }

    fn distance(&self, group: usize, placement: Placement) -> usize {
        let key = (u64::from(placement.order) << 5 | group as u64) << MAX_CELLS
            | u64::from(placement.occupied);
        let slot =
            &self.recent[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize];
        let mut entry = slot.load(Relaxed);
        if entry >> 8 != key {
            entry = key << 8 | self.tables.distance_with_any_blank(group, placement) as u64;
            slot.store(entry, Relaxed);
        }
        usize::from(entry as u8)
    }
}
