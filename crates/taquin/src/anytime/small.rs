//! One pass over a board of up to 10x10: a single beam that a network guides to the goal.

use std::sync::LazyLock;

use super::{
    beam::Beam,
    construct,
    corner::{Cornered, join},
    network::{Estimator, Node, SOLVED, tables::Network},
    pace::Pace,
};
use crate::{
    Move, Size,
    rules::{Position, Symmetry, reversed},
};

/// The side of the largest network.
pub(super) const MAX_SIDE: usize = 10;
/// A narrower beam may die out, all its children being boards that it has seen.
const MIN_WIDTH: usize = 16;
/// The children of a node, on average.
const BRANCHING: f64 = 2.3;

static FIVE: LazyLock<Network<5>> =
    LazyLock::new(|| Network::new(include_bytes!("network/weights/5.bin")));
static SIX: LazyLock<Network<6>> =
    LazyLock::new(|| Network::new(include_bytes!("network/weights/6.bin")));
static SEVEN: LazyLock<Network<7>> =
    LazyLock::new(|| Network::new(include_bytes!("network/weights/7.bin")));
static TEN: LazyLock<Network<10>> =
    LazyLock::new(|| Network::new(include_bytes!("network/weights/10.bin")));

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

/// A solution of a board that [`fits`], unless the beam dies out within `allowance` moves. If the
/// limits come first, the constructive solver does the rest.
pub(super) fn solve(start: &Position, allowance: usize, pace: &mut Pace) -> Option<Vec<Move>> {
    match start.size.height().max(start.size.width()) {
        ..=5 => search(&FIVE, start, allowance, pace),
        6 => search(&SIX, start, allowance, pace),
        7 => search(&SEVEN, start, allowance, pace),
        _ => {
            let cornered = Cornered::new(start);
            search(&TEN, &cornered.position, allowance, pace).map(|moves| cornered.complete(moves))
        }
    }
}

/// The same as [`solve`], by searching from the goal to the board.
pub(super) fn solve_backwards(
    start: &Position,
    allowance: usize,
    pace: &mut Pace,
) -> Option<Vec<Move>> {
    let symmetry = Symmetry::normalising(start.size, start.blank);
    let back = solve(&start.reversed().seen_through(symmetry), allowance, pace)?;
    Some(reversed(&back).into_iter().map(|step| symmetry.restore(step)).collect())
}

fn search<const SIDE: usize>(
    network: &Network<SIDE>,
    start: &Position,
    allowance: usize,
    pace: &mut Pace,
) -> Option<Vec<Move>> {
    let estimator = Estimator::new(network, start.size);
    let root = estimator.root(&start.homes, start.blank, allowance);
    pace.fit(Beam::<Node<SIDE>>::bytes_per_width(allowance));
    let mut beam = Beam::new();
    let plan = |pace: &Pace, node: &Node<SIDE>, width| {
        pace.width(nodes_needed(node.manhattan as usize, width)).max(MIN_WIDTH)
    };
    let mut width = plan(pace, &root, 0);
    beam.start(&estimator, root, width);
    loop {
        pace.count(beam.children());
        if beam.best()?.0 == SOLVED || pace.context.must_stop() {
            let (mut moves, mut rest) = (beam.best()?.1(), start.clone());
            moves.iter().for_each(|&step| rest.slide(step));
            join(&mut moves, construct(&rest));
            return Some(moves);
        }
        let layer = beam.layer();
        width = plan(pace, &layer[layer.len() / 2], width);
        beam.advance(&estimator, width, pace.threads());
    }
}
