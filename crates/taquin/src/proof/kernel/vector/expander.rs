//! Expands a batch of nodes at once.
//!
//! A child is at first only a link to its parent. Each view works out every child's entry and
//! prefetches it, and only then reads the entries and drops the children that break the bound, so
//! the memory fetches overlap. The few that survive every view are copied into whole nodes.

use super::{
    columns::{ChildColumn, ParentColumn},
    fields::*,
    lanes::{Job, Lanes, vectors},
    lookup::{Lookup, Parents, View},
    nodes::{GROUPS, PLACE, PRUNER, Stack, TRAIL, TRAIL_MOVES},
};
use crate::{
    Move,
    platform::prefetch,
    proof::{kernel::Expansion, tree::SearchTree},
    tables::{TableSet, pruner},
};

/// A depth-first stack, and the room to work on its top.
pub(super) struct Expander<'a> {
    tables: &'a TableSet,
    /// The views ahead, then any behind.
    views: Vec<View>,
    views_ahead: usize,
    priority_margin: Option<i32>,
    pub stack: Stack,
    parents: Vec<ParentColumn>,
    /// For each view, by how much a child's estimate may exceed its parent's.
    allowed_rises: Vec<ParentColumn>,
    /// The links, and then for each view the two columns of the group whose tile has moved.
    children: Vec<ChildColumn>,
    lookup: Box<Lookup>,
}

/// Replaces up to `batch` nodes on top of the stack by those of their children by `moves` that are
/// within the tree's limits.
pub(super) struct Expand<'e, 'a> {
    pub expander: &'e mut Expander<'a>,
    pub batch: usize,
    pub moves: &'e [Move],
}

impl Job for Expand<'_, '_> {
    type Output = Expansion;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Expansion {
        let Expand { expander, batch, moves } = self;
        let parents = expander.pop(batch);
        if let Some(goal) = expander.prepare_parents::<L>(parents) {
            return Expansion::Goal(expander.stack.get(expander.stack.len + goal).trail());
        }
        let generated = expander.link::<L>(parents, moves);
        let mut children = generated;
        let mut column = GROUPS;
        for (number, view) in expander.views.iter().enumerate() {
            let groups = &expander.parents[column..][..2 * view.groups];
            let parents = Parents { view, groups, allowed_rise: &expander.allowed_rises[number] };
            let columns = &mut expander.children[..3 + 2 * number];
            children = expander.lookup.filter::<L>(expander.tables, &parents, columns, children);
            column += groups.len();
        }
        expander.push::<L>(children);
        Expansion::Generated(generated as u64)
    }
}

impl<'a> Expander<'a> {
    /// For a tree whose nodes have this many columns.
    pub fn new(tree: &SearchTree<'a>, columns: usize) -> Self {
        let behind = tree.priority_limit.iter().flat_map(|limit| &limit.behind.views);
        let views: Vec<_> = tree.ahead.views.iter().chain(behind).map(View::new).collect();
        Expander {
            tables: tree.tables,
            views_ahead: tree.ahead.views.len(),
            priority_margin: tree.priority_margin(),
            stack: Stack::new(columns),
            parents: vec![ParentColumn([0; _]); columns],
            allowed_rises: vec![ParentColumn([0; _]); views.len()],
            children: vec![ChildColumn::EMPTY; 1 + 2 * views.len()],
            lookup: Box::new(Lookup::EMPTY),
            views,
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

    /// Works out how far each estimate may rise, and looks up the parents' pruner states. It stops
    /// at a parent that is the tree's other end, and gives its place.
    #[inline(always)]
    fn prepare_parents<L: Lanes>(&mut self, parents: usize) -> Option<usize> {
        let n = L::splat;
        for (at, live) in vectors::<L>(parents) {
            // The greatest estimates ahead and behind. `allowed_rises` holds each view's for now.
            let mut greatest = [n(0); 2];
            let mut groups = self.parents[GROUPS..].chunks(2);
            for (number, view) in self.views.iter().enumerate() {
                let mut estimate = n(0);
                for group in groups.by_ref().take(view.groups) {
                    estimate = estimate + DISTANCE.get(L::load(&group[1].0[at..]));
                }
                estimate.store(&mut self.allowed_rises[number].0[at..]);
                let greatest = &mut greatest[usize::from(number >= self.views_ahead)];
                *greatest = L::select(estimate.less(*greatest), *greatest, estimate);
            }
            let goals = L::bits(greatest[0].equals(n(0))) & live;
            if goals != 0 {
                return Some(at + goals.trailing_zeros() as usize);
            }
            let limit = match self.priority_margin {
                Some(margin) => self.limit_by_priority(at, greatest, margin),
                None => BUDGET.get(L::load(&self.parents[PLACE].0[at..])) - n(1),
            };
            for (number, rises) in self.allowed_rises.iter_mut().enumerate() {
                let rises = &mut rises.0[at..];
                if number < self.views_ahead { limit - L::load(rises) } else { n(1) }.store(rises);
            }
            let states = &mut self.parents[PRUNER].0[at..];
            L::load(states).gather(&self.tables.pruner).store(states);
            // The children's states lie together, and are read when those are parents in turn.
            for &state in &states[..L::COUNT] {
                prefetch(&self.tables.pruner, pruner::next(state, Move::Down));
            }
        }
        None
    }

    /// The greatest estimate ahead that the parents' children may have in a two-way search. It also
    /// notes which parents have reached midway. The scalar kernel explains the rule.
    #[inline(always)]
    fn limit_by_priority<L: Lanes>(
        &mut self,
        at: usize,
        [ahead, behind]: [L; 2],
        margin: i32,
    ) -> L {
        let n = L::splat;
        let place = L::load(&self.parents[PLACE].0[at..]);
        let budget = BUDGET.get(place);
        let is_before = (place & n(PAST_MIDWAY.mask())).equals(n(0));
        let reaches_midway = L::select(is_before, ahead - behind, n(2)).less(n(2));
        // The place of the pruner's first state is the blank's cell.
        let state = L::load(&self.parents[PRUNER].0[at..]);
        L::select(reaches_midway, BLANK.get(place), state).store(&mut self.parents[PRUNER].0[at..]);
        let place = L::select(reaches_midway, place | n(PAST_MIDWAY.mask()), place);
        place.store(&mut self.parents[PLACE].0[at..]);

        let most = budget + budget + behind + n(margin.cast_unsigned());
        let limit = L::select(reaches_midway, budget, L::select(most.less(budget), most, budget));
        L::select(is_before, L::select(most.less(ahead), n(0), limit), budget) - n(1)
    }

    /// Makes a link for each move that the pruner allows, and returns their number.
    #[inline(always)]
    fn link<L: Lanes>(&mut self, parents: usize, moves: &[Move]) -> usize {
        let n = L::splat;
        let width = self.tables.size.width() as u32;
        let mut count = 0;
        for &step in moves {
            let stride = [width, 1u32.wrapping_neg(), 1, width.wrapping_neg()][step as usize];
            for (at, live) in vectors::<L>(parents) {
                let state = L::load(&self.parents[PRUNER].0[at..]);
                let allowed = L::bits(n(0).less(state & n(1 << step as u32))) & live;
                // A move lowers an estimate by at most one.
                let rise = L::load(&self.allowed_rises[0].0[at..]);
                let allowed = allowed & L::bits(n(2u32.wrapping_neg()).less(rise));
                let place = L::load(&self.parents[PLACE].0[at..]);
                let blank = BLANK.get(place);
                let kept = (place & n(BUDGET.mask() | PAST_MIDWAY.mask())) - n(BUDGET.word(1));
                let place = kept | LAST_BLANK.put(blank) | (blank + n(stride));
                let origin = L::numbers() + n(STEP.word(step as u32) | PARENT.word(at as u32));
                self.children[0].store(count, (CHILD_PLACE.put(place) | origin).compress(allowed));
                count += allowed.count_ones() as usize;
            }
        }
        count
    }

    /// Puts each child on the stack: its parent, with the changes that the views have noted.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, children: usize) {
        let n = L::splat;
        let Expander { parents, stack, .. } = self;
        stack.reserve(children);
        for (at, _) in vectors::<L>(children) {
            let link = self.children[0].load::<L>(at);
            let step = STEP.get(link);
            let trail = link.pick_wide(&parents[TRAIL].0);
            let has_room = trail.less(n(1 << (2 * TRAIL_MOVES)));
            let trail = L::select(has_room, trail << n(2) | step, trail);
            let state = (link.pick_wide(&parents[PRUNER].0) >> n(pruner::MOVE_BITS)) << n(2) | step;
            state.store(&mut stack.above(PRUNER)[at..]);
            CHILD_PLACE.get(link).store(&mut stack.above(PLACE)[at..]);
            trail.store(&mut stack.above(TRAIL)[at..]);
            let mut column = GROUPS;
            let moved_groups = self.children[1..].as_chunks().0;
            for (view, [cells, state]) in self.views.iter().zip(moved_groups) {
                let (cells, state) = (cells.load::<L>(at), state.load::<L>(at));
                for group in 0..view.groups as u32 {
                    let moved = GROUP.get(state).equals(n(group));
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
