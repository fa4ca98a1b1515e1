//! Picks the views that suit one board.
//!
//! Which partition gives the smallest tree differs widely from board to board, and an iteration
//! at a lower bound foretells it at a small part of the cost.

use std::{
    cell::Cell,
    sync::{Mutex, PoisonError},
};

use super::{Batched, Iteration, kernel::MAX_BATCH, nodes::Node};
use crate::{parallel, search::Control};

/// An iteration of fewer nodes does not repay a trial.
const WORTH_A_TRIAL: u64 = 2_000_000;
/// A bound this much lower has about a two-hundredth of the nodes.
const BELOW: usize = 6;

/// The search's root, with one of the tables' choices of views.
pub(super) fn best_root(search: &Batched, iteration: &Iteration, control: &Control) -> Node {
    let choices = &search.tables.choices;
    let root = |choice: usize| search.root.with_views(choices[choice], &search.tables);
    if choices.len() == 1 || iteration.expected < WORTH_A_TRIAL {
        return root(0);
    }
    // The fewest nodes so far, and the choice that gave them.
    let leader = Mutex::new((u64::MAX, 0));
    let leader = || leader.lock().unwrap_or_else(PoisonError::into_inner);
    parallel::for_each(iteration.threads, 0..choices.len(), |choice| {
        let (mut walker, size) = (search.walker(), Cell::new(0));
        let can_win = |nodes| {
            control.count(nodes);
            size.set(size.get() + nodes);
            size.get() <= leader().0 && !control.must_stop()
        };
        walker.search(
            &root(choice).with_budget(iteration.bound.saturating_sub(BELOW)),
            MAX_BATCH,
            &can_win,
        );
        can_win(walker.take_count());
        let mut leader = leader();
        *leader = leader.min((size.get(), choice));
    });
    root(leader().1)
}
