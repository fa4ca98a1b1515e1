//! Aims a set of tables at one goal.
//!
//! A partition serves every goal whose blank a symmetry takes to the partition's own, so the same
//! tables measure the way to the goal and the way back to the start.

use xxhash_rust::xxh3::xxh3_64;

use super::{TableSet, partition::Partition};
use crate::rules::{Position, Symmetry};

/// The most groups that a partition may have.
const MAX_GROUPS: usize = 8;
/// A third view saves fewer nodes than it costs.
const MAX_VIEWS: usize = 2;

/// A lower bound on the distance to a goal: the greatest of its views' estimates.
#[derive(Debug)]
pub(crate) struct PatternHeuristic {
    /// The same for the same groups and symmetries, in every set of tables and on every machine.
    pub id: u64,
    pub views: Vec<OrientedPartition>,
}

/// A partition seen through a symmetry, with one array for each fact about its groups.
#[derive(Debug, Default)]
pub(crate) struct OrientedPartition {
    /// Unless it is the identity, the symmetry takes a cell to `a + b × cell + c × row`, wrapping.
    pub turn: Option<[u32; 3]>,
    pub groups: Vec<GroupState>,
    pub tiles: [u32; MAX_GROUPS],
    pub row_bits: [u32; MAX_GROUPS],
    pub first_lookup: [u32; MAX_GROUPS],
    pub first_word: [u32; MAX_GROUPS],
}

/// A group on the board that was measured.
#[derive(Debug)]
pub(crate) struct GroupState {
    pub homes: u32,
    pub occupied: u32,
    pub order: u32,
    pub distance: u32,
}

impl PatternHeuristic {
    /// One for each family that fits the position's goal, having measured the position.
    pub fn all(tables: &TableSet, position: &Position) -> Vec<PatternHeuristic> {
        let seen: Vec<_> =
            Symmetry::all(tables.size).map(|it| (it, position.seen_through(it))).collect();
        let gauges = tables.families.iter().map(|family| {
            let views = seen.iter().flat_map(|(symmetry, seen)| {
                let fitting = family.iter().filter(|it| it.blank_home == seen.blank_home);
                fitting.map(|partition| OrientedPartition::new(tables, partition, *symmetry, seen))
            });
            PatternHeuristic::new(views.take(MAX_VIEWS).collect())
        });
        gauges.filter(|gauge| !gauge.views.is_empty()).collect()
    }

    fn new(views: Vec<OrientedPartition>) -> PatternHeuristic {
        let facts = views.iter().flat_map(|view| {
            view.groups.iter().map(|group| group.homes).chain(view.turn.unwrap_or_default())
        });
        PatternHeuristic {
            id: xxh3_64(&facts.flat_map(u32::to_le_bytes).collect::<Vec<_>>()),
            views,
        }
    }

    /// Its value for the board that was measured.
    pub fn estimate(&self) -> usize {
        let sum = |view: &OrientedPartition| {
            view.groups.iter().map(|group| group.distance as usize).sum()
        };
        self.views.iter().map(sum).max().unwrap_or(0)
    }
}

impl OrientedPartition {
    fn new(
        tables: &TableSet,
        partition: &Partition,
        symmetry: Symmetry,
        seen: &Position,
    ) -> OrientedPartition {
        let mut view = OrientedPartition::default();
        if symmetry != Symmetry::default() {
            let (images, width) = (symmetry.cells(tables.size), tables.size.width());
            let [first, beside, below] = [0, 1, width].map(|cell| i32::from(images[cell]));
            let by_row = below - first - (beside - first) * width as i32;
            view.turn = Some([first, beside - first, by_row].map(i32::cast_unsigned));
        }
        for (group, &pattern) in partition.groups.iter().enumerate() {
            let ((table, place), placement) = (tables.table(pattern), pattern.placement(seen));
            view.tiles[group] = pattern.tiles() as u32;
            view.row_bits[group] = table.index.row_bits() as u32;
            view.first_lookup[group] = place.first_lookup as u32;
            view.first_word[group] = place.first_word as u32;
            view.groups.push(GroupState {
                homes: pattern.homes,
                occupied: placement.occupied,
                order: placement.order,
                distance: table.distance(placement, seen.blank) as u32,
            });
        }
        view
    }
}
