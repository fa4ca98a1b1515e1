//! Expands a batch of nodes at once.
//!
//! A child is at first only a link to its parent. Each view works out every child's entry and
//! prefetches it, and only then reads the entries and drops the children that break the bound, so
//! the memory fetches overlap. The few that survive every view are copied into whole nodes.

use super::{
    lanes::{Job, Lanes, MAX_LANES, vectors},
    lookup::Lookup,
    nodes::{FULL_TRAIL, GROUPS, Node, PLACE, PRUNER, Stack, TRAIL},
};
use crate::{
    Move,
    tables::{LoadedView, TableSet},
};

/// The most nodes that are expanded at once.
pub(super) const MAX_BATCH: usize = 64;

/// One word for each parent.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct ParentColumn(pub [u32; MAX_BATCH]);

/// One word for each child.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct ChildColumn([u32; 4 * MAX_BATCH + MAX_LANES]);

impl ChildColumn {
    pub const EMPTY: ChildColumn = ChildColumn([0; _]);

    #[inline(always)]
    pub fn load<L: Lanes>(&self, at: usize) -> L {
        L::load(&self.0[at..])
    }

    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, at: usize, lanes: L) {
        lanes.store(&mut self.0[at..]);
    }

    /// Stores indexes into `table`, and starts fetching what they point to. The lanes past
    /// `count` children get index 0, so that they cost no fetch.
    #[inline(always)]
    pub fn aim<L: Lanes>(&mut self, at: usize, count: usize, indexes: L, table: &[u32]) {
        let live = L::numbers().less(L::splat((count - at) as u32));
        self.store(at, L::select(live, indexes, L::splat(0)));
        self.0[at..][..L::COUNT].iter().for_each(|&index| L::prefetch(table, index));
    }
}

/// A child's link is its [`PLACE`] `<< 8`, its move `<< 6`, and its parent.
pub(super) const LINK_BITS: u32 = 8;

/// A depth-first stack, and the room to work on its top.
pub(super) struct Kernel<'a> {
    tables: &'a TableSet,
    /// The views that the nodes have columns for.
    views: Vec<&'a LoadedView>,
    pub stack: Stack,
    pub generated: u64,
    parents: Vec<ParentColumn>,
    /// The links, and then for each view the two columns of the group whose tile has moved.
    children: Vec<ChildColumn>,
    lookup: Box<Lookup>,
}

/// Replaces up to `batch` nodes on top of the stack by those of their children by `moves` that are
/// within the bound. If one of them is the goal, it gives its place on the stack.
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
        let parents = kernel.pop::<L>(batch);
        let (mut children, mut column) = (kernel.link::<L>(parents, moves), GROUPS);
        kernel.generated += children as u64;
        for (number, view) in kernel.views.iter().enumerate() {
            let groups = &kernel.parents[column..][..2 * view.groups.len()];
            let columns = &mut kernel.children[..3 + 2 * number];
            children = kernel.lookup.filter::<L>(kernel.tables, view, groups, columns, children);
            column += groups.len();
        }
        kernel.push::<L>(children)
    }
}

impl<'a> Kernel<'a> {
    pub fn new(tables: &'a TableSet) -> Self {
        let (views, parents, children) = (Vec::new(), Vec::new(), Vec::new());
        let (stack, lookup) = (Stack::default(), Box::new(Lookup::EMPTY));
        Kernel { tables, views, stack, generated: 0, parents, children, lookup }
    }

    /// Starts afresh from `root`.
    pub fn reset(&mut self, root: &Node) {
        self.views.clear();
        self.views.extend(root.views().map(|view| &self.tables.views[view]));
        self.stack.reset(root);
        self.parents.resize(root.columns(), ParentColumn([0; _]));
        self.children.resize(1 + 2 * self.views.len(), ChildColumn::EMPTY);
    }

    /// Takes the parents off the stack and looks up their pruner states. Returns their number.
    #[inline(always)]
    fn pop<L: Lanes>(&mut self, batch: usize) -> usize {
        let count = self.stack.len.min(batch);
        self.stack.len -= count;
        for (column, parents) in self.parents.iter_mut().enumerate() {
            parents.0 = *self.stack.above(column).first_chunk().expect("the stack has spare room");
        }
        for (at, _) in vectors::<L>(count) {
            let states = &mut self.parents[PRUNER].0[at..];
            L::load(states).gather(&self.tables.pruner).store(states);
        }
        count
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
                let place = L::load(&self.parents[PLACE].0[at..]);
                let blank = place & n(31);
                let place = ((place & n(!1023)) - n(1 << 10)) | blank << n(5) | (blank + n(stride));
                let origin = L::numbers() + n((step as u32) << 6 | at as u32);
                self.children[0].store(count, (place << n(LINK_BITS) | origin).compress(allowed));
                count += allowed.count_ones() as usize;
            }
        }
        count
    }

    /// Puts each child on the stack: its parent, with the changes that the views have noted.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, children: usize) -> Option<usize> {
        let (n, parents, stack) = (L::splat, &self.parents, &mut self.stack);
        let mut goal = None;
        stack.reserve(children);
        for (at, live) in vectors::<L>(children) {
            let link = self.children[0].load::<L>(at);
            let (step, place) = (link >> n(6) & n(3), link >> n(LINK_BITS));
            let trail = link.pick_wide(&parents[TRAIL].0);
            let trail = L::select(trail.less(n(FULL_TRAIL)), trail << n(2) | step, trail);
            let state = (link.pick_wide(&parents[PRUNER].0) >> n(4)) << n(2) | step;
            state.store(&mut stack.above(PRUNER)[at..]);
            place.store(&mut stack.above(PLACE)[at..]);
            trail.store(&mut stack.above(TRAIL)[at..]);
            let mut column = GROUPS;
            for (view, [cells, state]) in self.views.iter().zip(self.children[1..].as_chunks().0) {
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
            // A node with no moves left is within the bound only if every tile is home.
            let goals = L::bits(place.less(n(1 << 10))) & live;
            if goals != 0 && goal.is_none() {
                goal = Some(stack.len + at + goals.trailing_zeros() as usize);
            }
        }
        stack.len += children;
        goal
    }
}
