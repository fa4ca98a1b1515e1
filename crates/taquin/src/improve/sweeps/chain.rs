//! Short beams, each of which goes on from the first moves of the one before.

use super::deliveries::DONE;
use crate::{
    Move,
    improve::{
        beam::{Beam, BeamProblem},
        widths::BeamWidths,
    },
};

/// Beams narrower than this ask about the limits only when they end.
const BRIEF_WIDTH: usize = 100;

/// The first `kept` moves of the best line that a beam finds, or all if it `can_end` and is
/// [`DONE`]. The later ones were chosen without a look at what follows. `None` if the limits come first.
pub(super) fn first_moves<P: BeamProblem>(
    beam: &mut Beam<P::Node>,
    (problem, root): (&P, P::Node),
    width: usize,
    kept: usize,
    can_end: bool,
    budget: &mut BeamWidths,
) -> Option<Vec<Move>> {
    // A wider beam sees further.
    let depth = kept + 9 * width.ilog2() as usize / 4;
    budget.check_memory(beam.start(problem, root, width))?;
    let mut nodes = 0;
    loop {
        let tree = &beam.tree;
        nodes += tree.children();
        let is_done = can_end && tree.best().is_some_and(|best| best.score() < DONE);
        let is_last = is_done || tree.depth() >= depth;
        if is_last || width >= BRIEF_WIDTH {
            budget.count(std::mem::take(&mut nodes));
            (!budget.context.must_stop()).then_some(())?;
        }
        if is_last {
            let mut moves = tree.best().map(|best| tree.moves_to(best)).unwrap_or_default();
            moves.truncate(if is_done { depth } else { kept });
            return Some(moves);
        }
        budget.check_memory(beam.advance(problem, width, 1))?;
    }
}
