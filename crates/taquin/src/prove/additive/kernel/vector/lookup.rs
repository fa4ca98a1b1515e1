//! Looks up one view's entries for a batch of children. The steps are those of
//! [`Index`](crate::tables::additive::index::Index), a vector at a time, in three stages: each prefetches
//! what the next one reads.

use super::{
    columns::ChildColumn,
    fields::*,
    lanes::{Lanes, MIN_LANES, Quad, live_lanes},
    view::View,
};
use crate::prove::additive::kernel::MAX_CHILDREN;
use crate::tables::additive::{
    AdditiveTables, WORD_ORDERS,
    index::{DOMINOES_PER_WORD, FIRST_BLOCK_SHIFT, REGION_BITS, ROTATIONS, STEPS},
};

/// A number below 32: a bit's place in a word, a minor order, or a rotation.
const FIVE_BITS: Field = Field::lowest(5);
const REGION: Field = Field::lowest(REGION_BITS);

/// How many vectors the second stage runs behind the first. Sharing a loop spreads its prefetches
/// among other work, where a burst of them would stall the processor.
const STAGE_LAG: usize = 3;

/// The parents, as one view sees them.
pub(super) struct Parents<'a> {
    pub view: &'a View,
    /// The columns of each pair of groups.
    pub pairs: &'a [Quad],
}

/// What one stage leaves for the next.
pub(super) struct Lookup {
    /// The index that was prefetched: of a set's word, and then of an entry's.
    address: ChildColumn,
    /// The place of the blank's region in the set's word.
    region: ChildColumn,
    /// For each vector, whether its orders may change. If so, `step` has the indexes of the steps.
    reorders: [bool; MAX_CHILDREN / MIN_LANES],
    step: ChildColumn,
    /// The entry's place in its word.
    bit: ChildColumn,
    count: usize,
}

impl Lookup {
    pub const EMPTY: Lookup = Lookup {
        address: ChildColumn::EMPTY,
        region: ChildColumn::EMPTY,
        reorders: [false; _],
        step: ChildColumn::EMPTY,
        bit: ChildColumn::EMPTY,
        count: 0,
    };

    /// Finds the entries of `count` children, and starts to fetch them. `cells` and `states`
    /// receive the group whose tile has moved.
    #[inline(always)]
    pub fn prefetch<L: Lanes>(
        &mut self,
        tables: &AdditiveTables,
        parents: &Parents,
        [links, cells, states]: [&mut ChildColumn; 3],
        count: usize,
    ) {
        self.count = count;
        let end = count.next_multiple_of(L::COUNT);
        let lag = end.min(STAGE_LAG * L::COUNT);
        for at in (0..end + lag).step_by(L::COUNT) {
            if at < end {
                let live = live_lanes::<L>(count, at);
                let (occupied, state) = self.slide::<L>(tables, parents, links, at, live);
                cells.store(at, occupied);
                states.store(at, state);
            }
            if at >= lag {
                self.locate::<L>(tables, parents.view, states, at - lag);
            }
        }
    }

    /// Slides the tile in the group that owns it, and prefetches the new set's word. Returns the
    /// group's cells and state. The distance is taken to rise, until the entry says otherwise.
    #[inline(always)]
    fn slide<L: Lanes>(
        &mut self,
        tables: &AdditiveTables,
        &Parents { view, pairs }: &Parents,
        links: &ChildColumn,
        at: usize,
        live: u32,
    ) -> (L, L) {
        let n = L::splat;
        let lookups = &tables.lookups[..];
        let link = links.load::<L>(at);
        let images = CHILD_PLACE.get(link).pick_cell(&view.images);

        let (mut occupied, mut state, mut unread) = (n(0), n(0), images);
        for pair in pairs {
            for &[cells, states] in L::pick_quad(links.words(at), pair).as_chunks().0 {
                let owns = (cells >> IMAGE.get(unread) & n(1)).equals(n(1));
                occupied = L::select(owns, cells, occupied);
                state = L::select(owns, states, state);
                unread = unread >> n(u8::BITS);
            }
        }
        let group = GROUP.get(state);
        let own_byte = group << n(u8::BITS.ilog2());
        let image = images >> own_byte;
        let from = IMAGE.get(image);
        let to = IMAGE.get(from + (STEP.get(link).pick(&view.strides) >> own_byte));
        let (from_bit, to_bit) = (n(1) << from, n(1) << to);
        let others = occupied ^ from_bit;
        let occupied = others | to_bit;
        let domino = (from + DOMINO_GAP.get(image)) >> n(1);
        let set_address =
            view.set_address(tables, group, occupied) + (domino >> n(DOMINOES_PER_WORD.ilog2()));
        self.region.store(at, (domino & n(DOMINOES_PER_WORD - 1)) * n(REGION_BITS));
        self.address.store_and_prefetch(at, self.count, set_address, lookups);

        // A move along a row keeps the order. The children are in the order of their moves, so
        // half of the vectors hold no other, unless the groups differ in what they see as rows.
        let along_row = ((from - to + n(1)) | n(2)).equals(n(2));
        self.reorders[at / L::COUNT] = live & !L::bits(along_row) != 0;
        if self.reorders[at / L::COUNT] {
            let from_slot = (others & (from_bit - n(1))).count_ones();
            let to_slot = (others & (to_bit - n(1))).count_ones();
            let tiles = group.pick(&view.tiles);
            let shift = (MAJOR_ORDER.get(state) * tiles + from_slot) * tiles + to_slot;
            let step = group.pick(&view.first_lookup) + shift;
            if view.has_many_steps() {
                self.step.store_and_prefetch(at, self.count, step, &lookups[STEPS..]);
            } else {
                self.step.store(at, step);
            }
        }
        (occupied, state + n(DISTANCE.word(1)))
    }

    /// Updates the group's order, finds its entry, and prefetches it.
    #[inline(always)]
    fn locate<L: Lanes>(
        &mut self,
        tables: &AdditiveTables,
        view: &View,
        states: &mut ChildColumn,
        at: usize,
    ) {
        let n = L::splat;
        let mut state = states.load::<L>(at);
        if self.reorders[at / L::COUNT] {
            let step = self.step.load::<L>(at).gather(&tables.lookups[STEPS..]);
            state = reordered(state, step, &tables.lookups);
            states.store(at, state);
        }
        let group = GROUP.get(state);
        let set = self.address.load::<L>(at).gather(&tables.lookups);
        let block = (set >> n(FIRST_BLOCK_SHIFT)) + REGION.get(set >> self.region.load(at));
        let row = MAJOR_ORDER.get(state) * n(WORD_ORDERS as u32) + MINOR_ORDER.get(state);
        let entry = row * group.pick(&view.row_bits) + block;
        let word = group.pick(&view.first_word) + (entry >> n(u32::BITS.ilog2()));
        self.bit.store(at, FIVE_BITS.get(entry));
        self.address.store_and_prefetch(at, self.count, word, &tables.bits);
    }

    /// Reads the entry. A fall, rather than a rise, shows as the other value of bit 1.
    #[inline(always)]
    pub fn read<L: Lanes>(&self, tables: &AdditiveTables, state: L, at: usize) -> L {
        let bit = self.address.load::<L>(at).gather(&tables.bits) >> self.bit.load(at);
        state - ((state ^ bit << L::splat(1)) & L::splat(2))
    }
}

/// A group's state after a step, which holds the new major order and a rotation of the minor one.
#[inline(always)]
fn reordered<L: Lanes>(state: L, step: L, lookups: &[u32]) -> L {
    let n = L::splat;
    let rotations = lookups[ROTATIONS..].first_chunk().expect("every index has the rotations");
    let minors = (step << n(2) | MINOR_WORD.get(state)).pick_wide(rotations);
    let slot = MINOR_SLOT.get(state);
    let minor = FIVE_BITS.get(minors >> ((slot << n(2)) + slot));
    state & n(!ORDER.mask()) | ORDER.put(step & n(!FIVE_BITS.mask()) | minor)
}
