//! Follows one view's groups as tiles slide, and finds their entries in the tables.

use std::sync::Arc;

use super::node::{Cell, Group, Node, Placement};
use crate::{
    Move, Size,
    tables::additive::{
        AdditiveTables, GroupState, Images, MAX_CELLS, MAX_GROUPS,
        index::{BlankCell, BlockFinder},
    },
};

/// A board with tables is at most five cells wide, so a tile passes at most four in reading order.
const MAX_PASSED: usize = 4;

/// A view's groups, as tables that say what a move changes.
pub(super) struct View<'a> {
    slides: [Arc<OrientedSlides>; MAX_GROUPS],
    /// Whether each move can change the order of any group's tiles.
    reorders: [bool; 4],
    pub group_of: [Group; MAX_CELLS],
    blocks: [BlockFinder<'a>; MAX_GROUPS],
    /// By how many words a tile's row moves when that tile passes another in reading order.
    row_changes: [[i32; MAX_CELLS]; MAX_CELLS],
}

/// By the blank's cell and its move.
type OrientedSlides = [[OrientedSlide; 4]; MAX_CELLS];

/// A slide as a group sees it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct OrientedSlide {
    /// The two cells that swap, as the group numbers them.
    swapped: u32,
    /// The blank's cell afterwards, likewise.
    blank: BlankCell,
    /// 1 if the tile moves down, -1 if up, and 0 if it keeps its place in reading order.
    direction: i8,
    /// The cells of the board that it then passes, padded with its own.
    passed: [Cell; MAX_PASSED],
}

/// Where a group's entry is in [`AdditiveTables::bits`].
#[derive(Clone, Copy, Default)]
pub(super) struct EntryPlace {
    pub word: u32,
    pub bit: u8,
}

impl<'a> View<'a> {
    /// `homes` gives, for each tile, the cell from which the view measures its distance.
    pub fn new(tables: &'a AdditiveTables, groups: &[GroupState], homes: &[u16]) -> Self {
        let group = |group: Group| &groups[group as usize % groups.len()];
        let mut last: Option<(&Images, Arc<OrientedSlides>)> = None;
        let slides = Group::ALL.map(group).map(|GroupState { images, .. }| {
            last.take_if(|(seen, _)| *seen != images);
            last.get_or_insert_with(|| (images, oriented_slides(tables.size, images).into()))
                .1
                .clone()
        });
        let reorders = |step: usize| {
            slides.iter().any(|slides| slides.iter().any(|it| it[step].direction != 0))
        };
        let mut view = View {
            reorders: std::array::from_fn(reorders),
            slides,
            group_of: [Group::default(); _],
            blocks: Group::ALL.map(|number| group(number).blocks(tables)),
            row_changes: [[0; _]; _],
        };
        for (group, state) in Group::ALL.into_iter().zip(groups) {
            let mut tile_at_home = [0; MAX_CELLS];
            for (tile, &home) in homes.iter().enumerate() {
                tile_at_home[usize::from(state.images[usize::from(home)])] = tile;
            }
            let tiles = || state.home_cells().map(|home| tile_at_home[home]).enumerate();
            for (rank, tile) in tiles() {
                view.group_of[tile] = group;
                // Passing changes only the Cantor digit of the greater of the two tiles.
                let words = state.row_step(rank) as i32;
                for (_, lesser) in tiles().take(rank) {
                    view.row_changes[tile][lesser] = -words;
                    view.row_changes[lesser][tile] = words;
                }
            }
        }
        view
    }

    /// Where a group's tiles are after `step` slides one of them, and their entry then.
    #[inline(always)]
    pub fn slide<const VIEWS: usize>(
        &self,
        node: &Node<VIEWS>,
        step: Move,
        tile: Cell,
        group: Group,
        Placement { occupied, mut row }: Placement,
    ) -> (Placement, EntryPlace) {
        let slide = &self.slides[group][node.blank][step as usize];
        let occupied = occupied ^ slide.swapped;
        // The children are in the order of their moves, so this branch is well predicted.
        if self.reorders[step as usize] {
            let changes = &self.row_changes[tile];
            let change: i32 = slide.passed.iter().map(|&cell| changes[node.tiles[cell]]).sum();
            row = row.wrapping_add_signed(change * i32::from(slide.direction));
        }
        let block = self.blocks[group].block(occupied, slide.blank);
        (
            Placement { occupied, row },
            EntryPlace { word: row + block / u32::BITS, bit: block as u8 },
        )
    }
}

fn oriented_slides(size: Size, images: &Images) -> OrientedSlides {
    let mut originals = [Cell::default(); MAX_CELLS];
    for (&image, cell) in images[..size.cells()].iter().zip(Cell::ALL) {
        originals[usize::from(image)] = cell;
    }
    let mut slides = [[OrientedSlide::default(); 4]; MAX_CELLS];
    for (cell, slides) in slides.iter_mut().enumerate().take(size.cells()) {
        for (step, blank) in size.neighbours(cell) {
            let [from, to] = [blank, cell].map(|cell| usize::from(images[cell]));
            let between = &originals[from.min(to) + 1..from.max(to)];
            let passed = std::array::from_fn(|at| *between.get(at).unwrap_or(&Cell::ALL[blank]));
            slides[step as usize] = OrientedSlide {
                swapped: 1 << from | 1 << to,
                blank: BlankCell::new(size, from),
                direction: if between.is_empty() { 0 } else { to.cmp(&from) as i8 },
                passed,
            };
        }
    }
    slides
}
