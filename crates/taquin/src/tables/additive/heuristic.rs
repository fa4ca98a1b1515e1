//! Measures one board with the heuristics of a [`Catalogue`].

use std::{
    cmp::Reverse,
    sync::{Arc, OnceLock},
};

use super::{
    AdditiveTables,
    catalogue::{Catalogue, Images, Listing, OrientedGroup},
    cells::members,
    descent::Descent,
    index::{BlockFinder, Placement, low_bits},
    order,
    pattern::Pattern,
};
use crate::puzzle::Position;

/// A board, and what the tables say of it.
pub(crate) struct MeasuredBoard {
    pub tables: Arc<AdditiveTables>,
    pub position: Position,
    /// Each of the catalogue's groups. A short search needs only a few.
    groups: Vec<OnceLock<GroupState>>,
}

/// A lower bound on the distance to a goal: the greatest of its views' sums.
#[derive(Clone, Debug)]
pub(crate) struct PatternHeuristic {
    pub views: Vec<Vec<GroupState>>,
}

/// A group on the board that was measured, and the place of its table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroupState {
    /// The group's cells and homes are these images of the board's.
    pub images: Images,
    pattern: Pattern,
    pub placement: Placement,
    /// Its table's entry.
    pub distance: u32,
    pub manhattan: u32,
    /// Where its index starts in [`AdditiveTables::lookups`], and where that index's sets do.
    pub first_lookup: u32,
    #[cfg(any(test, target_arch = "x86_64"))]
    pub first_set: u32,
    /// Where its table starts in [`AdditiveTables::bits`], and the length of a row there.
    pub first_word: u32,
    pub row_words: u32,
}

/// One move in a tree of moves.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    /// The number of the branch before it.
    pub parent: u32,
    /// The blank's cell afterwards.
    pub blank: u8,
}

impl MeasuredBoard {
    pub fn new(tables: Arc<AdditiveTables>, position: Position) -> MeasuredBoard {
        let groups = vec![OnceLock::new(); tables.catalogue(position.blank_home).groups.len()];
        let board = MeasuredBoard { tables, position, groups };
        let Catalogue { views, heuristics, families, .. } = board.catalogue();
        let of_families = heuristics[..*families].iter().flat_map(|listing| &listing.views);
        let mut numbers = Vec::from_iter(of_families.flat_map(|&view| views[view].iter().copied()));
        numbers.sort();
        numbers.dedup();
        for (state, number) in board.measure(&numbers).into_iter().zip(numbers) {
            board.groups[number].get_or_init(|| state);
        }
        board
    }

    fn measure(&self, numbers: &[usize]) -> Vec<GroupState> {
        let groups = &self.catalogue().groups;
        let begin =
            |&number: &usize| GroupState::new(&self.tables, &groups[number], &self.position);
        let (states, mut descents): (Vec<_>, Vec<_>) = numbers.iter().map(begin).unzip();
        while descents.iter_mut().map(Descent::advance).filter(|&goes_on| goes_on).count() > 0 {}
        let finish =
            |(state, descent): (_, Descent)| GroupState { distance: descent.steps as u32, ..state };
        states.into_iter().zip(descents).map(finish).collect()
    }

    /// It is empty if the tables do not serve this home of the blank.
    pub fn catalogue(&self) -> &Catalogue {
        self.tables.catalogue(self.position.blank_home)
    }

    pub fn group(&self, number: usize) -> GroupState {
        *self.groups[number].get_or_init(|| self.measure(&[number])[0])
    }

    pub fn listing(&self, id: u64) -> Option<&Listing> {
        self.catalogue().heuristics.iter().find(|listing| listing.id == id)
    }

    pub fn heuristic(&self, id: u64) -> Option<PatternHeuristic> {
        let groups = |&view: &usize| {
            self.catalogue().views[view].iter().map(|&group| self.group(group)).collect()
        };
        let mut views: Vec<Vec<_>> = self.listing(id)?.views.iter().map(groups).collect();
        // The stronger view prunes more children, which the other then need not look up.
        views.sort_by_key(|view| Reverse(view.iter().map(|group| group.distance).sum::<u32>()));
        Some(PatternHeuristic { views })
    }

    /// The id and the estimate of the first family's heuristic whose estimate is the greatest.
    pub fn best_family(&self) -> Option<(u64, usize)> {
        let Catalogue { views, heuristics, families, .. } = self.catalogue();
        let sum = |&view: &usize| views[view].iter().map(|&it| self.group(it).distance).sum();
        let estimate = |listing: &Listing| listing.views.iter().map(sum).max().unwrap_or(0u32);
        let all = heuristics[..*families].iter().map(|it| (it.id, estimate(it) as usize));
        all.rev().max_by_key(|&(_, estimate)| estimate)
    }
}

impl GroupState {
    /// It lacks its distance, which the descent finds.
    fn new<'a>(
        tables: &'a AdditiveTables,
        group: &OrientedGroup,
        position: &Position,
    ) -> (GroupState, Descent<'a>) {
        let OrientedGroup { pattern, images, .. } = *group;
        let mut homes = Images::default().map(u16::from);
        for (&image, &home) in images.iter().zip(&position.homes) {
            homes[usize::from(image)] = images[usize::from(home)].into();
        }
        let (table, place) = tables.table(pattern);
        let placement = pattern.placement(&homes[..position.homes.len()]);
        let way_home = |cell| position.size.distance(cell, homes[cell].into()) as u32;
        let state = GroupState {
            images,
            pattern,
            placement,
            distance: 0,
            manhattan: members(placement.occupied).map(way_home).sum(),
            first_lookup: place.first_lookup as u32,
            #[cfg(any(test, target_arch = "x86_64"))]
            first_set: (place.first_lookup + table.index.first_set()) as u32,
            first_word: place.first_word as u32,
            row_words: table.index.row_bits() as u32 / u32::BITS,
        };
        (state, Descent::new(table, placement, images[position.blank].into()))
    }

    /// The same group with its tiles at home.
    pub fn solved(self) -> GroupState {
        GroupState { placement: self.pattern.solved(), distance: 0, manhattan: 0, ..self }
    }

    /// Its distance after each branch. The first is the board itself, and parents come first.
    pub fn distances(&self, tables: &AdditiveTables, branches: &[Branch]) -> Vec<u8> {
        let (table, _) = tables.table(self.pattern);
        let image = |branch: Branch| usize::from(self.images[usize::from(branch.blank)]);
        let mut placements = vec![self.placement; branches.len()];
        let mut entries = vec![None; branches.len()];
        for (number, &branch) in branches.iter().enumerate().skip(1) {
            let parent = branch.parent as usize;
            let (mut placement, from) = (placements[parent], image(branch));
            if placement.occupied >> from & 1 == 1 {
                placement = table.index.slide(placement, from, image(branches[parent]));
                entries[number] = Some(table.prefetched_entry(placement, from));
            }
            placements[number] = placement;
        }
        let mut distances = vec![self.distance as u8; branches.len()];
        for (number, (branch, entry)) in branches.iter().zip(entries).enumerate() {
            let before = distances[branch.parent as usize];
            distances[number] = entry.map_or(before, |entry| table.after_slide(before, entry));
        }
        distances
    }

    pub fn tiles(&self) -> usize {
        self.pattern.tiles()
    }

    /// Its tiles' homes, in reading order.
    pub fn home_cells(&self) -> impl Iterator<Item = usize> {
        members(self.pattern.homes)
    }

    /// Where the row for the order of its tiles starts in [`AdditiveTables::bits`].
    pub fn row_start(&self) -> u32 {
        self.first_word + order::row(self.placement.order) as u32 * self.row_words
    }

    /// How far that start moves when the Cantor digit of its tile of this rank rises by one.
    pub fn row_step(&self, rank: usize) -> u32 {
        order::digit_weight(rank, self.tiles()) as u32 * self.row_words
    }

    pub fn blocks<'a>(&self, tables: &'a AdditiveTables) -> BlockFinder<'a> {
        BlockFinder::new(&tables.lookups[self.first_lookup as usize..], low_bits(tables.size))
    }
}
