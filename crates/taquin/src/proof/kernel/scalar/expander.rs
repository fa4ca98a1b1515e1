//! Makes the children of a batch of nodes, and keeps those within the tree's limits.
//!
//! Each pass goes over the whole batch. One prefetches the entries that the next reads, so the
//! cache misses overlap. No pass branches on whether a child survives, which is unpredictable: it
//! writes the child at the end of a list, and lengthens the list only if the child survives.

use super::{
    ONE_WAY,
    node::{Cell, Group, Groups, Node},
    slides::{Slide, slides},
    view::{Entry, View},
};
use crate::{
    Move, Simd,
    platform::prefetch,
    proof::{
        kernel::{MAX_BATCH, Trail},
        tree::SearchTree,
    },
    rules::inverse,
    tables::{MAX_CELLS, TableSet, pruner},
};

const MAX_CHILDREN: usize = 4 * MAX_BATCH;

pub(in crate::proof) struct Expander<'a, const VIEWS: usize> {
    pub(super) simd: Simd,
    tables: &'a TableSet,
    root: Node<VIEWS>,
    priority_margin: Option<i16>,
    slides: [[Slide; 4]; MAX_CELLS],
    /// The views ahead, then those behind. A heuristic with a single view leaves a gap.
    views: [Option<Box<View<'a>>>; VIEWS],
    batch: Box<Batch<VIEWS>>,
}

/// What one pass leaves for the next.
struct Batch<const VIEWS: usize> {
    /// For each parent, the greatest estimate ahead that its children may have.
    limits: [i16; MAX_BATCH],
    /// For each move, the parents that make it.
    parents: [List<MAX_BATCH>; 4],
    children: [Node<VIEWS>; MAX_CHILDREN],
    origins: [Origin; MAX_CHILDREN],
    /// Each child's entry in the view that is being looked up.
    entries: [Entry; MAX_CHILDREN],
    survivors: List<MAX_CHILDREN>,
}

/// How a child was made.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Origin {
    parent: u8,
    step: Move,
    tile: Cell,
    /// The greatest estimate ahead that it may have.
    limit: i16,
}

/// Places in a batch.
#[derive(Clone, Copy)]
struct List<const CAPACITY: usize> {
    places: [u8; CAPACITY],
    len: usize,
}

impl<const CAPACITY: usize> List<CAPACITY> {
    const EMPTY: Self = List { places: [0; _], len: 0 };

    #[inline(always)]
    fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.places[..self.len].iter().map(|&place| usize::from(place) % CAPACITY)
    }
}

impl<'a, const VIEWS: usize> Expander<'a, VIEWS> {
    pub fn new(tree: &SearchTree<'a>, simd: Simd) -> Self {
        let SearchTree { tables, root: position, .. } = *tree;
        let mut root = Node {
            tiles: Cell::ALL,
            blank: Cell::ALL[position.blank],
            budget: tree.bound as i16,
            is_past_midway: false,
            pruner_state: tables.pruner[pruner::start(position.blank)],
            trail: Trail::EMPTY.into(),
            views: [Groups::default(); _],
            estimates: [0; _],
        };
        for (tile, &home) in root.tiles.iter_mut().zip(&position.homes) {
            *tile = Cell::ALL[usize::from(home)];
        }
        let mut views = [const { None }; VIEWS];
        let own_homes: Vec<u16> = (0..position.homes.len() as u16).collect();
        for (number, partition) in tree.ahead.views.iter().enumerate() {
            views[number] = Some(View::new(tables, partition, &own_homes).into());
            let groups = &mut root.views[number];
            for (group, state) in Group::ALL.into_iter().zip(&partition.groups) {
                groups.occupied[group] = state.occupied;
                groups.rows[group] = state.row_start(state.order);
                groups.distances[group] = state.distance as u8;
                groups.manhattans[group] = state.manhattan as u8;
                root.estimates[number] += state.distance as i16;
            }
        }
        // Looking back, each tile's home is its cell in the root.
        let behind = tree.priority_limit.iter().flat_map(|limit| &limit.behind.views);
        for (number, partition) in (ONE_WAY..).zip(behind) {
            views[number] = Some(View::new(tables, partition, &inverse(&position.homes)).into());
            for (group, state) in Group::ALL.into_iter().zip(&partition.groups) {
                root.views[number].occupied[group] = state.homes;
                root.views[number].rows[group] = state.row_start(0);
            }
        }
        let origin = Origin { parent: 0, step: Move::Down, tile: Cell::default(), limit: 0 };
        let batch = Box::new(Batch {
            limits: [0; _],
            parents: [List::EMPTY; _],
            children: [root; _],
            origins: [origin; _],
            entries: [Entry::default(); _],
            survivors: List::EMPTY,
        });
        let priority_margin = tree.priority_margin().map(|margin| margin as i16);
        Expander { simd, tables, root, priority_margin, slides: slides(tables.size), views, batch }
    }

    pub fn root(&self) -> Node<VIEWS> {
        self.root
    }

    /// How many moves a node may still waste. It is negative if its priority is over the limit.
    pub fn slack(&self, node: &Node<VIEWS>) -> i32 {
        let (ahead, behind) = node.ahead_and_behind();
        let by_priority = self.priority_allows(node, behind).unwrap_or(i16::MAX);
        (node.budget.min(by_priority) - ahead).into()
    }

    /// The children that the last expansion kept, each with its parent's place in the batch.
    #[inline(always)]
    pub fn children(&self) -> impl Iterator<Item = (usize, &Node<VIEWS>)> {
        let Batch { survivors, origins, children, .. } = &*self.batch;
        survivors.iter().map(|child| (origins[child].parent.into(), &children[child]))
    }

    /// The same, each with its move. They are in the order of the moves.
    pub fn children_by_move(&self) -> impl DoubleEndedIterator<Item = (Move, &Node<VIEWS>)> {
        let Batch { survivors, origins, children, .. } = &*self.batch;
        survivors.iter().map(|child| (origins[child].step, &children[child]))
    }

    /// Expands up to [`MAX_BATCH`] nodes. Returns the number of children, pruned ones included.
    pub fn expand(&mut self, parents: &mut [Node<VIEWS>]) -> u64 {
        self.simd.run(
            #[inline(always)]
            || {
                let generated = self.choose_moves(parents);
                self.make_children(parents);
                for (number, view) in self.views.iter().enumerate() {
                    if let Some(view) = view {
                        self.batch.find_entries(view, number, &self.tables.bits);
                        self.batch.read_entries(number, &self.tables.bits);
                    }
                }
                generated
            },
        )
    }

    /// Lists the moves that each parent makes, and counts those that the pruner allows.
    #[inline(always)]
    fn choose_moves(&mut self, parents: &mut [Node<VIEWS>]) -> u64 {
        let mut generated = 0;
        let mut lengths = [0; 4];
        for (place, parent) in (0..MAX_BATCH).zip(parents) {
            let limit = self.limit_for_children(parent);
            self.batch.limits[place] = limit;
            // A move lowers an estimate by at most one.
            let can_survive = parent.estimates[0] - 1 <= limit;
            let allowed = if can_survive { pruner::allowed_moves(parent.pruner_state) } else { 0 };
            prefetch(&self.tables.pruner, pruner::next(parent.pruner_state, Move::Down));
            let pinned = self.tiles_that_must_approach(parent, limit);
            for (step, slide) in self.slides[parent.blank].iter().enumerate() {
                let is_allowed = allowed >> step & 1;
                let fails = (pinned & slide.outward_tiles) >> parent.tiles[slide.from] as u32;
                self.batch.parents[step].places[lengths[step] % MAX_BATCH] = place as u8;
                lengths[step] += (is_allowed & !fails) as usize;
            }
            generated += u64::from(allowed.count_ones());
        }
        for (list, length) in self.batch.parents.iter_mut().zip(lengths) {
            list.len = length;
        }
        generated
    }

    /// The greatest estimate ahead that a node's children may have. In a two-way search it also
    /// notes when the node has reached midway.
    #[inline(always)]
    fn limit_for_children(&self, node: &mut Node<VIEWS>) -> i16 {
        let (ahead, behind) = node.ahead_and_behind();
        let Some(most) = self.priority_allows(node, behind) else { return node.budget - 1 };
        if ahead - behind <= 1 && ahead <= most {
            node.is_past_midway = true;
            // The pruner starts afresh, since the sequence that it prefers to one across this
            // point may reach midway later, over the limit.
            node.pruner_state = self.tables.pruner[pruner::start(node.blank as usize)];
            return node.budget - 1;
        }
        if ahead <= most { node.budget.min(most) - 1 } else { -1 }
    }

    /// The greatest estimate ahead that keeps a node's priority within its limit, if it has one.
    #[inline(always)]
    fn priority_allows(&self, node: &Node<VIEWS>, behind: i16) -> Option<i16> {
        let margin = self.priority_margin.filter(|_| VIEWS > ONE_WAY && !node.is_past_midway)?;
        Some(2 * node.budget + behind + margin)
    }

    /// A bit for each tile that must not move away from its home, which saves reading the tables.
    ///
    /// An entry is never below its tiles' Manhattan distance. So where the two are equal, such a
    /// move raises the entry, and that prunes the child if the view has no slack.
    #[inline(always)]
    fn tiles_that_must_approach(&self, node: &Node<VIEWS>, limit: i16) -> u32 {
        let mut tiles = 0;
        for (number, view) in self.views[..ONE_WAY].iter().enumerate() {
            let Some(view) = view else { continue };
            let Groups { distances, manhattans, .. } = &node.views[number];
            let mut exact = 0;
            for group in Group::ALL {
                exact |= view.tiles_of[group] * u32::from(distances[group] == manhattans[group]);
            }
            tiles |= exact * u32::from(node.estimates[number] > limit);
        }
        tiles
    }

    /// Makes each listed move on a copy of its parent. The views are updated later.
    #[inline(always)]
    fn make_children(&mut self, parents: &[Node<VIEWS>]) {
        let Batch { limits, parents: lists, children, origins, survivors, .. } = &mut *self.batch;
        let mut count = 0;
        for (step, list) in Move::ALL.into_iter().zip(&*lists) {
            for place in list.iter() {
                let parent = &parents[place];
                let slide = self.slides[parent.blank][step as usize];
                let tile = parent.tiles[slide.from];
                let child = &mut children[count % MAX_CHILDREN];
                *child = *parent;
                child.tiles[parent.blank] = tile;
                child.blank = slide.from;
                child.budget -= 1;
                child.pruner_state = self.tables.pruner[pruner::next(parent.pruner_state, step)];
                child.extend_trail(step);
                let change = 2 * (slide.outward_tiles >> tile as u32 & 1) as i8 - 1;
                for (groups, view) in child.views.iter_mut().zip(&self.views[..ONE_WAY]) {
                    if let Some(view) = view {
                        let manhattan = &mut groups.manhattans[view.group_of[tile]];
                        *manhattan = manhattan.wrapping_add_signed(change);
                    }
                }
                origins[count % MAX_CHILDREN] =
                    Origin { parent: place as u8, step, tile, limit: limits[place] };
                survivors.places[count % MAX_CHILDREN] = count as u8;
                count += 1;
            }
        }
        survivors.len = count;
    }
}

impl<const VIEWS: usize> Batch<VIEWS> {
    /// Moves each survivor's tile in one view, and prefetches its group's new entry.
    #[inline(always)]
    fn find_entries(&mut self, view: &View, number: usize, bits: &[u32]) {
        for place in self.survivors.iter() {
            let child = &mut self.children[place];
            let Origin { step, tile, .. } = self.origins[place];
            let entry = view.slide(&mut child.views[number], &child.tiles, child.blank, step, tile);
            prefetch(bits, entry.word as usize);
            self.entries[place] = entry;
        }
    }

    /// Updates the survivors' estimates in one view. A view ahead drops those over their limit.
    #[inline(always)]
    fn read_entries(&mut self, number: usize, bits: &[u32]) {
        let mut kept = 0;
        for at in 0..self.survivors.len.min(MAX_CHILDREN) {
            let place = usize::from(self.survivors.places[at]);
            let child = &mut self.children[place];
            let Entry { word, bit, group } = self.entries[place];
            // A distance changes by one, and the table holds bit 1 of the result.
            let distance = &mut child.views[number].distances[group];
            let stored = (bits[word as usize].wrapping_shr(bit.into()) << 1) as u8;
            let change = 1 - ((distance.wrapping_add(1) ^ stored) & 2) as i8;
            *distance = distance.wrapping_add_signed(change);
            child.estimates[number] += i16::from(change);
            let survives =
                number >= ONE_WAY || child.estimates[number] <= self.origins[place].limit;
            self.survivors.places[kept % MAX_CHILDREN] = place as u8;
            kept += usize::from(survives);
        }
        self.survivors.len = kept;
    }
}
