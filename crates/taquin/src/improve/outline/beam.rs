//! A beam that goes by small weighted tables, which know of walls, of costs, and of tiles that are
//! in each other's way.

use std::{borrow::Cow, time::Duration};

use crate::{
    Metric, Move, Slide,
    improve::beam::{Beam, BeamProblem, STEP_BRANCHING, mix},
    platform::threads,
    puzzle::{Problem, Rules, by_cell, reversed},
    search::SearchContext,
    tables::weighted::{Group, OpenCells, PARTITIONS, build},
};

pub(super) const MAX_CELLS: usize = 64;
const FIRST_WIDTH: usize = 64;
/// Each pass is this many times as wide as the one before, unless it is the last.
const GROWTH: usize = 4;
/// Costs are scaled to at most this, which keeps scores small.
const MAX_COST: usize = 255;
/// A pass gives up after this many layers without a lower estimate.
const PATIENCE: usize = 150;
/// Roughly what a table's entry takes to build, for each cell of the board, and what a node takes.
const ENTRY_TIME: Duration = Duration::from_nanos(12);
const NODE_TIME: Duration = Duration::from_nanos(40);
/// The most that tables may take of the time, and their most tiles.
const TABLE_SHARE: f64 = 0.35;
const MAX_GROUP: usize = 4;

/// Passes of ever wider beams, from the board and from the goal.
pub(super) struct GroupBeam {
    ends: [Problem<'static>; 2],
    estimators: Vec<GroupEstimator>,
    group_size: usize,
    width: usize,
}

impl GroupBeam {
    /// The problem has one solved board.
    pub fn new(problem: Problem<'static>) -> GroupBeam {
        let Problem { rules, start } = &problem;
        let mut back = Rules::exact(rules.shape.clone(), rules.metric, start.blank);
        back.costs = rules.costs.as_ref().map(|costs| by_cell(costs, &start.homes));
        let back = Problem { rules: Cow::Owned(back), start: start.reversed() };
        GroupBeam {
            ends: [problem, back],
            estimators: Vec::new(),
            group_size: 0,
            width: FIRST_WIDTH,
        }
    }

    /// Makes passes until the limits. Its solutions come after moves of the length `spent`.
    pub fn run(
        &mut self,
        spent: usize,
        context: &SearchContext,
        offer: &(dyn Fn(Vec<Move>) + Sync),
    ) {
        let threads = context.limits.racing_threads();
        self.improve_guides(context.left().work(NODE_TIME).mul_f64(TABLE_SHARE), threads);
        while !context.is_over() {
            let bytes = 2 * Beam::<Node>::bytes_per_width(2 * PATIENCE, STEP_BRANCHING) as u64;
            if bytes * self.width as u64 > context.memory().min(1 << 30) {
                return;
            }
            context.report_shortening();
            let (began, nodes_before) = context.spent();
            threads::map(threads, &[0, 1], |&end| {
                let to_beat = context.too_long().saturating_sub(spent);
                if let Some(moves) = self.estimators[end].pass(self.width, to_beat, context) {
                    offer(if end == 0 { moves } else { reversed(&moves) });
                }
            });
            if context.is_over() {
                return;
            }
            let ((now, nodes), left) = (context.spent(), context.left());
            let by_time = left.time.map(|left| 0.9 * left.div_duration_f64(now - began));
            let is_last = by_time.filter(|&times| times < (GROWTH * GROWTH) as f64);
            let growth = is_last.map_or(GROWTH as f64, |times| times.max(0.5));
            self.width = ((self.width as f64 * growth) as usize).max(FIRST_WIDTH);
            if nodes == nodes_before {
                return;
            }
        }
    }

    /// Builds the largest tables that `time` allows.
    fn improve_guides(&mut self, time: Duration, threads: usize) {
        let cells = self.ends[0].rules.shape.area();
        let cost = |tiles: usize| {
            let tables = (2 * PARTITIONS * cells.div_ceil(tiles)).div_ceil(threads.min(2));
            ENTRY_TIME.mul_f64((cells as f64).powi(tiles as i32 + 1) * tables as f64)
        };
        let size = (2..=MAX_GROUP).rfind(|&tiles| cost(tiles) <= time).unwrap_or(1);
        if size > self.group_size {
            self.estimators =
                threads::map(threads, &self.ends, |problem| GroupEstimator::new(problem, size));
            self.group_size = size;
        }
    }
}

/// The tables for one direction. Each tile has the number of its home among the [`OpenCells`].
struct GroupEstimator {
    open: OpenCells,
    root: Node,
    tiles: Vec<Tile>,
    tables: Vec<Table>,
    counts_slides: bool,
    /// What one of the scaled costs is worth.
    unit: usize,
}

struct Tile {
    cost: u32,
    /// In each partition: its table, and its place value there.
    places: [(usize, usize); PARTITIONS],
    /// What it adds to a board's hash in each cell.
    hashes: [u32; MAX_CELLS],
}

struct Table {
    /// Each tile and its place value, and then zeros.
    members: [(u8, u32); MAX_GROUP],
    entries: Vec<u16>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The tile in each cell, and the cell of each tile.
    tiles: [u8; MAX_CELLS],
    cells: [u8; MAX_CELLS],
    blank: u8,
    last: Option<Move>,
    cost: u32,
    /// The sum over the partitions.
    estimate: u32,
    hash: u32,
    /// What [`BeamProblem::rate`] found for each move.
    next_estimates: [u32; 4],
}

impl GroupEstimator {
    fn new(problem: &Problem, group_size: usize) -> GroupEstimator {
        let mut rules = problem.rules.clone().into_owned();
        let unit = rules.tiles().map(|tile| rules.cost(tile)).max().unwrap_or(1).div_ceil(MAX_COST);
        rules.costs.iter_mut().flatten().for_each(|cost| *cost = (*cost / unit as u32).max(1));
        let open = OpenCells::new(&rules);
        let tile = |(number, &home): (usize, &usize)| Tile {
            cost: rules.cost(home as u16) as u32,
            places: [(0, 0); PARTITIONS],
            hashes: std::array::from_fn(|cell| mix(number * MAX_CELLS + cell)),
        };
        let mut tiles: Vec<_> = open.cells.iter().enumerate().map(tile).collect();
        let mut tables = Vec::new();
        for partition in 0..PARTITIONS {
            for group in Group::partition(&rules, &open, group_size, partition) {
                let mut table =
                    Table { members: Default::default(), entries: vec![0; group.entries(&open)] };
                build(&group, &open, &mut table.entries, &|_| true).expect("nothing stops it");
                for (slot, member) in table.members.iter_mut().zip(&group.members) {
                    *slot = (open.number(member.tile.into()), member.place_value as u32);
                    tiles[usize::from(slot.0)].places[partition] =
                        (tables.len(), member.place_value);
                }
                tables.push(table);
            }
        }
        let mut root = Node {
            tiles: [0; MAX_CELLS],
            cells: [0; MAX_CELLS],
            blank: open.number(problem.start.blank),
            last: None,
            cost: 0,
            estimate: 0,
            hash: 0,
            next_estimates: [0; 4],
        };
        for (number, &cell) in open.cells.iter().enumerate() {
            root.tiles[number] = open.number(problem.start.homes[cell].into());
            root.cells[usize::from(root.tiles[number])] = number as u8;
        }
        root.estimate = tables.iter().map(|it| u32::from(it.entries[it.index(&root)])).sum();
        GroupEstimator {
            open,
            root,
            tiles,
            tables,
            counts_slides: rules.metric == Metric::MultiTile,
            unit,
        }
    }

    /// The best solution of one pass, which gives up on those that are not below `to_beat`.
    fn pass(&self, width: usize, to_beat: usize, context: &SearchContext) -> Option<Vec<Move>> {
        let to_beat = to_beat.div_ceil(self.unit).min(u32::MAX as usize) as u32;
        let mut pass = Pass { estimator: self, to_beat };
        let mut beam = Beam::new();
        beam.start(&pass, self.root, width).ok()?;
        let mut best = None;
        let (mut least_estimate, mut idle_layers) = (u32::MAX, 0);
        while beam.tree.children() > 0 && idle_layers < PATIENCE && !context.is_over() {
            context.count(beam.tree.children() as u64);
            let depth = beam.tree.depth();
            beam.advance(&pass, width, 1).ok()?;
            let nodes = beam.layer().iter().zip(&beam.tree.chosen);
            let Some((node, &link)) = nodes.min_by_key(|(it, _)| (it.estimate, it.cost)) else {
                break;
            };
            idle_layers = if node.estimate < least_estimate { 0 } else { idle_layers + 1 };
            least_estimate = least_estimate.min(node.estimate);
            if node.estimate == 0 && node.cost < pass.to_beat {
                pass.to_beat = node.cost;
                best = Some(beam.tree.moves_to_earlier(link, depth));
            }
        }
        best
    }

    /// What a move adds to a node's cost.
    #[inline(always)]
    fn cost(&self, node: &Node, step: Move, tile: &Tile) -> u32 {
        if self.counts_slides { u32::from(node.last != Some(step)) } else { tile.cost }
    }
}

impl Table {
    #[inline(always)]
    fn index(&self, node: &Node) -> usize {
        let term =
            |(tile, value): (u8, u32)| u32::from(node.cells[usize::from(tile) % MAX_CELLS]) * value;
        self.members.map(term).iter().sum::<u32>() as usize
    }
}

struct Pass<'a> {
    estimator: &'a GroupEstimator,
    to_beat: u32,
}

impl BeamProblem for Pass<'_> {
    type Node = Node;

    #[inline(always)]
    fn rate(&self, node: &mut Node, mut each: impl FnMut(Slide, i32, u32)) {
        let estimator = self.estimator;
        let to = usize::from(node.blank);
        for &(step, from) in &estimator.open.neighbours[to] {
            if node.last == Some(step.opposite()) {
                continue;
            }
            let from = usize::from(from);
            let tile = &estimator.tiles[usize::from(node.tiles[from])];
            let mut estimate = node.estimate;
            for (table, value) in tile.places {
                let table = &estimator.tables[table];
                let index = table.index(node);
                estimate += u32::from(table.entries[index + value * to - value * from]);
                estimate -= u32::from(table.entries[index]);
            }
            node.next_estimates[step as usize] = estimate;
            let cost = node.cost + estimator.cost(node, step, tile);
            let least_rest = if estimator.counts_slides { 0 } else { estimate / PARTITIONS as u32 };
            if cost + least_rest < self.to_beat {
                // All nodes of a layer have made as many steps, so the cost matters little.
                let score =
                    if estimator.counts_slides { estimate + 2 * cost } else { estimate + cost };
                each(step.into(), score as i32, node.hash ^ tile.hashes[from] ^ tile.hashes[to]);
            }
        }
    }

    #[inline(always)]
    fn slide(&self, node: &mut Node, Slide { step, .. }: Slide) {
        let estimator = self.estimator;
        let to = usize::from(node.blank);
        let next = estimator.open.neighbours[to].iter().find(|(other, _)| *other == step);
        let from = usize::from(next.expect("the move was rated").1);
        let number = node.tiles[from];
        let tile = &estimator.tiles[usize::from(number)];
        node.cost += estimator.cost(node, step, tile);
        node.estimate = node.next_estimates[step as usize];
        node.hash ^= tile.hashes[from] ^ tile.hashes[to];
        (node.tiles[to], node.cells[usize::from(number)]) = (number, to as u8);
        (node.blank, node.last) = (from as u8, Some(step));
    }
}
