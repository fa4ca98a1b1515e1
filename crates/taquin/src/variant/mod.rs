//! Searches for alike tiles, partial goals and the multi-tile metric. docs/variants.md describes
//! the methods.

mod all;
mod assignment;
mod beam;
mod bound;
mod budget;
mod classes;
mod descent;
mod numberings;
mod packed;
mod shortening;

pub(crate) use all::list_shortest;
use beam::WideningBeam;
use bound::Estimator;
use budget::Budget;
use classes::Classes;
use numberings::Numberings;
pub(crate) use packed::VariantTables;
use shortening::Shortening;
#[cfg(feature = "cache")]
pub(crate) use {
    numberings::uses_ordinary_tables,
    packed::{Plan, plans},
};

use crate::{
    Board, Metric, Note, Target,
    search::{Outcome, SearchContext},
    tables::TableBudget,
};

/// `search(board, goal, bound, context)` looks for at most `bound` single moves between two boards.
pub(crate) type OrdinarySearch<'a> = dyn Fn(&Board, &Board, usize, &SearchContext) -> Outcome + 'a;

/// What a search gets from the solver.
pub(crate) struct Resources<'a> {
    pub tables: &'a VariantTables,
    pub table_budget: TableBudget<'a>,
    pub ordinary: &'a OrdinarySearch<'a>,
    /// Whether boards of this size are proven even when that is not asked for.
    pub is_small: bool,
    pub wants_proof: bool,
}

/// A way to shorten the solution or to raise the bound.
trait Method {
    /// Works until the budget is spent, or until it can do no more.
    fn run(&mut self, budget: Budget);
}

/// Leaves in `context` the best solution of a solvable board, and a lower bound.
pub(crate) fn solve(
    board: &Board,
    target: &Target,
    resources: &Resources,
    context: &SearchContext,
) {
    let classes = Classes::new(target);
    let assignment = assignment::assign(board, target, &classes);
    context.prove(Estimator::new(&classes, context.metric).estimate(&classes.state(board)).bound);
    if context.metric == Metric::SingleTile {
        context.prove(assignment.bound);
    }
    let mut shortening = Shortening::new(board, target, &assignment.goal, context);
    let rest = Budget::rest(context);
    if rest.is_spent() {
        return;
    }
    let mut prover = choose_prover(board, target, resources, context.metric);
    let mut beam = WideningBeam::new(board, &classes);

    if !(resources.is_small && rest.is_unlimited()) {
        let shares = Shares::new(resources, &classes);
        if let Some(prover) = &mut prover {
            prover.run(rest.share(shares.prover));
        }
        beam.run(rest.share(shares.beam));
        shortening.run(rest.share(shares.shortening));
    }
    if let Some(prover) = &mut prover {
        prover.run(rest);
    }
    beam.run(rest);
    if !rest.is_spent() && (resources.is_small || resources.wants_proof) {
        let note = Note::new("a proof for this board needs more memory than it may use");
        context.observer.note(&note);
    }
}

fn choose_prover<'a>(
    board: &'a Board,
    target: &Target,
    resources: &'a Resources,
    metric: Metric,
) -> Option<Box<dyn Method + 'a>> {
    match Numberings::new(board, target, metric, resources.ordinary) {
        Some(numberings) => Some(Box::new(numberings)),
        None => packed::prover(board, target, metric, resources),
    }
}

/// Each method's share of what the one before has left of the limits. The proof has a turn first,
/// in which easy boards end, and gets whatever is left at the end.
struct Shares {
    prover: f64,
    beam: f64,
    shortening: f64,
}

impl Shares {
    fn new(resources: &Resources, classes: &Classes) -> Shares {
        if resources.is_small || resources.wants_proof {
            Shares { prover: 0.1, beam: 0.05, shortening: 0.1 }
        } else if 2 * classes.tiles() <= classes.size.cells() {
            // The ordinary searches would also put back all the tiles that do not matter.
            Shares { prover: 0.3, beam: 0.8, shortening: 0.5 }
        } else {
            Shares { prover: 0.1, beam: 0.15, shortening: 1.0 }
        }
    }
}
