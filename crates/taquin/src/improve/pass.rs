//! The ways of making one pass from the board to the goal.

use super::{
    crop::{Crop, misplaced},
    small, sparse, sweeps,
    widths::BeamWidths,
};
use crate::{
    Metric, Move,
    heuristic::manhattan,
    puzzle::{Position, reversed},
};

/// The sparse beam comes first while misplaced tiles are on average this near their homes, and is
/// not tried at all beyond the second figure.
const SPARSE_FIRST: f64 = 4.0;
const SPARSE_AT_ALL: f64 = 9.0;

pub(super) enum BeamKind {
    /// A network's beam, on a disturbed rectangle of up to 10x10.
    Network(Crop, Metric),
    /// Sweeps and then a sparse beam, on a larger one.
    Sweeps(Crop),
    /// A beam that follows the disorder, wherever it is.
    Sparse(Position),
}

impl BeamKind {
    /// Those that suit a board, the likeliest first. Only a network counts slides as one move.
    pub fn candidates(start: &Position, metric: Metric) -> Vec<BeamKind> {
        let crop = Crop::new(start);
        let fits = small::fits(crop.position.size);
        if !fits && sweeps::is_needless(&crop.position) {
            return vec![BeamKind::Sparse(start.clone())];
        }
        let dense = if fits { BeamKind::Network(crop, metric) } else { BeamKind::Sweeps(crop) };
        let mean_distance = mean_distance(start);
        if small::fits(start.size) || mean_distance > SPARSE_AT_ALL {
            vec![dense]
        } else if mean_distance > SPARSE_FIRST {
            vec![dense, BeamKind::Sparse(start.clone())]
        } else {
            vec![BeamKind::Sparse(start.clone()), dense]
        }
    }

    /// The width of its first pass.
    pub fn first_width(&self) -> usize {
        match self {
            BeamKind::Network(..) => small::MIN_WIDTH,
            BeamKind::Sweeps(_) => sweeps::FIRST_WIDTH,
            BeamKind::Sparse(_) => sparse::MIN_WIDTH,
        }
    }

    /// The nodes that a pass needs for each unit of its width.
    pub fn nodes_needed(&self) -> f64 {
        match self {
            BeamKind::Network(Crop { position, .. }, metric) => {
                small::nodes_needed(manhattan(position), *metric, small::MIN_WIDTH)
            }
            BeamKind::Sweeps(Crop { position, .. }) => {
                sweeps::nodes_needed(manhattan(position), position.size.cells()).iter().sum()
            }
            BeamKind::Sparse(position) => sparse::nodes_needed(manhattan(position)),
        }
    }

    /// How many passes are worth running side by side on these threads.
    pub fn most_passes(&self, threads: usize) -> usize {
        match self {
            // Two passes in opposite directions do better than one of twice the width.
            BeamKind::Network(crop, _) if small::serves_any_goal(crop.position.size) => {
                threads.min(2)
            }
            // Its threads share out each layer.
            BeamKind::Network(..) => 1,
            BeamKind::Sweeps(crop) => threads / sweeps::most_strips(crop.position.size),
            BeamKind::Sparse(_) => threads,
        }
    }

    /// Makes a pass, which may give up on solutions of more than `max_length` moves. Each
    /// `variant` takes another way, and odd ones go from the goal to the board where they can.
    pub fn pass(
        &self,
        variant: usize,
        max_length: usize,
        budget: &mut BeamWidths,
    ) -> Option<Vec<Move>> {
        let is_odd = variant % 2 == 1;
        match self {
            BeamKind::Network(crop, metric) => {
                let backwards = is_odd && small::serves_any_goal(crop.position.size);
                let solve =
                    |position: &Position| small::solve(position, *metric, max_length, budget);
                Some(crop.complete(solve_either_way(&crop.position, backwards, solve)?))
            }
            BeamKind::Sweeps(crop) => {
                let complete = |moves| crop.complete(moves);
                let context = budget.context;
                let offer = |moves| context.offer(complete(moves));
                sweeps::solve(&crop.position, variant, budget, offer).map(complete)
            }
            BeamKind::Sparse(start) => solve_either_way(start, is_odd, |position| {
                sparse::solve(position, max_length, variant, budget)
            }),
        }
    }
}

/// How far the misplaced tiles are from their homes.
fn mean_distance(start: &Position) -> f64 {
    manhattan(start) as f64 / misplaced(start).count().max(1) as f64
}

/// Whether the board looks shuffled by moves, and not thoroughly mixed.
pub(super) fn is_lightly_shuffled(start: &Position) -> bool {
    mean_distance(start) <= SPARSE_FIRST
}

/// Solves `start`, or else finds the way from its goal to it and turns that round.
pub(super) fn solve_either_way(
    start: &Position,
    backwards: bool,
    solve: impl FnOnce(&Position) -> Option<Vec<Move>>,
) -> Option<Vec<Move>> {
    if backwards { solve(&start.reversed()).map(|moves| reversed(&moves)) } else { solve(start) }
}
