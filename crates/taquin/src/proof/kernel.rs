//! Expands a batch of nodes at once.
//!
//! A child is at first only a link to its parent. Each view works out every child's entry and
//! prefetches it, and only then reads the entries and drops the children that break the bound, so
//! the memory fetches overlap. The few that survive every view are copied into whole nodes.

use super::{
    columns::{ChildColumn, LINK_BITS, ParentColumn},
    lanes::{Job, Lanes, vectors},
    leg::Leg,
    lookup::{Lookup, Parents},
    nodes::{BUDGET_SHIFT, FULL_TRAIL, GROUPS, PAST_MIDWAY, PLACE, PRUNER, Stack, TRAIL},
};
use crate::{Move, tables::TableSet};

/// A depth-first stack, and the room to work on its top.
pub(super) struct Kernel<'a> {
    tables: &'a TableSet,
    pub leg: &'a Leg<'a>,
    pub stack: Stack,
    pub generated: u64,
    parents: Vec<ParentColumn>,
    /// For each view, by how much a child's estimate may exceed its parent's.
    leeways: Vec<ParentColumn>,
    /// The links, and then for each view the two columns of the group whose tile has moved.
    children: Vec<ChildColumn>,
    lookup: Box<Lookup>,
}

/// Replaces up to `batch` nodes on top of the stack by those of their children by `moves` that are
/// within the bound. If one of the nodes is the leg's end, it stops and gives its place instead.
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
        let parents = kernel.pop(batch);
        if let Some(arrived) = kernel.weigh::<L>(parents) {
            return Some(kernel.stack.len + arrived);
        }
        let (mut children, mut column) = (kernel.link::<L>(parents, moves), GROUPS);
        kernel.generated += children as u64;
        for (number, view) in kernel.leg.views.iter().enumerate() {
            let groups = &kernel.parents[column..][..2 * view.groups.len()];
            let parents = Parents { view, groups, leeway: &kernel.leeways[number] };
            let columns = &mut kernel.children[..3 + 2 * number];
            children = kernel.lookup.filter::<L>(kernel.tables, &parents, columns, children);
            column += groups.len();
        }
        kernel.push::<L>(children);
        None
    }
}

impl<'a> Kernel<'a> {
    pub fn new(tables: &'a TableSet, leg: &'a Leg) -> Self {
        Kernel {
            tables,
            leg,
            stack: Stack::new(leg.root.columns()),
            generated: 0,
            parents: vec![ParentColumn([0; _]); leg.root.columns()],
            leeways: vec![ParentColumn([0; _]); leg.views.len()],
            children: vec![ChildColumn::EMPTY; 1 + 2 * leg.views.len()],
            lookup: Box::new(Lookup::EMPTY),
        }
    }

    /// Takes the parents off the stack, and returns their number.
    #[inline(always)]
    fn pop(&mut self, batch: usize) -> usize {
        let count = self.stack.len.min(batch);
        self.stack.len -= count;
        for (column, parents) in self.parents.iter_mut().enumerate() {
            parents.0 = *self.stack.above(column).first_chunk().expect("the stack has spare room");
        }
        count
    }

    /// Works out the parents' leeways and looks up their pruner states, unless it finds one that
    /// is the leg's end.
    #[inline(always)]
    fn weigh<L: Lanes>(&mut self, parents: usize) -> Option<usize> {
        let (n, leg) = (L::splat, self.leg);
        for (at, live) in vectors::<L>(parents) {
            // The greatest estimates ahead and behind. The leeways hold each view's for now.
            let (mut greatest, mut states) = ([n(0); 2], self.parents[GROUPS..].chunks(2));
            for (number, view) in leg.views.iter().enumerate() {
                let mut estimate = n(0);
                for group in states.by_ref().take(view.groups.len()) {
                    estimate = estimate + (L::load(&group[1].0[at..]) & n(255));
                }
                estimate.store(&mut self.leeways[number].0[at..]);
                let greatest = &mut greatest[usize::from(number >= leg.views_ahead)];
                *greatest = L::select(estimate.less(*greatest), *greatest, estimate);
            }
            let arrived = L::bits(greatest[0].equals(n(0))) & live;
            if arrived != 0 {
                return Some(at + arrived.trailing_zeros() as usize);
            }
            let allowed = match leg.toll_margin {
                Some(margin) => self.charge_toll(at, greatest, margin),
                None => (L::load(&self.parents[PLACE].0[at..]) >> n(BUDGET_SHIFT)) - n(1),
            };
            for (number, leeway) in self.leeways.iter_mut().enumerate() {
                let leeway = &mut leeway.0[at..];
                if number < leg.views_ahead { allowed - L::load(leeway) } else { n(1) }
                    .store(leeway);
            }
            let states = &mut self.parents[PRUNER].0[at..];
            L::load(states).gather(&self.tables.pruner).store(states);
            // The children's states lie together, and are read when those are parents in turn.
            for &state in &states[..L::COUNT] {
                L::prefetch(&self.tables.pruner, state >> 4 << 2);
            }
        }
        None
    }

    /// Holds parents before midway to the limit on the [toll](super::route), and frees those that
    /// have got there. Returns the greatest estimate ahead that their children may have.
    #[inline(always)]
    fn charge_toll<L: Lanes>(&mut self, at: usize, [ahead, behind]: [L; 2], margin: i32) -> L {
        let (n, place) = (L::splat, L::load(&self.parents[PLACE].0[at..]));
        let (budget, is_before) = (place >> n(BUDGET_SHIFT), (place & n(PAST_MIDWAY)).equals(n(0)));
        let reaches_midway = L::select(is_before, ahead - behind, n(2)).less(n(2));
        // The pruner starts afresh at midway, since the sequence that it prefers to one across that
        // point may reach midway later, beyond the limit. Its first state is the blank's cell.
        let state = L::load(&self.parents[PRUNER].0[at..]);
        L::select(reaches_midway, place & n(31), state).store(&mut self.parents[PRUNER].0[at..]);
        let place = L::select(reaches_midway, place | n(PAST_MIDWAY), place);
        place.store(&mut self.parents[PLACE].0[at..]);

        // The greatest estimate ahead that the toll allows. A child's is at least one less.
        let most = budget + budget + behind + n(margin.cast_unsigned());
        let held = L::select(reaches_midway, budget, L::select(most.less(budget), most, budget));
        L::select(is_before, L::select(most.less(ahead), n(0), held), budget) - n(1)
    }

    /// Makes a link for each move that the pruner allows, and returns their number. Going move by
    /// move gives the same order for any number of lanes.
    #[inline(always)]
    fn link<L: Lanes>(&mut self, parents: usize, moves: &[Move]) -> usize {
        let (n, width, mut count) = (L::splat, self.tables.size.width() as u32, 0);
        for &step in moves {
            let stride = [width, 1u32.wrapping_neg(), 1, width.wrapping_neg()][step as usize];
            for (at, live) in vectors::<L>(parents) {
                let state = L::load(&self.parents[PRUNER].0[at..]);
                let allowed = L::bits(n(0).less(state & n(1 << step as u32))) & live;
                // Every child's estimate is at least its parent's less one.
                let allowed = allowed
                    & L::bits(n(2u32.wrapping_neg()).less(L::load(&self.leeways[0].0[at..])));
                let place = L::load(&self.parents[PLACE].0[at..]);
                let blank = place & n(31);
                let kept = (place & n(!1023)) - n(1 << BUDGET_SHIFT);
                let place = kept | blank << n(5) | (blank + n(stride));
                let origin = L::numbers() + n((step as u32) << 6 | at as u32);
                self.children[0].store(count, (place << n(LINK_BITS) | origin).compress(allowed));
                count += allowed.count_ones() as usize;
            }
        }
        count
    }

    /// Puts each child on the stack: its parent, with the changes that the views have noted.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, children: usize) {
        let (n, parents, stack) = (L::splat, &self.parents, &mut self.stack);

        stack.reserve(children);
        for (at, _) in vectors::<L>(children) {
            let link = self.children[0].load::<L>(at);
            let (step, place) = (link >> n(6) & n(3), link >> n(LINK_BITS));
            let trail = link.pick_wide(&parents[TRAIL].0);
            let trail = L::select(trail.less(n(FULL_TRAIL)), trail << n(2) | step, trail);
            let state = (link.pick_wide(&parents[PRUNER].0) >> n(4)) << n(2) | step;
            state.store(&mut stack.above(PRUNER)[at..]);
            place.store(&mut stack.above(PLACE)[at..]);
            trail.store(&mut stack.above(TRAIL)[at..]);
            let mut column = GROUPS;
            let moved_groups = self.children[1..].as_chunks().0;
            for (view, [cells, state]) in self.leg.views.iter().zip(moved_groups) {
                let (cells, state) = (cells.load::<L>(at), state.load::<L>(at));
                for group in 0..view.groups.len() as u32 {
                    let moved = (state >> n(24)).equals(n(group));
                    for new in [cells, state] {
                        let old = link.pick_wide(&parents[column].0);
                        L::select(moved, new, old).store(&mut stack.above(column)[at..]);
                        column += 1;
                    }
                }
            }
        }
        stack.len += children;
    }
}
