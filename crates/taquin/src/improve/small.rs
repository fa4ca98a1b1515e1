//! One pass over a board of up to 10x10: a single beam that a network guides to the goal.

use std::sync::LazyLock;

use super::{
    beam::Beam,
    construct,
    corner::Cornered,
    network::{Estimator, Node, SOLVED, tables::Network},
    widths::BeamWidths,
};
use crate::platform::weights;
use crate::{
    Move, Size,
    puzzle::join,
    puzzle::{Position, Symmetry},
};

/// The side of the largest network.
pub(super) const MAX_SIDE: usize = 10;
/// A narrower beam may die out, all its children being boards that it has seen.
pub(super) const MIN_WIDTH: usize = 16;
/// The children of a node, on average.
const BRANCHING: f64 = 2.3;

static FIVE: LazyLock<Network<5>> = LazyLock::new(|| Network::new(weights!("board-5.bin")));
static SIX: LazyLock<Network<6>> = LazyLock::new(|| Network::new(weights!("board-6.bin")));
static SEVEN: LazyLock<Network<7>> = LazyLock::new(|| Network::new(weights!("board-7.bin")));
static TEN: LazyLock<Network<10>> = LazyLock::new(|| Network::new(weights!("board-10.bin")));

pub(super) fn fits(size: Size) -> bool {
    size.width().max(size.height()) <= MAX_SIDE
}

/// The networks learnt with the blank's home in cell 0. The smaller ones serve other goals as well,
/// but the largest loses its way.
pub(super) fn serves_any_goal(size: Size) -> bool {
    size.width().max(size.height()) <= 7
}

/// The nodes that a pass needs for each unit of its width, if that is about `width`.
pub(super) fn nodes_needed(manhattan: usize, width: usize) -> f64 {
    // A narrow beam takes detours, above all near the goal. A wide one may narrow there.
    let narrowness = 300.0 / (300.0 + width as f64);
    let layers = (1.2 + 0.45 * narrowness) * manhattan as f64 - 6.0 + 60.0 * narrowness;
    BRANCHING * layers.max(12.0)
}

/// A solution of a board that [`fits`], unless the beam dies out within `max_length` moves. If the
/// limits come first, the constructive solver does the rest.
pub(super) fn solve(
    start: &Position,
    max_length: usize,
    budget: &mut BeamWidths,
) -> Option<Vec<Move>> {
    // The networks learnt with the blank's home in the top left quarter.
    let symmetry = Symmetry::normalising(start.size, start.blank_home);
    let start = &start.seen_through(symmetry);
    let moves = match start.size.height().max(start.size.width()) {
        ..=5 => search(&FIVE, start, max_length, budget)?,
        6 => search(&SIX, start, max_length, budget)?,
        7 => search(&SEVEN, start, max_length, budget)?,
        _ => {
            let cornered = Cornered::new(start);
            cornered.complete(search(&TEN, &cornered.position, max_length, budget)?)
        }
    };
    Some(moves.into_iter().map(|step| symmetry.restore(step)).collect())
}

fn search<const SIDE: usize>(
    network: &Network<SIDE>,
    start: &Position,
    max_length: usize,
    budget: &mut BeamWidths,
) -> Option<Vec<Move>> {
    let estimator = Estimator::new(network, start.size);
    let root = estimator.root(&start.homes, start.blank, max_length);
    budget.fit(Beam::<Node<SIDE>>::bytes_per_width(max_length));
    let mut beam = Beam::new();
    let plan = |budget: &BeamWidths, node: &Node<SIDE>, width| {
        budget.width(nodes_needed(node.manhattan as usize, width)).max(MIN_WIDTH)
    };
    let mut width = plan(budget, &root, 0);
    budget.check_memory(beam.start(&estimator, root, width))?;
    loop {
        budget.count(beam.tree.children());
        let best = beam.tree.best()?;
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
