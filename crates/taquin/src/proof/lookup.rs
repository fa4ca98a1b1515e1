//! Looks up one view's entries for a batch of children. The steps are those of
//! [`Index`](crate::tables::index::Index), a vector at a time, in three passes: each prefetches
//! what the next one reads.

use super::{
    columns::{ChildColumn, LINK_BITS, ParentColumn},
    lanes::{Lanes, vectors},
};
use crate::tables::{
    OrientedPartition, TableSet, WORD_ORDERS,
    index::{HIGH_RANKS, LOW_BITS, STEPS, TWISTS},
};

/// The parents, as one view sees them.
pub(super) struct Parents<'a> {
    pub view: &'a OrientedPartition,
    /// Two columns for each group.
    pub groups: &'a [ParentColumn],
    /// By how much a child's estimate may exceed its parent's.
    pub leeway: &'a ParentColumn,
}

/// What one pass leaves for the next.
pub(super) struct Lookup {
    /// The index that was prefetched.
    address: ChildColumn,
    /// The position of the wanted bits in the word at that index.
    shift: ChildColumn,
    /// The greatest distance that the moved group may have within the bound.
    room: ChildColumn,
    count: usize,
}

impl Lookup {
    pub const EMPTY: Lookup = Lookup {
        address: ChildColumn::EMPTY,
        shift: ChildColumn::EMPTY,
        room: ChildColumn::EMPTY,
        count: 0,
    };

    /// Keeps those of `count` children that stay within their leeway, and returns how many.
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
        let (mut kept, last) = (0, children.len() - 1);
        for (at, live) in vectors::<L>(count) {
            let state = self.read::<L>(tables, children[last].load(at), at);
            let keep = live & !L::bits(self.room.load::<L>(at).less(state & L::splat(255)));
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
        &Parents { view, groups, leeway }: &Parents,
        link: L,
        at: usize,
    ) -> (L, L) {
        let (n, lookups) = (L::splat, &tables.lookups[..]);
        let place = link >> n(LINK_BITS);
        let (mut from, mut to) = (place & n(31), place >> n(5) & n(31));
        if let Some(turn) = view.turn {
            let width = tables.size.width() as u32;
            (from, to) = (image(from, width, turn), image(to, width, turn));
        }
        let (from_bit, to_bit) = (n(1) << from, n(1) << to);

        let (mut occupied, mut state) = (n(0), n(0));
        for [cells, states] in groups.as_chunks().0 {
            let (cells, states) = (link.pick_wide(&cells.0), link.pick_wide(&states.0));
            let owns = (cells & from_bit).equals(from_bit);
            (occupied, state) = (L::select(owns, cells, occupied), L::select(owns, states, state));
        }
        self.room.store(at, link.pick_wide(&leeway.0) + (state & n(255)));
        let group = state >> n(24);
        let (tiles, base) = (group.pick(&view.tiles), group.pick(&view.first_lookup));

        let others = occupied ^ from_bit;
        let occupied = others | to_bit;
        let low = (occupied & n(HIGH_RANKS as u32 - 1)).gather(lookups);
        let high = (base + (occupied >> n(LOW_BITS))).gather(&lookups[HIGH_RANKS..]);

        let from_slot = (others & (from_bit - n(1))).count_ones();
        let to_slot = (others & (to_bit - n(1))).count_ones();
        let shift = ((state >> n(13) & n(2047)) * tiles + from_slot) * tiles + to_slot;
        let step = (base + shift).gather(&lookups[STEPS..]);
        let twists = lookups[TWISTS..].first_chunk().expect("every index has the twists");
        let twists = (step << n(2) | state >> n(8) & n(3)).pick_wide(twists);
        let quarter = state >> n(10) & n(7);
        let minor = twists >> ((quarter << n(2)) + quarter) & n(31);

        self.shift.store(at, ((from & n(3)) << n(1)) + (from & n(3)));
        self.address.aim(at, self.count, base + low + high + (from >> n(2)), lookups);
        (occupied, ((state & n(0xff00_00ff)) + n(1)) | (step & n(!31) | minor) << n(8))
    }

    /// Finds the entry, and prefetches it.
    #[inline(always)]
    fn locate<L: Lanes>(
        &mut self,
        tables: &TableSet,
        view: &OrientedPartition,
        state: L,
        at: usize,
    ) {
        let (n, group) = (L::splat, state >> L::splat(24));
        let regions = self.address.load::<L>(at).gather(&tables.lookups);
        let block = (regions >> n(12)) + (regions >> self.shift.load(at) & n(7));
        let row = (state >> n(13) & n(2047)) * n(WORD_ORDERS as u32) + (state >> n(8) & n(31));
        let entry = row * group.pick(&view.row_bits) + block;
        self.shift.store(at, entry & n(31));
        self.address.aim(
            at,
            self.count,
            group.pick(&view.first_word) + (entry >> n(5)),
            &tables.bits,
        );
    }

    /// Reads the entry. A fall, rather than a rise, shows as the other value of bit 1.
    #[inline(always)]
    fn read<L: Lanes>(&self, tables: &TableSet, state: L, at: usize) -> L {
        let bit = self.address.load::<L>(at).gather(&tables.bits) >> self.shift.load(at);
        state - ((state ^ bit << L::splat(1)) & L::splat(2))
    }
}

/// Where a [`OrientedPartition::turn`] takes each cell. The multiplication divides exactly up to 25 cells.
#[inline(always)]
fn image<L: Lanes>(cell: L, width: u32, [first, by_cell, by_row]: [u32; 3]) -> L {
    let row = (cell * L::splat(256u32.div_ceil(width))) >> L::splat(8);
    L::splat(first) + cell * L::splat(by_cell) + row * L::splat(by_row)
}
