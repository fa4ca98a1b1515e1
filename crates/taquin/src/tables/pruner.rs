//! An automaton that rejects move sequences which another sequence does as well (Taylor and Korf).
//!
//! Of all sequences with one effect it keeps the shortest, and of those the alphabetically first.
//! So the alphabetically first shortest solution always passes, whatever the depth.

use aho_corasick::{Anchored, automaton::Automaton, nfa::noncontiguous::NFA};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Move, Size, parallel};

/// The automaton's word before any move. A word is a state `<< 5` and the blank's cell.
pub(crate) fn start(blank: usize) -> u32 {
    ((blank + 1) << 5 | blank) as u32
}

/// The word that follows each `state * 4 + move`, or 0 where the move is illegal or redundant.
/// It knows the redundant sequences of up to `depth` moves.
pub(super) fn build(size: Size, depth: usize, threads: usize) -> Vec<u32> {
    let starts = |worker| (worker..size.cells()).step_by(threads);
    let found = parallel::run(threads, |worker| {
        starts(worker).flat_map(|blank| redundant_paths(size, blank, depth)).collect::<Vec<_>>()
    });
    let all: FxHashSet<Path> = found.into_iter().flatten().collect();
    let mut minimal: Vec<_> = all.iter().filter(|path| !all.contains(&path.rest())).collect();
    minimal.sort();
    let matcher = NFA::new(minimal.iter().map(|path| path.cells())).expect("few enough paths");

    let root = matcher.start_state(Anchored::No).expect("unanchored searches are supported");
    let follow = |state, cell: usize| (matcher.next_state(Anchored::No, state, cell as u8), cell);
    let mut states: Vec<_> = (0..size.cells()).map(|blank| follow(root, blank)).collect();
    let mut numbers: FxHashMap<_, _> = states.iter().copied().zip(1..).collect();
    let mut table = vec![0; 4];
    while let Some(&(state, blank)) = states.get(table.len() / 4 - 1) {
        for step in Move::ALL {
            let next = size.neighbour(blank, step).map(|cell| follow(state, cell));
            table.push(next.filter(|next| !matcher.is_match(next.0)).map_or(0, |next| {
                let number = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len()
                });
                (number << 5 | next.1) as u32
            }));
        }
    }
    table
}

/// The cells that the blank visits, five bits each, after a leading 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Path(u128);

impl Path {
    fn then(self, cell: usize) -> Path {
        Path(self.0 << 5 | cell as u128)
    }

    /// The cell visited `back` moves ago.
    fn cell(self, back: u32) -> usize {
        (self.0 >> (5 * back)) as usize & 31
    }

    fn cells(self) -> Vec<u8> {
        (0..self.0.ilog2() / 5).rev().map(|back| self.cell(back) as u8).collect()
    }

    /// The path without its first move.
    fn rest(self) -> Path {
        let lead = 1 << (self.0.ilog2() - 5);
        Path(lead | self.0 & (lead - 1))
    }
}

/// The paths from `blank` whose last move leads to a board that an earlier path has reached.
fn redundant_paths(size: Size, blank: usize, depth: usize) -> Vec<Path> {
    // Five bits a cell; the blank is 0.
    let tiles = (0..size.cells()).filter(|&cell| cell != blank);
    let board: u128 = tiles.map(|cell| (cell as u128 + 1) << (5 * cell)).sum();
    let (mut layer, mut redundant) = (vec![(board, Path(1).then(blank))], Vec::new());
    let mut earlier = FxHashSet::default();
    let mut current = FxHashSet::from_iter([board]);
    for length in 1..=depth {
        let (mut next, mut seen) = (Vec::new(), FxHashSet::default());
        seen.reserve(2 * layer.len());
        for (board, path) in layer {
            for (_, cell) in size.neighbours(path.cell(0)) {
                if length > 2 && cell == path.cell(1) {
                    continue;
                }
                let tile = board >> (5 * cell) & 31;
                let moved = board ^ tile << (5 * cell) ^ tile << (5 * path.cell(0));
                // Parity allows a repeat only in this layer or two layers back.
                if earlier.contains(&moved) || !seen.insert(moved) {
                    redundant.push(path.then(cell));
                } else {
                    next.push((moved, path.then(cell)));
                }
            }
        }
        (layer, earlier, current) = (next, current, seen);
    }
    redundant
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn within_its_depth_it_passes_one_path_to_each_board() {
        let table = build(Size::new(4, 4).unwrap(), 12, 2);
        let mut words = vec![start(0)];
        // The published numbers of 15-puzzle boards at each distance from the goal.
        for boards in [2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808] {
            let exits = |word: &u32| &table[(*word as usize >> 5) * 4..][..4];
            words = words.iter().flat_map(exits).copied().filter(|&word| word != 0).collect();
            assert_eq!(words.len(), boards);
        }
    }
}
