//! Lists the heuristics that a set of tables gives for one home of the blank.
//!
//! A table serves every group of tiles that a symmetry takes to its own. So the same tables
//! measure the way to the goal and the way back to the start, and they share out the tiles in many
//! more ways than the partitions for which they were built.

use xxhash_rust::xxh3::xxh3_64;

use super::{
    cells::{MAX_CELLS, members},
    partition::Family,
    pattern::Pattern,
};
use crate::{Size, puzzle::Symmetry};

/// The most groups that a view may have.
pub(crate) const MAX_GROUPS: usize = 4;
/// The most views in one heuristic. A third saves fewer nodes than it costs.
pub(crate) const MAX_VIEWS: usize = 2;
/// The time to choose two views grows with the square of their number.
const MAX_MIXED_VIEWS: usize = 64;

#[derive(Debug)]
pub(crate) struct Catalogue {
    pub groups: Vec<OrientedGroup>,
    /// A *view* is a list of groups that share out all the tiles, so that their distances add up.
    pub views: Vec<Vec<usize>>,
    /// Those of the plan's families come first.
    pub heuristics: Vec<Listing>,
    /// How many those are.
    pub families: usize,
}

/// A table, and a symmetry through which it looks at the board.
#[derive(Debug)]
pub(crate) struct OrientedGroup {
    /// The homes of its tiles on the board.
    tiles: u32,
    pub(super) pattern: Pattern,
    pub(super) images: Images,
}

/// Where a symmetry takes each cell.
pub(crate) type Images = [u8; MAX_CELLS];

/// A heuristic, which is the greatest of its views' estimates.
#[derive(Debug)]
pub(crate) struct Listing {
    /// The same in every set of tables and on every machine. Checkpoints store it.
    pub id: u64,
    pub views: Vec<usize>,
}

impl Catalogue {
    pub fn new(size: Size, families: &[Family], patterns: &[Pattern], blank_home: usize) -> Self {
        let symmetries = Vec::from_iter(Symmetry::all(size).map(|symmetry| {
            let cells = symmetry.cells(size);
            std::array::from_fn(|cell| cells.get(cell).map_or(0, |&image| image as u8))
        }));
        let mut catalogue =
            Catalogue { groups: vec![], views: vec![], heuristics: vec![], families: 0 };
        for &pattern in patterns {
            symmetries.iter().for_each(|images| catalogue.add_group(pattern, images, blank_home));
        }
        for family in families {
            catalogue.add_family(size, family, &symmetries, blank_home);
        }
        catalogue.families = catalogue.heuristics.len();
        catalogue.add_views(&mut Vec::new(), ((1 << size.cells()) - 1) ^ 1 << blank_home);
        catalogue.add_pairs();
        catalogue
    }

    /// Where several tables serve one group, it takes the first. Fewer tables stay in the cache.
    fn add_group(&mut self, pattern: Pattern, images: &Images, blank_home: usize) {
        let tiles = tiles_seen_as(pattern, images);
        let fits = tiles >> blank_home & 1 == 0
            && Pattern::new(pattern.size, pattern.homes, images[blank_home].into()) == pattern;
        if fits && self.groups.iter().all(|group| group.tiles != tiles) {
            self.groups.push(OrientedGroup { tiles, pattern, images: *images });
        }
    }

    /// Adds the heuristic of a family's first views that fit the blank's home, if any do.
    fn add_family(&mut self, size: Size, family: &Family, symmetries: &[Images], home: usize) {
        let fitting = symmetries.iter().flat_map(|images| {
            let partitions = family.iter().filter(|it| it.blank_home == usize::from(images[home]));
            partitions.map(move |partition| (&partition.groups, images))
        });
        let (mut views, mut description) = (Vec::new(), Vec::new());
        for (patterns, images) in fitting.take(MAX_VIEWS) {
            assert!(patterns.len() <= MAX_GROUPS, "a search node has room for every group");
            let group = |&pattern| {
                let tiles = tiles_seen_as(pattern, images);
                self.groups.iter().position(|it| it.tiles == tiles).expect("its table is there")
            };
            views.push(self.add_view(patterns.iter().map(group).collect()));
            description.extend(patterns.iter().map(|pattern| pattern.homes));
            description.extend(symmetry_code(images, size));
        }
        if !views.is_empty() {
            self.heuristics.push(Listing { id: id(description), views });
        }
    }

    /// Adds the views that begin with the `chosen` groups, which leave some tiles `uncovered`.
    fn add_views(&mut self, chosen: &mut Vec<usize>, uncovered: u32) {
        let Some(first) = members(uncovered).next() else {
            self.add_view(chosen.clone());
            return;
        };
        for group in 0..self.groups.len() {
            let tiles = self.groups[group].tiles;
            let has_room = chosen.len() < MAX_GROUPS && self.views.len() < MAX_MIXED_VIEWS;
            if has_room && tiles >> first & 1 == 1 && tiles & !uncovered == 0 {
                chosen.push(group);
                self.add_views(chosen, uncovered ^ tiles);
                chosen.pop();
            }
        }
    }

    fn add_view(&mut self, mut view: Vec<usize>) -> usize {
        view.sort_by_key(|&group| self.groups[group].tiles);
        self.views.iter().position(|other| *other == view).unwrap_or_else(|| {
            self.views.push(view);
            self.views.len() - 1
        })
    }

    fn add_pairs(&mut self) {
        for second in 0..self.views.len() {
            for first in 0..second {
                let tiles = |view: usize| self.views[view].iter().map(|&it| self.groups[it].tiles);
                let mut description = [first, second].map(|view| Vec::from_iter(tiles(view)));
                description.sort();
                let id = id(description.concat());
                self.heuristics.push(Listing { id, views: vec![first, second] });
            }
        }
    }
}

/// The cells whose images are the pattern's homes.
fn tiles_seen_as(pattern: Pattern, images: &Images) -> u32 {
    (0..pattern.size.cells()).map(|cell| (pattern.homes >> images[cell] & 1) << cell).sum()
}

fn id(description: Vec<u32>) -> u64 {
    xxh3_64(&Vec::from_iter(description.into_iter().flat_map(u32::to_le_bytes)))
}

/// Zeros for the identity. Any other symmetry takes a cell to `first + by_cell × cell + by_row × row`,
/// in wrapping arithmetic.
fn symmetry_code(images: &Images, size: Size) -> [u32; 3] {
    if images[..size.cells()].is_sorted() {
        return [0; 3];
    }
    let [first, beside, below] = [0, 1, size.width()].map(|cell| u32::from(images[cell]));
    let by_cell = beside.wrapping_sub(first);
    let by_row = below.wrapping_sub(first).wrapping_sub(by_cell.wrapping_mul(size.width() as u32));
    [first, by_cell, by_row]
}
