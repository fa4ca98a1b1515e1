//! One pass over a board of up to 10x10: a single beam that a network guides to the goal.

use std::sync::LazyLock;

use super::{
    beam::Beam,
    network::{Estimator, Node, SOLVED, tables::Network},
    pace::Pace,
};
use crate::{Move, Size, rules::Position};

/// The side of the largest network.
pub(super) const MAX_SIDE: usize = 10;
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

/// The nodes that a pass needs for each unit of its width.
pub(super) fn nodes_needed(manhattan: usize) -> f64 {
    // The last moves are easy to find, so the beam may narrow there.
    BRANCHING * (1.25 * manhattan as f64 - 6.0).max(12.0)
}

/// A solution of at most `allowance` moves, if the beam finds one within the limits. The board
/// [`fits`], and the blank's home is cell 0.
pub(super) fn solve(start: &Position, allowance: usize, pace: &mut Pace) -> Option<Vec<Move>> {
    match start.size.height().max(start.size.width()) {
        ..=5 => search(&FIVE, start, allowance, pace),
        6 => search(&SIX, start, allowance, pace),
        7 => search(&SEVEN, start, allowance, pace),
        _ => search(&TEN, start, allowance, pace),
    }
}

fn search<const SIDE: usize>(
    network: &Network<SIDE>,
    start: &Position,
    allowance: usize,
    pace: &mut Pace,
) -> Option<Vec<Move>> {
    let estimator = Estimator::new(network, start.size);
    let root = estimator.root(&start.homes, start.blank, allowance);
    let width = |pace: &Pace, node: &Node<SIDE>| pace.width(nodes_needed(node.manhattan as usize));
    pace.fit(Beam::<Node<SIDE>>::bytes_per_width(allowance));
    let mut beam = Beam::new();
    beam.start(&estimator, root, width(pace, &root));
    loop {
        pace.count(beam.children());
        let layer = beam.layer();
        if let (SOLVED, moves) = beam.best()? {
            return Some(moves());
        }
        let width = width(pace, layer.get(layer.len() / 2)?);
        if pace.control.must_stop() {
            return None;
        }
        beam.advance(&estimator, width, pace.threads());
    }
}
