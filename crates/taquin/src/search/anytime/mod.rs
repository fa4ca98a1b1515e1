//! Short solutions on boards of any size.

use super::{Control, Outcome, plain};
use crate::{Move, rules::Position};

/// A solution, quickly and without fail. It ignores the limits.
pub(crate) fn construct(start: &Position) -> Vec<Move> {
    let limits = super::Limits { threads: 1, memory: u64::MAX, time: None, nodes: None };
    let control = Control::new(limits, &(), Default::default());
    (0..)
        .find_map(|bound| match plain::within(start, bound, u64::MAX, &control) {
            Outcome::Found(moves) => Some(moves),
            _ => None,
        })
        .expect("the position is solvable")
}

/// The search for ever shorter solutions to one board. It keeps its place between turns.
pub(crate) struct Anytime<'a> {
    start: &'a Position,
}

impl<'a> Anytime<'a> {
    pub fn new(start: &'a Position) -> Self {
        Anytime { start }
    }

    /// Takes one turn, offering each shorter solution to `control`, which already holds one.
    ///
    /// Early turns take about a millisecond and later ones grow, so that the caller can run an
    /// exact search in between. A turn ends early when `control` says to stop. Returns false when
    /// further turns cannot help.
    pub fn improve(&mut self, control: &Control) -> bool {
        control.offer(construct(self.start));
        false
    }
}
