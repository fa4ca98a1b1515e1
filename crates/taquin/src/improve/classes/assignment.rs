//! Chooses, among the solved boards, one that a board can reach and that is near it.

use pathfinding::{kuhn_munkres::kuhn_munkres_min, matrix::Matrix};

use crate::{
    Size,
    puzzle::{Classes, Problem, Room, Rules, Solvability, inverse},
};

/// The Hungarian method takes cubic time, so a board's matchings share about this many steps.
const STEPS: usize = 1 << 24;
/// To mend the parity, each tile is tried against this many others.
const PARTNERS: usize = 24;
/// What it counts, in steps, to disturb a tile for the sake of the parity.
const DISTURBANCE: isize = 8;

pub(super) struct Assignment {
    /// The tile in each cell of a solved board that can be reached.
    pub goal: Vec<u16>,
    /// No solution is shorter.
    pub bound: usize,
}

/// What an assignment keeps small.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// The sum of the tiles' steps, which bounds the length.
    Steps,
    /// The sum of their squares. Alike tiles then move up one by one, as they do in a shuffle.
    Squares,
}

/// The problem must be solvable.
pub(super) fn assign(problem: &Problem, classes: &Classes, measure: Measure) -> Assignment {
    let Problem { rules, start } = problem;
    let solvability = Solvability::new(rules, start);
    let ends = solvability.blank_ends();
    let is_own_end = measure == Measure::Squares && ends.contains(&rules.blank_home);
    let blank_end = if is_own_end { rules.blank_home } else { farthest_from_the_goal(rules, ends) };
    let mut assigner = Assigner {
        rules,
        classes,
        cells: inverse(&start.homes),
        matcher: Matcher {
            size: start.size,
            measure,
            largest: (STEPS / start.size.cells()).isqrt(),
        },
        least_steps: 0,
    };
    let mut goal = start.homes.clone();
    for (room, gate) in solvability.rooms.iter().zip(solvability.gates(blank_end)) {
        let mut arrangement;
        if room.is_ring {
            arrangement = solvability.solved_ring(room, gate).expect("the blank's end suits it");
        } else {
            arrangement = assigner.arrange(room, gate, solvability.tiles(room));
            if !solvability.has_parity(room, gate, &arrangement) {
                assigner.mend_parity(&mut arrangement);
            }
        }
        arrangement.into_iter().for_each(|(cell, tile)| goal[cell] = tile);
    }
    goal[blank_end] = rules.blank_home as u16;
    // With walls, another end for the blank may give the rooms other cells to fill.
    let is_bound = rules.has_ordinary_moves() && measure == Measure::Steps;
    Assignment { goal, bound: if is_bound { assigner.least_steps } else { 0 } }
}

/// The ordinary beams finish near the blank's end, so there they may be cut short most.
fn farthest_from_the_goal(rules: &Rules, blank_ends: Vec<usize>) -> usize {
    let size = rules.size();
    let asked = Vec::from_iter((0..size.cells()).filter(|&cell| rules.wanted(cell).is_some()));
    let mean = |coordinate: fn((usize, usize)) -> usize| {
        asked.iter().map(|&cell| coordinate(size.row_column(cell))).sum::<usize>()
            / asked.len().max(1)
    };
    let centre = mean(|(row, _)| row) * size.width() + mean(|(_, column)| column);
    let farthest = blank_ends.into_iter().max_by_key(|&cell| size.distance(cell, centre));
    farthest.expect("the board is solvable")
}

struct Assigner<'a> {
    rules: &'a Rules,
    classes: &'a Classes,
    /// Where each tile starts.
    cells: Vec<u16>,
    matcher: Matcher,
    /// The tiles that were paired at the least cost have this many steps to go.
    least_steps: usize,
}

impl Assigner<'_> {
    /// Gives each of a room's cells but its gate one of `tiles`, whatever their parity.
    fn arrange(&mut self, room: &Room, gate: usize, tiles: Vec<u16>) -> Vec<(usize, u16)> {
        let size = self.rules.size();
        let mut unplaced = vec![None; size.cells()];
        tiles.iter().for_each(|&tile| unplaced[self.start_of(tile)] = Some(tile));
        let mut is_open = vec![false; size.cells()];
        room.cells.iter().for_each(|&cell| is_open[cell] = cell != room.cells[gate]);
        let all: Vec<_> = (0..size.cells()).map(|cell| cell as u16).collect();
        let classes = self.classes.list.iter().map(|class| (&class.tiles, &class.homes, true));
        let mut arrangement = Vec::new();
        // Lastly the tiles that are left go to the cells that take any.
        for (tiles, homes, is_asked_for) in classes.chain([(&all, &all, false)]) {
            let cells = tiles.iter().map(|&tile| self.cells[usize::from(tile)]);
            let cells = Vec::from_iter(cells.filter(|&cell| unplaced[usize::from(cell)].is_some()));
            let homes =
                Vec::from_iter(homes.iter().copied().filter(|&it| is_open[usize::from(it)]));
            let (pairs, is_cheapest) = self.matcher.pair(&cells, &homes);
            for (cell, home) in pairs {
                arrangement.extend(unplaced[cell].take().map(|tile| (home, tile)));
                is_open[home] = false;
                if is_cheapest && is_asked_for {
                    self.least_steps += size.distance(cell, home);
                }
            }
        }
        arrangement
    }

    /// Swaps the two tiles that lose least by it.
    fn mend_parity(&self, arrangement: &mut [(usize, u16)]) {
        let rules = self.rules;
        // A tile that need not move at all may lie far from where the blank goes anyway.
        let way = |tile, cell| match rules.size().distance(self.start_of(tile), cell) as isize {
            0 if self.matcher.measure == Measure::Squares => -DISTURBANCE,
            steps => steps,
        };
        let cheapest = |arrangement: &[(usize, u16)]| {
            let count = arrangement.len();
            let pairs = (0..count).flat_map(|a| (a + 1..count).take(PARTNERS).map(move |b| (a, b)));
            let loss = |(a, b): (usize, usize)| {
                let [(here, one), (there, other)] = [arrangement[a], arrangement[b]];
                let loss = way(one, there) + way(other, here) - way(one, here) - way(other, there);
                (rules.accepts(here, other) && rules.accepts(there, one)).then_some((loss, a, b))
            };
            pairs.filter_map(loss).min()
        };
        // Two that may swap are in cells that ask for the same, or are alike.
        arrangement.sort_by_key(|&(cell, _)| (rules.wanted(cell), cell));
        let swap = cheapest(arrangement).or_else(|| {
            arrangement.sort_by_key(|&(_, tile)| rules.class(tile));
            cheapest(arrangement)
        });
        let (_, a, b) = swap.expect("the room can be solved");
        (arrangement[a].1, arrangement[b].1) = (arrangement[b].1, arrangement[a].1);
    }

    fn start_of(&self, tile: u16) -> usize {
        self.cells[usize::from(tile)].into()
    }
}

/// Pairs cells with homes so that the sum of their distances is small.
struct Matcher {
    size: Size,
    measure: Measure,
    /// Matchings of more cells than this are cut in two.
    largest: usize,
}

impl Matcher {
    /// A cell for each of `homes`, which are sorted, and whether no other choice is cheaper.
    fn pair(&self, cells: &[u16], homes: &[u16]) -> (Vec<(usize, usize)>, bool) {
        // Some matching with the fewest steps leaves in place every tile that is on a home.
        let stays =
            |cell: &&u16| self.measure == Measure::Steps && homes.binary_search(cell).is_ok();
        let (mut staying, mut cells): (Vec<_>, Vec<_>) = cells.iter().partition(stays);
        staying.sort_unstable();
        let mut homes: Vec<_> =
            homes.iter().copied().filter(|home| staying.binary_search(home).is_err()).collect();
        let mut pairs = staying.into_iter().map(|cell: u16| (cell.into(), cell.into())).collect();
        let is_cheapest = self.is_small(&cells, &homes);
        self.divide(&mut cells, &mut homes, &mut pairs);
        (pairs, is_cheapest)
    }

    fn is_small(&self, cells: &[u16], homes: &[u16]) -> bool {
        homes.len() <= 1 || cells.len() <= self.largest
    }

    fn divide(&self, cells: &mut [u16], homes: &mut [u16], pairs: &mut Vec<(usize, usize)>) {
        if homes.is_empty() {
            return;
        }
        if self.is_small(cells, homes) {
            let distance = |(home, cell): (usize, usize)| {
                let steps = self.size.distance(homes[home].into(), cells[cell].into()) as i32;
                if self.measure == Measure::Steps { steps } else { steps * steps }
            };
            let (_, chosen) =
                kuhn_munkres_min(&Matrix::from_fn(homes.len(), cells.len(), distance));
            let pair = |(cell, &home): (usize, &u16)| (cells[cell].into(), home.into());
            return pairs.extend(chosen.into_iter().zip(&*homes).map(pair));
        }
        // The cut goes across the longer side of the homes, and spare tiles are shared evenly.
        let place = |cell: u16| self.size.row_column(cell.into());
        let spread = |coordinate: fn((usize, usize)) -> usize| {
            let lines = homes.iter().map(|&home| coordinate(place(home)));
            lines.clone().max().unwrap_or(0) - lines.min().unwrap_or(0)
        };
        let is_tall = spread(|(row, _)| row) >= spread(|(_, column)| column);
        let key = |&cell: &u16| {
            let (row, column) = place(cell);
            if is_tall { (row, column) } else { (column, row) }
        };
        cells.sort_unstable_by_key(key);
        homes.sort_unstable_by_key(key);
        let half = homes.len() / 2;
        let (first_cells, last_cells) = cells.split_at_mut(cells.len() * half / homes.len());
        let (first_homes, last_homes) = homes.split_at_mut(half);
        self.divide(first_cells, first_homes, pairs);
        self.divide(last_cells, last_homes, pairs);
    }
}
