//! Holds each goal's tables, and decides when larger ones repay their cost.

use std::{
    collections::HashMap,
    io,
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{pattern::Pattern, plan::Plan, table::Table};
use crate::{
    Observer,
    platform::threads::{Permit, lock},
    search::Reservation,
    tables::{OnMissing, TableBudget, TableLoader},
};

/// Tables are loaded once the work done and coming is this fraction of the time that takes.
const LOADING_EAGERNESS: u32 = 4;
/// The same for building them, where no limit is set. Later runs find them in the cache.
const BUILDING_EAGERNESS: u32 = 16;
/// Beyond this many goals, those that no search is using are forgotten.
const MAX_GOALS: usize = 64;

/// The variants' tables that a solver and its clones hold in memory.
#[derive(Debug, Default)]
pub(crate) struct VariantTables {
    selectors: Mutex<HashMap<Pattern, Arc<Selector>>>,
}

impl VariantTables {
    pub(super) fn selector(&self, goal: &Pattern) -> Arc<Selector> {
        if lock(&self.selectors).len() > MAX_GOALS {
            self.forget_idle();
        }
        let new = || Arc::new(Selector { tiers: Plan::tiers(goal), ..Selector::default() });
        lock(&self.selectors).entry(goal.clone()).or_insert_with(new).clone()
    }

    fn forget_idle(&self) {
        lock(&self.selectors).retain(|_, selector| Arc::strong_count(selector) > 1);
    }
}

#[derive(Debug)]
pub(super) struct TableSet {
    pub tier: usize,
    pub tables: Vec<Table>,
    _memory: Reservation,
}

/// Chooses, loads and holds the tables for one goal.
#[derive(Debug, Default)]
pub(super) struct Selector {
    /// From small to large.
    tiers: Vec<Plan>,
    held: Mutex<Option<Arc<TableSet>>>,
    /// One thread loads at a time.
    loading: Permit,
    spent: Mutex<Duration>,
}

impl Selector {
    /// Records searching that was done for this goal.
    pub fn spend(&self, work: Duration) {
        *lock(&self.spent) += work;
    }

    /// The best tables that are worth having before `coming` more work, when the limits leave
    /// `left`. `None` if even the smallest do not fit in memory, or the observer has cancelled.
    pub fn tables(
        &self,
        coming: Duration,
        left: Duration,
        all: &VariantTables,
        budget: TableBudget,
        observer: &dyn Observer,
    ) -> Option<Arc<TableSet>> {
        let work = lock(&self.spent).saturating_add(coming.min(left));
        // Building is off the clock, but whoever sets a limit does not expect to wait much longer.
        let for_building = work.saturating_mul(BUILDING_EAGERNESS).min(work.max(left));
        let is_worthwhile = |tier: usize| {
            let plan = &self.tiers[tier];
            tier == 0
                || (plan.loading_cost() / LOADING_EAGERNESS <= work
                    && plan.building_cost(budget.cache) <= for_building)
        };
        // While one thread loads, the others carry on with the tables that they have, if any.
        if let Some(_loading) = self.loading.take(|| self.held().is_none() && !observer.cancelled())
        {
            let larger = self.held().map_or(0, |set| set.tier + 1)..self.tiers.len();
            let mut worthwhile = larger.rev().filter(|&tier| is_worthwhile(tier));
            if let Some(set) =
                worthwhile.find_map(|tier| self.load(tier, all, budget, observer).ok())
            {
                *lock(&self.held) = Some(set.into());
            }
        }
        self.held()
    }

    fn held(&self) -> Option<Arc<TableSet>> {
        lock(&self.held).clone()
    }

    fn load(
        &self,
        tier: usize,
        all: &VariantTables,
        budget: TableBudget,
        observer: &dyn Observer,
    ) -> io::Result<TableSet> {
        let TableBudget { cache, memory, threads, loaded } = budget;
        let plan = &self.tiers[tier];
        let is_cached = plan.building_cost(cache).is_zero();
        let scratch_bytes = if is_cached { 0 } else { plan.scratch_bytes() };
        let needed = plan.bytes() + scratch_bytes;
        if needed <= memory && loaded.memory.left_by_tables(memory) < needed {
            all.forget_idle();
            loaded.make_room(None, needed, memory);
        }
        let reserve = |bytes| {
            loaded.memory.reserve_for_tables(bytes, memory).ok_or(io::ErrorKind::OutOfMemory)
        };
        let _memory = reserve(plan.bytes())?;
        let _scratch = reserve(scratch_bytes)?;
        let tables =
            plan.load(TableLoader { cache, threads, observer, on_missing: OnMissing::Build })?;
        Ok(TableSet { tier, tables, _memory })
    }
}
