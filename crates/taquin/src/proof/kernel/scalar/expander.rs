//! Makes the children of a batch of nodes, and keeps those within the tree's limits.
//!
//! Each pass goes over the whole batch. One prefetches the entries that the next reads, so the
//! cache misses overlap. No pass branches on whether a child survives, which is unpredictable: it
//! writes the child at the end of a list, and lengthens the list only if the child survives.

use super::{
    ONE_WAY,
    node::{Cell, Group, Groups, Node, Placement},
    slides::{Slide, slides},
    view::{Entry, View},
};
use crate::{
    Move,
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
    parents: [Node<VIEWS>; MAX_BATCH],
    /// For each parent and view ahead, whether its children's estimates may rise.
    may_rise: [[bool; ONE_WAY]; MAX_BATCH],
    /// For each move, the parents that make it.
    movers: [List<MAX_BATCH>; 4],
    links: [Link; MAX_CHILDREN],
    /// For each view and child, the moved group's placement, and whether its distance rose.
    placements: [[Placement; MAX_CHILDREN]; VIEWS],
    rose: [[bool; MAX_CHILDREN]; VIEWS],
    /// Each child's entry in the view that is being looked up, and what it holds after a rise.
    entries: [(Entry, u8); MAX_CHILDREN],
    survivors: List<MAX_CHILDREN>,
}

/// A child, as its parent and a move.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Link {
    parent: u8,
    step: Move,
    tile: Cell,
    /// Whether the tile moves away from its home.
    is_outward: bool,
    may_rise: [bool; ONE_WAY],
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
    fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.places[..self.len].iter().map(|&place| usize::from(place) % CAPACITY)
    }
}

impl<'a, const VIEWS: usize> Expander<'a, VIEWS> {
    pub fn new(tree: &SearchTree<'a>) -> Self {
        let SearchTree { tables, root: position, .. } = *tree;
        let mut root = Node {
            tiles: Cell::ALL,
            blank: Cell::ALL[position.blank],
            budget: tree.bound as i16,
            is_past_midway: false,
            pruner_state: tables.pruner[pruner::start(position.blank)],
            trail: Trail::EMPTY,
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
                groups.placements[group] =
                    Placement { occupied: state.occupied, row: state.row_start(state.order) };
                groups.distances[group] = state.distance as u8;
                groups.excesses[group] = (state.distance - state.manhattan) as u8;
                root.estimates[number] += state.distance as i16;
            }
        }
        // Looking back, each tile's home is its cell in the root.
        let behind = tree.priority_limit.iter().flat_map(|limit| &limit.behind.views);
        for (number, partition) in (ONE_WAY..).zip(behind) {
            views[number] = Some(View::new(tables, partition, &inverse(&position.homes)).into());
            for (group, state) in Group::ALL.into_iter().zip(&partition.groups) {
                root.views[number].placements[group] =
                    Placement { occupied: state.homes, row: state.row_start(0) };
            }
        }
        let link = Link {
            parent: 0,
            step: Move::Down,
            tile: Cell::default(),
            is_outward: false,
            may_rise: [false; _],
        };
        let batch = Box::new(Batch {
            parents: [root; _],
            may_rise: [[false; _]; _],
            movers: [List::EMPTY; _],
            links: [link; _],
            placements: [[Placement::default(); _]; _],
            rose: [[false; _]; _],
            entries: [Default::default(); _],
            survivors: List::EMPTY,
        });
        let priority_margin = tree.priority_margin().map(|margin| margin as i16);
        Expander { tables, root, priority_margin, slides: slides(tables.size), views, batch }
    }

    pub fn root(&self) -> Node<VIEWS> {
        self.root
    }

    /// How many moves a node may still waste. It is negative if its priority is over the limit.
    pub fn slack(&self, node: &Node<VIEWS>) -> i32 {
        let by_priority = priority_allows(node, self.priority_margin).unwrap_or(i16::MAX);
        (node.budget.min(by_priority) - node.ahead_and_behind().0).into()
    }

    /// Finds the children of up to [`MAX_BATCH`] nodes. Returns their number, pruned ones included.
    pub fn expand(&mut self, parents: &[Node<VIEWS>]) -> u64 {
        let batch = &mut *self.batch;
        batch.parents[..parents.len()].copy_from_slice(parents);
        let generated =
            batch.choose_moves(parents.len(), self.priority_margin, &self.tables.pruner);
        batch.link(&self.slides, &self.views);
        for (number, view) in self.views.iter().enumerate() {
            if let Some(view) = view {
                batch.find_entries(view, number, &self.tables.bits);
                batch.read_entries(number, &self.tables.bits);
            }
        }
        generated
    }

    /// For each child that the last expansion kept, its parent's place in the batch and its move.
    /// They are in the order of the moves.
    pub fn origins(&self) -> impl DoubleEndedIterator<Item = (usize, Move)> + ExactSizeIterator {
        let links = self.batch.survivors.iter().map(|child| self.batch.links[child]);
        links.map(|link| (link.parent.into(), link.step))
    }

    /// Appends those children, in that order.
    pub fn push_children(&self, nodes: &mut Vec<Node<VIEWS>>) {
        let batch = &*self.batch;
        let first = nodes.len();
        nodes.extend(batch.survivors.iter().map(|place| *batch.parent(batch.links[place])));
        let pruner = &self.tables.pruner[..];
        for (child, place) in nodes[first..].iter_mut().zip(batch.survivors.iter()) {
            let Link { step, tile, is_outward, .. } = batch.links[place];
            child.tiles[child.blank] = tile;
            child.blank = self.slides[child.blank][step as usize].from;
            child.budget -= 1;
            child.pruner_state = pruner[pruner::next(child.pruner_state, step)];
            child.trail = child.trail.extended(step);
            for number in 0..VIEWS {
                let Some(view) = &self.views[number] else { continue };
                let groups = &mut child.views[number];
                let group = view.group_of[tile];
                let change = plus_or_minus_one(batch.rose[number][place]);
                groups.placements[group] = batch.placements[number][place];
                groups.distances[group] = groups.distances[group].wrapping_add_signed(change);
                child.estimates[number] += i16::from(change);
                if number < ONE_WAY {
                    let change = change - plus_or_minus_one(is_outward);
                    groups.excesses[group] = groups.excesses[group].wrapping_add_signed(change);
                }
            }
        }
    }
}

#[inline(always)]
fn plus_or_minus_one(is_plus: bool) -> i8 {
    2 * i8::from(is_plus) - 1
}

/// The greatest estimate ahead that keeps a node's priority within its limit, if it has one.
#[inline(always)]
fn priority_allows<const VIEWS: usize>(node: &Node<VIEWS>, margin: Option<i16>) -> Option<i16> {
    let margin = margin.filter(|_| VIEWS > ONE_WAY && !node.is_past_midway)?;
    Some(2 * node.budget + node.ahead_and_behind().1 + margin)
}

/// The greatest estimate ahead that keeps a node within the tree's limits, or 0 if it is over them.
/// In a two-way search it also notes when the node has reached midway.
#[inline(always)]
fn estimate_limit<const VIEWS: usize>(
    node: &mut Node<VIEWS>,
    margin: Option<i16>,
    pruner: &[u32],
) -> i16 {
    let Some(most) = priority_allows(node, margin) else { return node.budget };
    let (ahead, behind) = node.ahead_and_behind();
    if ahead - behind <= 1 && ahead <= most {
        node.is_past_midway = true;
        // The pruner starts afresh, since the sequence that it prefers to one across this point
        // may reach midway later, over the limit.
        node.pruner_state = pruner[pruner::start(node.blank as usize)];
        return node.budget;
    }
    if ahead <= most { node.budget.min(most) } else { 0 }
}

impl<const VIEWS: usize> Batch<VIEWS> {
    #[inline(always)]
    fn parent(&self, link: Link) -> &Node<VIEWS> {
        &self.parents[usize::from(link.parent) % MAX_BATCH]
    }

    /// Lists the moves that the pruner allows each parent, and counts them.
    #[inline(never)]
    fn choose_moves(&mut self, parents: usize, margin: Option<i16>, pruner: &[u32]) -> u64 {
        let mut lengths = [0; 4];
        for (place, parent) in self.parents[..parents].iter_mut().enumerate() {
            let limit = estimate_limit(parent, margin, pruner);
            self.may_rise[place] = std::array::from_fn(|view| parent.estimates[view] < limit);
            let is_within = parent.estimates[0] <= limit;
            let allowed = pruner::allowed_moves(parent.pruner_state) * u32::from(is_within);
            prefetch(pruner, pruner::next(parent.pruner_state, Move::Down));
            for (step, length) in lengths.iter_mut().enumerate() {
                self.movers[step].places[*length % MAX_BATCH] = place as u8;
                *length += (allowed >> step & 1) as usize;
            }
        }
        for (list, length) in self.movers.iter_mut().zip(lengths) {
            list.len = length;
        }
        lengths.iter().sum::<usize>() as u64
    }

    /// Makes a link for each listed move, unless it is known to fail without reading the tables.
    ///
    /// An entry is never below its tiles' Manhattan distance. So where the two are equal, moving a
    /// tile away from its home must raise the entry.
    #[inline(never)]
    fn link(&mut self, slides: &[[Slide; 4]; MAX_CELLS], views: &[Option<Box<View>>; VIEWS]) {
        let first = views[0].as_deref().expect("a heuristic has a view");
        let ahead = [first, views[1].as_deref().unwrap_or(first)];
        let mut count = 0;
        for (step, movers) in Move::ALL.into_iter().zip(&self.movers) {
            for place in movers.iter() {
                let parent = &self.parents[place];
                let slide = slides[parent.blank][step as usize];
                let tile = parent.tiles[slide.from];
                let is_outward = slide.outward_tiles >> tile as u32 & 1 == 1;
                let may_rise = self.may_rise[place];
                let mut fails = false;
                for (number, view) in ahead.into_iter().enumerate() {
                    let is_exact = parent.views[number].excesses[view.group_of[tile]] == 0;
                    fails |= is_exact & !may_rise[number];
                }
                self.links[count % MAX_CHILDREN] =
                    Link { parent: place as u8, step, tile, is_outward, may_rise };
                self.survivors.places[count % MAX_CHILDREN] = count as u8;
                count += usize::from(!(is_outward & fails));
            }
        }
        self.survivors.len = count;
    }

    /// Moves each survivor's tile in one view, and prefetches its group's new entry.
    #[inline(never)]
    fn find_entries(&mut self, view: &View, number: usize, bits: &[u32]) {
        assert!(number < VIEWS);
        for place in self.survivors.iter() {
            let Link { parent, step, tile, .. } = self.links[place];
            let parent = &self.parents[usize::from(parent) % MAX_BATCH];
            let group = view.group_of[tile];
            let groups = &parent.views[number];
            let (placement, entry) =
                view.slide(parent, step, tile, group, groups.placements[group]);
            prefetch(bits, entry.word as usize);
            self.placements[number][place] = placement;
            // A distance changes by one, and the table holds bit 1 of the result.
            self.entries[place] = (entry, groups.distances[group].wrapping_add(1) >> 1);
        }
    }

    /// Reads the survivors' entries in one view. A view ahead drops those that rose and must not.
    #[inline(never)]
    fn read_entries(&mut self, number: usize, bits: &[u32]) {
        assert!(number < VIEWS);
        let mut kept = 0;
        for at in 0..self.survivors.len.min(MAX_CHILDREN) {
            let place = usize::from(self.survivors.places[at]);
            let (Entry { word, bit }, after_rise) = self.entries[place];
            let rose = (bits[word as usize].wrapping_shr(bit.into()) as u8 ^ after_rise) & 1 == 0;
            self.rose[number][place] = rose;
            let may_rise = self.links[place].may_rise.get(number).copied().unwrap_or(true);
            self.survivors.places[kept % MAX_CHILDREN] = place as u8;
            kept += usize::from(may_rise | !rose);
        }
        self.survivors.len = kept;
    }
}
