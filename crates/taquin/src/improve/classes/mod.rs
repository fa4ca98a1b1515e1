//! Short solutions for every puzzle but the ordinary one.
//!
//! The `widening` beam searches the real puzzle. `labelled` has the ordinary beams find a way to one
//! solved board, which an `assignment` chooses or `unshuffle` finds. For the multi-tile metric,
//! `long_slides` come first.

mod assignment;
mod blank_costs;
mod labelled;
mod long_slides;
mod unshuffle;
mod widening;

use std::time::Duration;

use assignment::Measure;
use labelled::Labelled;
use widening::WideningBeam;

use super::{Improver, Turn, outline::OutlineImprover, small};
use crate::{
    Move,
    puzzle::{Classes, Problem, Rules},
    search::{Limits, SearchContext},
};

/// Without limits, shares are taken of this much time.
const NOMINAL_TIME: Duration = Duration::from_secs(4);
/// With costs, the ordinary beams get this share of the labelled search's time.
const ORDINARY_SHARE: f64 = 0.3;
/// The beam's share before a shuffle is undone.
const TRIAL_SHARE: f64 = 0.03;
const FIRST_SHORT_TURN_NODES: u64 = 10_000;

pub(super) struct ClassImprover<'a> {
    beam: WideningBeam<'a>,
    labelled: ToOneBoard<'a>,
    /// In the first long turn: the beam's share of the limits, and then the labelled search's share
    /// of the rest. Later long turns are all the beam's, which alone can prove a bound.
    shares: Option<[f64; 2]>,
    /// Whether no prover is waiting.
    may_undo: bool,
    short_turn_nodes: u64,
}

impl<'a> ClassImprover<'a> {
    pub fn new(problem: &'a Problem<'a>, wants_proof: bool, context: &SearchContext) -> Self {
        let classes = Classes::new(&problem.rules);
        let assignment = assignment::assign(problem, &classes, Measure::Steps);
        let labelled = ToOneBoard::new(problem, &assignment.goal);
        context.prove(assignment.bound);
        match labelled.ordinary.as_ref().filter(|ordinary| ordinary.is_vast()) {
            Some(ordinary) => ordinary.run(context),
            None => context.offer(labelled.first_solution()),
        }
        // The ordinary beams would also put back all the tiles that do not matter.
        let has_few_tiles = 2 * classes.tiles() <= classes.size.cells();
        let shares = if wants_proof {
            [0.05, 0.1]
        } else if has_few_tiles {
            [0.8, 0.5]
        } else if labelled.outline.is_none() && !small::fits(classes.size) {
            [0.0, 1.0]
        } else if problem.rules.is_exact() {
            [0.01, 1.0]
        } else {
            [0.15, 1.0]
        };
        ClassImprover {
            beam: WideningBeam::new(problem, classes),
            labelled,
            shares: Some(shares),
            may_undo: !wants_proof,
            short_turn_nodes: FIRST_SHORT_TURN_NODES,
        }
    }
}

impl Improver for ClassImprover<'_> {
    fn improve(&mut self, turn: Turn, context: &SearchContext) -> bool {
        if turn == Turn::Short {
            let before = context.nodes();
            let at_most = |nodes: u64| {
                let left = context.left();
                let nodes = Some(left.nodes.map_or(nodes, |left| left.min(nodes)));
                context.limited_to(Limits { nodes, ..left })
            };
            self.beam.run(&at_most(self.short_turn_nodes / 2));
            self.labelled.run(&at_most(self.short_turn_nodes));
            self.short_turn_nodes = self.short_turn_nodes.saturating_mul(2);
            return context.nodes() > before;
        }
        let Some([for_beam, for_labelled]) = self.shares.take() else {
            return self.beam.widen(context);
        };
        let part = |share| {
            let left = context.left();
            let time = if left.is_unlimited() { Some(NOMINAL_TIME) } else { left.time };
            context.limited_to(Limits { time, ..left }.share(share))
        };
        if let Some(shuffle) = self.labelled.ordinary.as_ref().and_then(Labelled::shuffle) {
            // The answer must not be longer than the one for the goal's own board. So that gets all
            // but a little of the limits, unless the beam soon beats what it could give.
            self.beam.run(&part(f64::min(for_beam, TRIAL_SHARE)));
            if self.may_undo && context.best_length() > shuffle {
                self.labelled.run(&part(1.0));
            }
        }
        self.beam.run(&part(for_beam));
        self.labelled.run(&part(for_labelled));
        true
    }
}

pub(super) fn first_solution(problem: &Problem) -> Vec<Move> {
    let goal = assignment::assign(problem, &Classes::new(&problem.rules), Measure::Steps).goal;
    ToOneBoard::new(problem, &goal).first_solution()
}

/// The searches for a way to one solved board. There is at least one.
struct ToOneBoard<'a> {
    problem: &'a Problem<'a>,
    /// It knows nothing of walls or costs.
    ordinary: Option<Labelled<'a>>,
    outline: Option<OutlineImprover<'a>>,
}

impl<'a> ToOneBoard<'a> {
    fn new(problem: &'a Problem<'a>, goal: &[u16]) -> Self {
        let Rules { shape, costs, .. } = &*problem.rules;
        let has_outline =
            shape.has_walls() || (costs.is_some() && OutlineImprover::takes_whole(shape));
        ToOneBoard {
            problem,
            ordinary: (!shape.has_walls()).then(|| Labelled::new(problem, goal)),
            outline: has_outline.then(|| OutlineImprover::new(problem, goal)),
        }
    }

    fn first_solution(&self) -> Vec<Move> {
        let ordinary = self.ordinary.iter().map(Labelled::first_solution);
        let all = ordinary.chain(self.outline.iter().map(OutlineImprover::first_solution));
        all.min_by_key(|moves| self.problem.length(moves)).expect("there is a search")
    }

    fn run(&mut self, context: &SearchContext) {
        if let Some(ordinary) = &self.ordinary {
            ordinary.run(&context.part(if self.outline.is_some() { ORDINARY_SHARE } else { 1.0 }));
        }
        if let Some(outline) = self.outline.as_mut().filter(|_| !context.is_over()) {
            outline.run(context);
        }
    }
}
