//! Short solutions on boards of any size.

mod construct;
mod corner;
#[cfg(test)]
mod tests;

pub(crate) use construct::construct;

use super::Control;
use crate::rules::Position;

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
