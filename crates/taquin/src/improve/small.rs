//! One pass over a board of up to 10x10: a single beam that a network guides to the goal.

use std::sync::LazyLock;

use super::{
    beam::{Beam, BeamProblem},
    construct,
    corner::Cornered,
    network::{Estimator, Node, SOLVED, tables::Network},
    widths::BeamWidths,
};
use crate::platform::weights;
use crate::{
    Metric, Move, Size,
    puzzle::join,
    puzzle::{Position, Symmetry},
};

/// The side of the largest network.
pub(super) const MAX_SIDE: usize = 10;
/// A narrower beam may die out, all its children being boards that it has seen.
pub(super) const MIN_WIDTH: usize = 16;
/// The children of a node, on average.
const BRANCHING: f64 = 2.3;
/// The same in the multi-tile metric, times the slides for each move of a single tile.
const SLIDE_BRANCHING: f64 = 3.8;

static FIVE: LazyLock<Network<5>> = LazyLock::new(|| Network::new(weights!("board-5.bin")));
static SIX: LazyLock<Network<6>> = LazyLock::new(|| Network::new(weights!("board-6.bin")));
static SEVEN: LazyLock<Network<7>> = LazyLock::new(|| Network::new(weights!("board-7.bin")));
static TEN: LazyLock<Network<10>> = LazyLock::new(|| Network::new(weights!("board-10.bin")));
// On larger boards, the networks for single tiles guide slides well enough.
static FIVE_IN_SLIDES: LazyLock<Network<5>> =
    LazyLock::new(|| Network::new(weights!("slides-5.bin")));
static SIX_IN_SLIDES: LazyLock<Network<6>> =
    LazyLock::new(|| Network::new(weights!("slides-6.bin")));

pub(super) fn fits(size: Size) -> bool {
    size.width().max(size.height()) <= MAX_SIDE
}

/// The networks learnt with the blank's home in cell 0. The smaller ones serve other goals as well,
/// but the largest loses its way.
pub(super) fn serves_any_goal(size: Size) -> bool {
    size.width().max(size.height()) <= 7
}

/// The nodes that a pass needs for each unit of its width, if that is about `width`.
pub(super) fn nodes_needed(manhattan: usize, metric: Metric, width: usize) -> f64 {
    // A narrow beam takes detours, above all near the goal. A wide one may narrow there.
    let narrowness = 300.0 / (300.0 + width as f64);
    let layers = (1.2 + 0.45 * narrowness) * manhattan as f64 - 6.0 + 60.0 * narrowness;
    layers.max(12.0) * if metric == Metric::SingleTile { BRANCHING } else { SLIDE_BRANCHING }
}

/// A solution of a board that [`fits`], unless the beam dies out within `max_length` moves. If the
/// limits come first, the constructive solver does the rest.
pub(super) fn solve(
    start: &Position,
    metric: Metric,
    max_length: usize,
    budget: &mut BeamWidths,
) -> Option<Vec<Move>> {
    // The networks learnt with the blank's home in the top left quarter.
    let symmetry = Symmetry::normalising(start.size, start.blank_home);
    let start = &start.seen_through(symmetry);
    let moves = match start.size.height().max(start.size.width()) {
        ..=5 if metric == Metric::MultiTile => {
            search(&FIVE_IN_SLIDES, start, metric, max_length, budget)?
        }
        6 if metric == Metric::MultiTile => {
            search(&SIX_IN_SLIDES, start, metric, max_length, budget)?
        }
        ..=5 => search(&FIVE, start, metric, max_length, budget)?,
        6 => search(&SIX, start, metric, max_length, budget)?,
        7 => search(&SEVEN, start, metric, max_length, budget)?,
        _ => {
            let cornered = Cornered::new(start);
            cornered.complete(search(&TEN, &cornered.position, metric, max_length, budget)?)
        }
    };
    Some(moves.into_iter().map(|step| symmetry.restore(step)).collect())
}

fn search<const SIDE: usize>(
    network: &Network<SIDE>,
    start: &Position,
    metric: Metric,
    max_length: usize,
    budget: &mut BeamWidths,
) -> Option<Vec<Move>> {
    let estimator = Estimator::new(network, start.size, metric);
    let most_steps = if metric == Metric::SingleTile { max_length } else { usize::MAX };
    let root = estimator.root(&start.homes, start.blank, most_steps);
    budget.fit(Beam::<Node<SIDE>>::bytes_per_width(max_length, estimator.branching()));
    let mut beam = Beam::new();
    let plan = |budget: &BeamWidths, node: &Node<SIDE>, width| {
        budget.width(nodes_needed(node.manhattan as usize, metric, width)).max(MIN_WIDTH)
    };
    let mut width = plan(budget, &root, 0);
    budget.check_memory(beam.start(&estimator, root, width))?;
    loop {
        budget.count(beam.tree.children());
        let best = beam.tree.best().filter(|_| beam.tree.depth() <= max_length)?;
        if best.score() == SOLVED || budget.context.must_stop() {
            let mut moves = beam.tree.moves_to(best);
            let mut rest = start.clone();
            moves.iter().for_each(|&step| rest.slide(step));
            join(&mut moves, construct(&rest));
            return Some(moves);
        }
        let layer = beam.layer();
        width = plan(budget, &layer[layer.len() / 2], width);
        budget.check_memory(beam.advance(&estimator, width, budget.threads()))?;
    }
}
