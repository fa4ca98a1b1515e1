//! The passes that find which children of a batch survive.
//!
//! Each pass goes over the whole batch. One prefetches the entries that the next reads, so the
//! cache misses overlap. No pass branches on whether a child survives, which is unpredictable: it
//! writes the child at the end of a list, and lengthens the list only if the child survives. The
//! passes are not inlined, so that each has the registers to itself.

use super::{
    ONE_WAY,
    node::{Cell, Node, Placement},
    slides::Slide,
    view::{EntryPlace, View},
};
use crate::{
    Move,
    platform::prefetch,
    prove::additive::kernel::{MAX_BATCH, MAX_CHILDREN},
    tables::additive::{MAX_CELLS, pruner},
};

/// What one pass leaves for the next.
pub(super) struct Batch<const VIEWS: usize> {
    pub parents: [Node<VIEWS>; MAX_BATCH],
    /// For each parent and view ahead, whether its children's estimates may rise.
    may_rise: [[bool; ONE_WAY]; MAX_BATCH],
    /// Each parent's [`Node::must_rise`].
    must_rise: [u8; MAX_BATCH],
    /// For each move, the parents that make it.
    movers: [List<MAX_BATCH>; 4],
    pub links: [Link; MAX_CHILDREN],
    /// For each view and child, the moved group's placement, and whether its distance rose.
    pub placements: [[Placement; MAX_CHILDREN]; VIEWS],
    pub rose: [[bool; MAX_CHILDREN]; VIEWS],
    /// Each child's entry in the view that is being looked up, and what it holds after a rise.
    entries: [(EntryPlace, u8); MAX_CHILDREN],
    pub survivors: List<MAX_CHILDREN>,
}

/// A child, as its parent and a move.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Link {
    pub parent: u8,
    pub step: Move,
    pub tile: Cell,
    /// Whether the tile moves away from its home.
    pub is_outward: bool,
    may_rise: [bool; ONE_WAY],
}

/// Places in a batch.
#[derive(Clone, Copy)]
pub(super) struct List<const CAPACITY: usize> {
    places: [u8; CAPACITY],
    len: usize,
}

impl<const CAPACITY: usize> List<CAPACITY> {
    const EMPTY: Self = List { places: [0; _], len: 0 };

    #[inline(always)]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.places[..self.len].iter().map(|&place| usize::from(place) % CAPACITY)
    }
}

impl<const VIEWS: usize> Batch<VIEWS> {
    /// `filler` stands in the places of parents until there are some.
    pub fn new(filler: Node<VIEWS>) -> Self {
        let link = Link {
            parent: 0,
            step: Move::Down,
            tile: Cell::default(),
            is_outward: false,
            may_rise: [false; _],
        };
        Batch {
            parents: [filler; _],
            may_rise: [[false; _]; _],
            must_rise: [0; _],
            movers: [List::EMPTY; _],
            links: [link; _],
            placements: [[Placement::default(); _]; _],
            rose: [[false; _]; _],
            entries: [Default::default(); _],
            survivors: List::EMPTY,
        }
    }

    #[inline(always)]
    pub fn parent(&self, link: Link) -> &Node<VIEWS> {
        &self.parents[usize::from(link.parent) % MAX_BATCH]
    }

    /// Lists the moves that the pruner allows each parent, and counts them.
    #[inline(never)]
    pub fn choose_moves(&mut self, parents: usize, margin: Option<i16>, pruner: &[u32]) -> u64 {
        let mut lengths = [0; 4];
        for (place, parent) in self.parents[..parents].iter_mut().enumerate() {
            let limit = parent.estimate_limit(margin, pruner);
            self.may_rise[place] = std::array::from_fn(|view| parent.estimates[view] < limit);
            self.must_rise[place] = parent.must_rise(margin);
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
    pub fn link(&mut self, slides: &[[Slide; 4]; MAX_CELLS], views: &[Option<Box<View>>; VIEWS]) {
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
    pub fn find_entries(&mut self, view: &View, number: usize, bits: &[u32]) {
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
    pub fn read_entries(&mut self, number: usize, bits: &[u32]) {
        assert!(number < VIEWS);
        let mut kept = 0;
        for at in 0..self.survivors.len.min(MAX_CHILDREN) {
            let place = usize::from(self.survivors.places[at]);
            let (EntryPlace { word, bit }, after_rise) = self.entries[place];
            let rose = (bits[word as usize].wrapping_shr(bit.into()) as u8 ^ after_rise) & 1 == 0;
            self.rose[number][place] = rose;
            let may_rise = self.links[place].may_rise.get(number).copied().unwrap_or(true);
            self.survivors.places[kept % MAX_CHILDREN] = place as u8;
            kept += usize::from(may_rise | !rose);
        }
        self.survivors.len = kept;
    }

    /// Drops the survivors for which no view behind rose, though one had to.
    #[inline(never)]
    pub fn limit_priority(&mut self) {
        let mut kept = 0;
        for at in 0..self.survivors.len.min(MAX_CHILDREN) {
            let place = usize::from(self.survivors.places[at]);
            let behind = self.rose[ONE_WAY..].iter().enumerate();
            let rose: u8 = behind.map(|(view, rose)| u8::from(rose[place]) << view).sum();
            let must_rise = self.must_rise[usize::from(self.links[place].parent) % MAX_BATCH];
            self.survivors.places[kept % MAX_CHILDREN] = place as u8;
            kept += usize::from((must_rise == 0) | (must_rise & rose != 0));
        }
        self.survivors.len = kept;
    }
}
