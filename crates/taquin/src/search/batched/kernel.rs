//! Expands a batch of nodes at once.
//!
//! Each view first works out every child's entry and prefetches it, and only then reads the
//! entries and drops the children that break the bound. The memory fetches thus overlap.

use super::{
    lanes::{Job, Lanes, MAX_LANES},
    nodes::{BUDGET, FULL_TRAIL, GROUPS, Nodes, PRUNER, TRAIL},
};
use crate::{
    Move,
    tables::{
        LoadedView, TableSet, WORD_ORDERS,
        index::{HIGH_RANKS, LOW_BITS, STEPS, TWISTS},
    },
};

/// The most nodes that are expanded at once.
pub(super) const MAX_BATCH: usize = 256;

/// A depth-first stack, and the room to work on its top.
pub(super) struct Kernel<'a> {
    tables: &'a TableSet,
    pub stack: Nodes,
    children: Nodes,
    survivors: Nodes,
    /// For each child: its entry's word, and its `group << 5 | bit`.
    words: Vec<u32>,
    places: Vec<u32>,
    pub generated: u64,
}

/// Replaces up to `batch` nodes on top of the stack by those of their children by `moves` that are
/// within the bound. It stops at a child that is the goal, and gives its place on the stack.
pub(super) struct Expand<'k, 'a> {
    pub kernel: &'k mut Kernel<'a>,
    pub batch: usize,
    pub moves: &'k [Move],
}

impl Job for Expand<'_, '_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<usize> {
        let Expand { kernel, batch, moves } = self;
        kernel.generate::<L>(batch, moves);
        let (tables, first_new, mut column) = (kernel.tables, kernel.stack.len, GROUPS);
        for (number, view) in tables.views.iter().enumerate() {
            kernel.locate::<L>(view, column);
            kernel.filter::<L>(view, column, number + 1 == tables.views.len());
            column += 2 * view.groups.len();
        }
        // A node with no moves left is within the bound only if every tile is home.
        for (at, live) in vectors::<L>(first_new, kernel.stack.len) {
            let goals = L::bits(kernel.stack.load::<L>(BUDGET, at).less(L::splat(1 << 5))) & live;
            if goals != 0 {
                return Some(at + goals.trailing_zeros() as usize);
            }
        }
        None
    }
}

impl<'a> Kernel<'a> {
    pub fn new(tables: &'a TableSet) -> Self {
        let [stack, children, survivors] = [(); 3].map(|()| Nodes::new(tables));
        let [words, places] = [(); 2].map(|()| vec![0; 4 * MAX_BATCH + MAX_LANES]);
        Kernel { tables, stack, children, survivors, words, places, generated: 0 }
    }

    /// Pops nodes, and makes a copy for each move that the pruner allows. Going move by move gives
    /// the same order for any number of lanes.
    #[inline(always)]
    fn generate<L: Lanes>(&mut self, batch: usize, moves: &[Move]) {
        let (n, stack) = (L::splat, &self.stack);
        let first = stack.len.saturating_sub(batch);
        self.children.len = 0;
        self.children.reserve(4 * batch);
        for &step in moves {
            for (at, live) in vectors::<L>(first, stack.len) {
                let (state, trail) = (stack.load::<L>(PRUNER, at), stack.load::<L>(TRAIL, at));
                let next = ((state >> n(5)) << n(2) | n(step as u32)).gather(&self.tables.pruner);
                let budget = ((stack.load::<L>(BUDGET, at) & n(!31)) - n(1 << 5)) | state & n(31);
                let longer = trail << n(2) | n(step as u32);
                let trail = L::select(trail.less(n(FULL_TRAIL)), longer, trail);
                let allowed = L::bits(n(0).less(next)) & live;
                self.children.append(stack, at, allowed, &[next, budget, trail]);
            }
        }
        self.stack.len = first;
        self.generated += self.children.len as u64;
    }

    /// Slides each child's tile in the group that owns it, and prefetches that group's entry.
    /// The steps are those of [`Index`](crate::tables::index::Index), a vector at a time.
    #[inline(always)]
    fn locate<L: Lanes>(&mut self, view: &LoadedView, column: usize) {
        let (n, children) = (L::splat, &mut self.children);
        let (lookups, side) = (&self.tables.lookups[..], self.tables.size.width() as u32);
        let (bits, columns) = (&self.tables.bits[..], (column..).step_by(2));
        for (at, _) in vectors::<L>(0, children.len) {
            let mut from = children.load::<L>(PRUNER, at) & n(31);
            let mut to = children.load::<L>(BUDGET, at) & n(31);
            if view.mirrored {
                (from, to) = (transpose(from, side), transpose(to, side));
            }
            let (from_bit, to_bit) = (n(1) << from, n(1) << to);

            let (mut group, mut occupied, mut state) = (n(0), n(0), n(0));
            for (number, column) in (0..view.groups.len() as u32).zip(columns.clone()) {
                let cells = children.load::<L>(column, at);
                let owns = (cells & from_bit).equals(from_bit);
                group = L::select(owns, n(number), group);
                occupied = L::select(owns, cells, occupied);
                state = L::select(owns, children.load(column + 1, at), state);
            }
            let (tiles, base) = (group.pick(&view.tiles), group.pick(&view.first_lookup));

            let others = occupied ^ from_bit;
            let from_slot = (others & (from_bit - n(1))).count_ones();
            let to_slot = (others & (to_bit - n(1))).count_ones();
            let shift = ((state >> n(13)) * tiles + from_slot) * tiles + to_slot;
            let step = (base + shift).gather(&lookups[STEPS..]);
            let twist = (step & n(31)) << n(5) | state >> n(8) & n(31);
            let minor = twist.gather(&lookups[TWISTS..]);

            let occupied = others | to_bit;
            let low = (occupied & n(HIGH_RANKS as u32 - 1)).gather(lookups);
            let high = (base + (occupied >> n(LOW_BITS))).gather(&lookups[HIGH_RANKS..]);
            let regions = (base + low + high + (from >> n(2))).gather(lookups);
            let block = (regions >> n(12)) + (regions >> ((from & n(3)) * n(3)) & n(7));

            let offset = (step >> n(5)) * n(WORD_ORDERS as u32) + minor;
            let entry = block * group.pick(&view.block_entries) + offset;
            (group.pick(&view.first_word) + (entry >> n(5))).store(&mut self.words[at..]);
            (group << n(5) | entry & n(31)).store(&mut self.places[at..]);
            for &word in &self.words[at..at + L::COUNT] {
                L::prefetch(bits, word);
            }

            // The distance is taken to rise, until the entry says otherwise.
            let state = (step & n(!31) | minor) << n(8) | ((state & n(255)) + n(1));
            for (number, column) in (0..view.groups.len() as u32).zip(columns.clone()) {
                let owns = group.equals(n(number));
                children.store(column, at, L::select(owns, occupied, children.load(column, at)));
                children.store(
                    column + 1,
                    at,
                    L::select(owns, state, children.load(column + 1, at)),
                );
            }
        }
    }

    /// Reads the entries, and keeps the children that this view leaves within the bound. After the
    /// last view they go on the stack.
    #[inline(always)]
    fn filter<L: Lanes>(&mut self, view: &LoadedView, column: usize, last: bool) {
        let (n, children, bits) = (L::splat, &mut self.children, &self.tables.bits[..]);
        self.survivors.len = 0;
        let kept = if last { &mut self.stack } else { &mut self.survivors };
        kept.reserve(children.len);
        for (at, live) in vectors::<L>(0, children.len) {
            let place = L::load(&self.places[at..]);
            let bit = (L::load(&self.words[at..]).gather(bits) >> (place & n(31))) << n(1);
            let mut estimate = n(0);
            for (number, column) in (0..view.groups.len() as u32).zip((column + 1..).step_by(2)) {
                let state = children.load::<L>(column, at);
                // A fall, rather than a rise, shows as the other value of bit 1.
                let fallen = state - ((state ^ bit) & n(2));
                let state = L::select((place >> n(5)).equals(n(number)), fallen, state);
                children.store(column, at, state);
                estimate = estimate + (state & n(255));
            }
            let beyond = L::bits((children.load::<L>(BUDGET, at) >> n(5)).less(estimate));
            kept.append::<L>(children, at, live & !beyond, &[]);
        }
        std::mem::swap(&mut self.children, &mut self.survivors);
    }
}

/// Where each vector of the nodes `first..end` starts, and which of its lanes hold nodes.
#[inline(always)]
fn vectors<L: Lanes>(first: usize, end: usize) -> impl Iterator<Item = (usize, u32)> {
    (first..end).step_by(L::COUNT).map(move |at| (at, (1 << (end - at).min(L::COUNT)) - 1))
}

/// Each cell's mirror image on a square board. The multiplication divides exactly up to 5x5.
#[inline(always)]
fn transpose<L: Lanes>(cell: L, side: u32) -> L {
    let row = (cell * L::splat(256u32.div_ceil(side))) >> L::splat(8);
    cell * L::splat(side) - row * L::splat(side * side - 1)
}
