//! Expands a batch of nodes at once.
//!
//! A child is at first only a link to its parent. Each view works out every child's entry and
//! prefetches it, and only then reads the entries and drops the children that break the bound, so
//! the memory fetches overlap. The few that survive every view are copied into whole nodes.

use std::{hint::black_box, ops::Range};

use super::{
    columns::{ChildColumn, ParentColumn},
    fields::*,
    lanes::{Job, Lanes, Quad, vectors},
    lookup::{Lookup, Parents},
    nodes::{GROUPS, PLACE, PRUNER, Stack, TRAIL_HIGH, TRAIL_LOW},
    view::View,
};
use crate::{
    Move,
    platform::prefetch,
    prove::additive::{
        kernel::{Expansion, Trail},
        tree::AdditiveTree,
    },
    tables::additive::{AdditiveTables, MAX_VIEWS, pruner},
};

/// So few children are looked up in every view at once: waiting for memory twice would cost more
/// than the lookups that the first view saves the second.
const FEW_CHILDREN: usize = 32;

/// A depth-first stack, and the room to work on its top.
pub(super) struct Expander<'a> {
    tables: &'a AdditiveTables,
    /// The views ahead, then any behind.
    pub views: Vec<View>,
    views_ahead: usize,
    priority_margin: Option<i32>,
    pub stack: Stack,
    /// The parents' groups, pair by pair.
    pairs: Vec<Quad>,
    /// The parents' pruner states and trails, in the first three columns.
    histories: Box<Quad>,
    /// What each parent's links have in common.
    link_bases: Box<ParentColumn>,
    /// For each parent, a bit for each move that it makes.
    moves: Box<ParentColumn>,
    /// The links, and then for each view the two columns of the group whose tile has moved.
    children: Vec<ChildColumn>,
    lookups: Vec<Lookup>,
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
        let parents = expander.stack.len.min(batch);
        expander.stack.len -= parents;
        if let Some(goal) = expander.read_parents::<L>(parents) {
            return Expansion::Goal(expander.stack.get(expander.stack.len + goal).trail());
        }
        let generated = expander.link::<L>(parents, moves);
        let (ahead, all) = (expander.views_ahead, expander.views.len());
        let mut children = generated;
        let mut next = 0;
        while next < all && children > 0 {
            let end = match next {
                _ if next >= ahead => all,
                _ if children <= FEW_CHILDREN => ahead,
                _ => next + 1,
            };
            children = expander.filter::<L>(next..end, children);
            next = end;
        }
        expander.push::<L>(children);
        Expansion::Generated(generated as u64)
    }
}

impl<'a> Expander<'a> {
    /// For a tree whose nodes have this many columns.
    pub fn new(tree: &AdditiveTree<'a>, columns: usize) -> Self {
        let views = tree.ahead.views.iter().cloned().chain(tree.views_behind());
        let views: Vec<_> = views.map(|groups| View::new(tree.tables.size, &groups)).collect();
        Expander {
            tables: tree.tables,
            views_ahead: tree.ahead.views.len(),
            priority_margin: tree.priority_margin(),
            stack: Stack::new(columns),
            pairs: vec![Quad::EMPTY; views.iter().map(|view| view.pairs).sum()],
            histories: Box::new(Quad::EMPTY),
            link_bases: Box::new(ParentColumn([0; _])),
            moves: Box::new(ParentColumn([0; _])),
            children: vec![ChildColumn::EMPTY; 1 + 2 * views.len()],
            lookups: views.iter().map(|_| Lookup::EMPTY).collect(),
            views,
        }
    }

    /// Copies the parents, which lie just above the stack's top, and decides which moves they make.
    /// It stops at one that is the tree's other end, and gives its place.
    #[inline(always)]
    fn read_parents<L: Lanes>(&mut self, parents: usize) -> Option<usize> {
        let n = L::splat;
        for (at, live) in vectors::<L>(parents) {
            let estimates = self.read_groups::<L>(at);
            let goals = L::bits(estimates[0].equals(n(0))) & live;
            if goals != 0 {
                return Some(at + goals.trailing_zeros() as usize);
            }
            let mut place = self.stack.load::<L>(PLACE, at);
            let mut pruner_place = self.stack.load::<L>(PRUNER, at);
            // The greatest estimate ahead that the parent could have had.
            let (limit, must_rise) = match self.priority_margin {
                Some(margin) => limit_by_priority(&mut place, &mut pruner_place, estimates, margin),
                None => (BUDGET.get(place), n(0)),
            };
            let mut must_fall = n(0);
            for (number, &estimate) in estimates[..MAX_VIEWS].iter().enumerate() {
                must_fall = must_fall | L::select(estimate.less(limit), n(0), n(1 << number));
            }
            let child_place = place - n(BUDGET.word(1));
            let parent = L::numbers() + n(PARENT.word(at as u32));
            let link = CHILD_PLACE.put(child_place) | parent;
            let link = link | MUST_FALL.put(must_fall) | MUST_RISE.put(must_rise);
            link.store(&mut self.link_bases.0[at..]);

            let state = pruner_place.gather(&self.tables.pruner);
            let moves = &mut self.moves.0[at..];
            state.store(moves);
            // The children's states lie together, and are read when those are parents in turn.
            for &state in &black_box(&*moves)[..L::COUNT] {
                prefetch(&self.tables.pruner, pruner::next(state, Move::Down));
            }
            L::select(limit.less(estimates[0]), n(0), state).store(moves);
            let (low, high) = (self.stack.load(TRAIL_LOW, at), self.stack.load(TRAIL_HIGH, at));
            L::store_quad([state, low, high, n(0)], &mut self.histories, at);
        }
        None
    }

    /// Copies the groups of a vector of parents. Returns their estimates in each view ahead, and
    /// then in each behind.
    #[inline(always)]
    fn read_groups<L: Lanes>(&mut self, at: usize) -> [L; 2 * MAX_VIEWS] {
        let mut estimates = [L::splat(0); _];
        let mut pairs = (GROUPS..).step_by(4).zip(&mut self.pairs);
        for (number, view) in self.views.iter().enumerate() {
            let mut estimate = L::splat(0);
            for (first, pair) in pairs.by_ref().take(view.pairs) {
                let mut columns = [L::splat(0); 4];
                for (column, lanes) in (first..).zip(&mut columns) {
                    *lanes = self.stack.load(column, at);
                }
                L::store_quad(columns, pair, at);
                estimate = estimate + DISTANCE.get(columns[1]) + DISTANCE.get(columns[3]);
            }
            estimates[slot(number, self.views_ahead)] = estimate;
        }
        estimates
    }

    /// Makes a link for each of `moves` that a parent makes, and returns their number.
    #[inline(always)]
    fn link<L: Lanes>(&mut self, parents: usize, moves: &[Move]) -> usize {
        let n = L::splat;
        let width = self.tables.size.width() as u32;
        let mut count = 0;
        for &step in moves {
            let stride = [width, 1u32.wrapping_neg(), 1, width.wrapping_neg()][step as usize];
            let change = CHILD_PLACE.word(BLANK.word(stride)).wrapping_add(STEP.word(step as u32));
            for (at, live) in vectors::<L>(parents) {
                let makes = L::load(&self.moves.0[at..]) & n(1 << step as u32);
                let makes = L::bits(n(0).less(makes)) & live;
                let links = L::load(&self.link_bases.0[at..]) + n(change);
                self.children[0].store(count, links.compress(makes));
                count += makes.count_ones() as usize;
            }
        }
        count
    }

    /// Looks `count` children up in some views at once. Keeps those that stay within the tree's
    /// limits, and returns how many.
    #[inline(always)]
    fn filter<L: Lanes>(&mut self, views: Range<usize>, count: usize) -> usize {
        let n = L::splat;
        let columns = &mut self.children[..1 + 2 * views.end];
        for number in views.clone() {
            let first_pair = self.views[..number].iter().map(|view| view.pairs).sum();
            let view = &self.views[number];
            let parents = Parents { view, pairs: &self.pairs[first_pair..][..view.pairs] };
            let [links, .., cells, states] = &mut columns[..3 + 2 * number] else {
                unreachable!("a view has its columns")
            };
            self.lookups[number].prefetch::<L>(
                self.tables,
                &parents,
                [links, cells, states],
                count,
            );
        }
        let mut kept = 0;
        for (at, live) in vectors::<L>(count) {
            let mut rises = n(0);
            for number in views.clone() {
                let states = &mut columns[2 + 2 * number];
                let risen = states.load::<L>(at);
                let state = self.lookups[number].read(self.tables, risen, at);
                states.store(at, state);
                let bit = MUST_FALL.word(1 << slot(number, self.views_ahead));
                rises = rises | L::select(state.equals(risen), n(bit), n(0));
            }
            let link = columns[0].load::<L>(at);
            let none_matters = L::bits((link & rises).equals(n(0)));
            let keep = live
                & if views.start < self.views_ahead {
                    none_matters
                } else {
                    !none_matters | L::bits(MUST_RISE.get(link).equals(n(0)))
                };
            for column in columns.iter_mut() {
                column.store(kept, column.load::<L>(at).compress(keep));
            }
            kept += keep.count_ones() as usize;
        }
        kept
    }

    /// Puts each child on the stack: its parent, with the changes that the views have noted.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, children: usize) {
        let n = L::splat;
        let stack = &mut self.stack;
        stack.reserve(children);
        let (links, moved_groups) = self.children.split_first().expect("there are links");
        for (at, _) in vectors::<L>(children) {
            let link = links.load::<L>(at);
            let step = STEP.get(link);
            let [state, low, high, _] = L::pick_quad(links.words(at), &self.histories);
            let [low, high] = extend_trail([low, high], step);
            low.store(&mut stack.above(TRAIL_LOW)[at..]);
            high.store(&mut stack.above(TRAIL_HIGH)[at..]);
            let pruner_place = (state >> n(pruner::MOVE_BITS)) << n(2) | step;
            pruner_place.store(&mut stack.above(PRUNER)[at..]);
            CHILD_PLACE.get(link).store(&mut stack.above(PLACE)[at..]);

            let mut column = GROUPS;
            let mut pairs = self.pairs.iter();
            for (view, [cells, state]) in self.views.iter().zip(moved_groups.as_chunks().0) {
                let (cells, state) = (cells.load::<L>(at), state.load::<L>(at));
                for pair in pairs.by_ref().take(view.pairs) {
                    for &[old_cells, old_state] in L::pick_quad(links.words(at), pair).as_chunks().0
                    {
                        let moved = GROUP.get(state).equals(GROUP.get(old_state));
                        L::select(moved, cells, old_cells).store(&mut stack.above(column)[at..]);
                        L::select(moved, state, old_state)
                            .store(&mut stack.above(column + 1)[at..]);
                        column += 2;
                    }
                }
            }
        }
        stack.len += children;
    }
}

/// A view's place among the estimates, and among the bits of [`MUST_FALL`] and [`MUST_RISE`].
#[inline(always)]
fn slot(view: usize, views_ahead: usize) -> usize {
    if view < views_ahead { view } else { MAX_VIEWS + view - views_ahead }
}

/// The greatest estimate ahead that keeps a parent within a two-way search's limits, or 0 if it is
/// over them, and its children's [`MUST_RISE`]. It also notes which parents have reached midway.
/// The scalar kernel explains the rules.
#[inline(always)]
fn limit_by_priority<L: Lanes>(
    place: &mut L,
    pruner_place: &mut L,
    [first, second, third, fourth]: [L; 2 * MAX_VIEWS],
    margin: i32,
) -> (L, L) {
    let n = L::splat;
    let (ahead, behind) = (first.max(second), third.max(fourth));
    let budget = BUDGET.get(*place);
    let is_before = (*place & n(PAST_MIDWAY.mask())).equals(n(0));
    let reaches_midway = L::select(is_before, ahead - behind, n(2)).less(n(2));
    // The place of the pruner's first state is the blank's cell.
    *pruner_place = L::select(reaches_midway, BLANK.get(*place), *pruner_place);
    *place = L::select(reaches_midway, *place | n(PAST_MIDWAY.mask()), *place);

    let most = budget + budget + behind + n(margin.cast_unsigned());
    let limit = L::select(reaches_midway, budget, L::select(most.less(budget), most, budget));
    let greatest =
        L::select(third.less(behind), n(0), n(1)) | L::select(fourth.less(behind), n(0), n(2));
    let has_no_slack = (*place & n(PAST_MIDWAY.mask()) | (most ^ ahead)).equals(n(0));
    let limit = L::select(is_before, L::select(most.less(ahead), n(0), limit), budget);
    (limit, L::select(has_no_slack, greatest, n(0)))
}

/// [`Trail::extended`], on the low and the high half.
#[inline(always)]
fn extend_trail<L: Lanes>([low, high]: [L; 2], step: L) -> [L; 2] {
    let n = L::splat;
    let is_whole = high.less(n((Trail::FULL >> u32::BITS) as u32));
    [
        L::select(is_whole, low << n(2) | step, low),
        L::select(is_whole, high << n(2) | low >> n(u32::BITS - 2), high),
    ]
}
