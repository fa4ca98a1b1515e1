//! Looks up one view's entries for a batch of children. The steps are those of
//! [`Index`](crate::tables::index::Index), a vector at a time, in three passes: each prefetches
//! what the next one reads.

use super::{
    columns::{ChildColumn, ParentColumn},
    fields::*,
    lanes::{Lanes, vectors},
};
use crate::tables::{
    CellMap, GroupState, OrientedPartition, TableSet, WORD_ORDERS,
    index::{FIRST_BLOCK_SHIFT, HIGH_RANKS, LOW_BITS, REGION_BITS, ROTATIONS, STEPS},
};

/// A number below 32: a bit's place in a word, a minor order, or a rotation.
const FIVE_BITS: Field = Field::lowest(5);
const REGION: Field = Field::lowest(REGION_BITS);

/// An [`OrientedPartition`], with one vector for each fact about its groups.
pub(super) struct View {
    pub groups: usize,
    cell_map: Option<CellMap>,
    tiles: [u32; 8],
    row_bits: [u32; 8],
    first_lookup: [u32; 8],
    first_word: [u32; 8],
}

impl View {
    pub fn new(partition: &OrientedPartition) -> View {
        let by_group = |fact: fn(&GroupState) -> u32| {
            std::array::from_fn(|group| partition.groups.get(group).map_or(0, fact))
        };
        View {
            groups: partition.groups.len(),
            cell_map: partition.cell_map,
            tiles: by_group(|group| group.tiles() as u32),
            row_bits: by_group(|group| group.row_words * u32::BITS),
            first_lookup: by_group(|group| group.first_lookup),
            first_word: by_group(|group| group.first_word),
        }
    }
}

/// The parents, as one view sees them.
pub(super) struct Parents<'a> {
    pub view: &'a View,
    /// Two columns for each group.
    pub groups: &'a [ParentColumn],
    /// By how much a child's estimate may exceed its parent's.
    pub allowed_rise: &'a ParentColumn,
}

/// What one pass leaves for the next.
pub(super) struct Lookup {
    /// The index that was prefetched.
    address: ChildColumn,
    /// The position of the wanted bits in the word at that index.
    shift: ChildColumn,
    /// The greatest distance that the moved group may have within the bound.
    max_distance: ChildColumn,
    count: usize,
}

impl Lookup {
    pub const EMPTY: Lookup = Lookup {
        address: ChildColumn::EMPTY,
        shift: ChildColumn::EMPTY,
        max_distance: ChildColumn::EMPTY,
        count: 0,
    };

    /// Keeps those of `count` children that stay within the bound, and returns how many.
    /// The first of `children` holds the links, and the last two receive the moved group.
    #[inline(always)]
    pub fn filter<L: Lanes>(
        &mut self,
        tables: &TableSet,
        parents: &Parents,
        children: &mut [ChildColumn],
        count: usize,
    ) -> usize {
        self.count = count;
        let [links, .., cells, states] = children else { unreachable!("a view has its columns") };
        for (at, _) in vectors::<L>(count) {
            let (occupied, state) = self.slide::<L>(tables, parents, links.load(at), at);
            cells.store(at, occupied);
            states.store(at, state);
        }
        for (at, _) in vectors::<L>(count) {
            self.locate::<L>(tables, parents.view, states.load(at), at);
        }
        let last = children.len() - 1;
        let mut kept = 0;
        for (at, live) in vectors::<L>(count) {
            let state = self.read::<L>(tables, children[last].load(at), at);
            let keep = live & !L::bits(self.max_distance.load::<L>(at).less(DISTANCE.get(state)));
            for column in &mut children[..last] {
                column.store(kept, column.load::<L>(at).compress(keep));
            }
            children[last].store(kept, state.compress(keep));
            kept += keep.count_ones() as usize;
        }
        kept
    }

    /// Slides the tile in the group that owns it, and prefetches the new set's regions. Returns the
    /// group's cells and state. The distance is taken to rise, until the entry says otherwise.
    #[inline(always)]
    fn slide<L: Lanes>(
        &mut self,
        tables: &TableSet,
        &Parents { view, groups, allowed_rise }: &Parents,
        link: L,
        at: usize,
    ) -> (L, L) {
        let n = L::splat;
        let lookups = &tables.lookups[..];
        let place = CHILD_PLACE.get(link);
        let (mut from, mut to) = (BLANK.get(place), LAST_BLANK.get(place));
        if let Some(map) = view.cell_map {
            let width = tables.size.width() as u32;
            (from, to) = (image(from, width, map), image(to, width, map));
        }
        let (from_bit, to_bit) = (n(1) << from, n(1) << to);

        let (mut occupied, mut state) = (n(0), n(0));
        for [cells, states] in groups.as_chunks().0 {
            let (cells, states) = (link.pick_wide(&cells.0), link.pick_wide(&states.0));
            let owns = (cells & from_bit).equals(from_bit);
            (occupied, state) = (L::select(owns, cells, occupied), L::select(owns, states, state));
        }
        self.max_distance.store(at, link.pick_wide(&allowed_rise.0) + DISTANCE.get(state));
        let group = GROUP.get(state);
        let tiles = group.pick(&view.tiles);
        let base = group.pick(&view.first_lookup);

        let others = occupied ^ from_bit;
        let occupied = others | to_bit;
        let low = (occupied & n(HIGH_RANKS as u32 - 1)).gather(lookups);
        let high = (base + (occupied >> n(LOW_BITS))).gather(&lookups[HIGH_RANKS..]);

        let from_slot = (others & (from_bit - n(1))).count_ones();
        let to_slot = (others & (to_bit - n(1))).count_ones();
        let shift = (MAJOR_ORDER.get(state) * tiles + from_slot) * tiles + to_slot;
        let major_and_rotation = (base + shift).gather(&lookups[STEPS..]);
        let rotations = lookups[ROTATIONS..].first_chunk().expect("every index has the rotations");
        let minors = (major_and_rotation << n(2) | MINOR_WORD.get(state)).pick_wide(rotations);
        let slot = MINOR_SLOT.get(state);
        // Shifts and sums multiply by five and by three sooner than a multiplication does.
        let minor = FIVE_BITS.get(minors >> ((slot << n(2)) + slot));
        let order = major_and_rotation & n(!FIVE_BITS.mask()) | minor;

        let (region_word, cell_in_word) = (from >> n(2), from & n(3));
        self.shift.store(at, (cell_in_word << n(1)) + cell_in_word);
        self.address.store_and_prefetch(at, self.count, base + low + high + region_word, lookups);
        let risen = (state & n(!ORDER.mask())) + n(DISTANCE.word(1));
        (occupied, risen | ORDER.put(order))
    }

    /// Finds the entry, and prefetches it.
    #[inline(always)]
    fn locate<L: Lanes>(&mut self, tables: &TableSet, view: &View, state: L, at: usize) {
        let n = L::splat;
        let group = GROUP.get(state);
        let regions = self.address.load::<L>(at).gather(&tables.lookups);
        let block = (regions >> n(FIRST_BLOCK_SHIFT)) + REGION.get(regions >> self.shift.load(at));
        let row = MAJOR_ORDER.get(state) * n(WORD_ORDERS as u32) + MINOR_ORDER.get(state);
        let entry = row * group.pick(&view.row_bits) + block;
        let word = group.pick(&view.first_word) + (entry >> n(u32::BITS.ilog2()));
        self.shift.store(at, FIVE_BITS.get(entry));
        self.address.store_and_prefetch(at, self.count, word, &tables.bits);
    }

    /// Reads the entry. A fall, rather than a rise, shows as the other value of bit 1.
    #[inline(always)]
    fn read<L: Lanes>(&self, tables: &TableSet, state: L, at: usize) -> L {
        let bit = self.address.load::<L>(at).gather(&tables.bits) >> self.shift.load(at);
        state - ((state ^ bit << L::splat(1)) & L::splat(2))
    }
}

/// Where a symmetry takes each cell. The multiplication divides exactly up to 25 cells.
#[inline(always)]
fn image<L: Lanes>(cell: L, width: u32, map: CellMap) -> L {
    let row = (cell * L::splat(256u32.div_ceil(width))) >> L::splat(8);
    L::splat(map.first) + cell * L::splat(map.by_cell) + row * L::splat(map.by_row)
}
