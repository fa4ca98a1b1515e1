use super::{
    MAX_CELLS,
    build::build_small,
    index::{Index, Placement},
    partition::Partitioner,
    pattern::{Pattern, PatternTable},
};
use crate::{Size, puzzle::Position};

/// Small additive tables for any shape and goal, built in memory and read one board at a time.
#[derive(Debug)]
pub(crate) struct SmallTables {
    groups: Vec<(Pattern, Index, Vec<u32>)>,
}

impl SmallTables {
    /// `None` beyond 25 cells.
    pub fn new(size: Size, blank_home: usize) -> Option<SmallTables> {
        let tiles = match size.cells() {
            ..=10 => 4,
            11..=16 => 6,
            17..=MAX_CELLS => 4,
            _ => return None,
        };
        let groups = Partitioner { size, blank_home }.bands(tiles).groups;
        Some(SmallTables::of_groups(
            size,
            blank_home,
            &Vec::from_iter(groups.iter().map(|it| it.homes)),
        ))
    }

    /// Each group is the set of its tiles' homes.
    pub fn of_groups(size: Size, blank_home: usize, groups: &[u32]) -> SmallTables {
        let table = |&homes: &u32| {
            let pattern = Pattern::new(size, homes, blank_home);
            let index = Index::new(size, pattern.tiles());
            let bits = build_small(pattern, &index);
            (pattern, index, bits)
        };
        SmallTables { groups: groups.iter().map(table).collect() }
    }

    /// Each group's placement.
    pub fn placements(&self, position: &Position) -> impl Iterator<Item = Placement> {
        self.groups.iter().map(|(pattern, ..)| pattern.placement(&position.homes))
    }

    /// A group's distance, with the blank wherever that gives the least.
    pub fn distance_with_any_blank(&self, group: usize, placement: Placement) -> usize {
        let table = self.tables().nth(group).expect("there is such a group");
        let regions = table.index.grid.regions(placement.occupied);
        regions.map(|it| table.distance(placement, it.trailing_zeros() as usize)).min().unwrap_or(0)
    }

    /// A lower bound on the number of moves that solve `position`, which must be solvable.
    pub fn distance(&self, position: &Position) -> usize {
        let placed = self.tables().map(|table| (table, table.pattern.placement(&position.homes)));
        placed.map(|(table, placement)| table.distance(placement, position.blank)).sum()
    }

    /// The distance, modulo 4, of the group that holds the tile with this home.
    pub fn residue(&self, position: &Position, home: usize) -> usize {
        let table = self.tables().find(|table| table.pattern.homes >> home & 1 == 1);
        let table = table.expect("every tile is in a group");
        table.residue(table.pattern.placement(&position.homes), position.blank)
    }

    fn tables(&self) -> impl Iterator<Item = PatternTable<'_>> {
        self.groups.iter().map(|(pattern, index, bits)| PatternTable {
            pattern: *pattern,
            index,
            bits,
        })
    }
}
