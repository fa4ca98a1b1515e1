//! Makes the children of a batch of nodes, and keeps those within the tree's limits.

use super::{
    ONE_WAY,
    batch::{Batch, Link},
    node::{Cell, Group, Groups, Node, Placement},
    slides::{Slide, slides},
    view::View,
};
use crate::{
    Move,
    prove::additive::{kernel::Trail, tree::AdditiveTree},
    puzzle::inverse,
    tables::additive::{AdditiveTables, MAX_CELLS, pruner},
};

pub(in crate::prove) struct Expander<'a, const VIEWS: usize> {
    tables: &'a AdditiveTables,
    root: Node<VIEWS>,
    priority_margin: Option<i16>,
    slides: [[Slide; 4]; MAX_CELLS],
    /// The views ahead, then those behind. A heuristic with a single view leaves a gap.
    views: [Option<Box<View<'a>>>; VIEWS],
    batch: Box<Batch<VIEWS>>,
}

impl<'a, const VIEWS: usize> Expander<'a, VIEWS> {
    pub fn new(tree: &AdditiveTree<'a>) -> Self {
        let AdditiveTree { tables, root: position, .. } = *tree;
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
        // Looking back, each tile's home is its cell in the root.
        let homes_behind = inverse(&position.homes);
        let ahead = (0..).zip(tree.ahead.views.iter().cloned());
        for (number, states) in ahead.chain((ONE_WAY..).zip(tree.views_behind())) {
            let homes = if number < ONE_WAY { &own_homes } else { &homes_behind };
            views[number] = Some(View::new(tables, &states, homes).into());
            let groups = &mut root.views[number];
            for (group, state) in Group::ALL.into_iter().zip(states) {
                groups.placements[group] =
                    Placement { occupied: state.placement.occupied, row: state.row_start() };
                groups.distances[group] = state.distance as u8;
                groups.excesses[group] = (state.distance - state.manhattan) as u8;
                root.estimates[number] += state.distance as i16;
            }
        }
        let batch = Box::new(Batch::new(root));
        let priority_margin = tree.priority_margin().map(|margin| margin as i16);
        Expander { tables, root, priority_margin, slides: slides(tables.size), views, batch }
    }

    pub fn root(&self) -> Node<VIEWS> {
        self.root
    }

    /// How many moves a node may still waste. It is negative if its priority is over the limit.
    pub fn slack(&self, node: &Node<VIEWS>) -> i32 {
        let by_priority = node.priority_allows(self.priority_margin).unwrap_or(i16::MAX);
        (node.budget.min(by_priority) - node.ahead_and_behind().0).into()
    }

    /// Finds the children of a batch of nodes. Returns their number, pruned ones included.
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
        if self.priority_margin.is_some() {
            batch.limit_priority();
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
