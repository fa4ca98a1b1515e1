//! Decides when larger tables repay their cost.
//!
//! It climbs to a plan once the searching done on this shape, with that which is about to be done,
//! would have paid for loading or building it. So an easy board never waits for a table, and a long
//! job loses at most about as much time as the tables take.

use std::{
    io,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{LoadedTables, TableCache};
use crate::{
    Observer, Size,
    platform::threads::lock,
    tables::{OnMissing, Plan, TableLoader, TableSet},
};

/// Larger tables are built only on request.
const UNASKED_BYTES: u64 = 256 << 20;
/// Without any tables the work grows so fast that the first are bought this many times as early.
const FIRST_RUNG_EAGERNESS: u32 = 8;

/// What tables may use, and where they come from.
#[derive(Clone, Copy)]
pub(crate) struct TableBudget<'a> {
    pub cache: Option<&'a TableCache>,
    pub memory: u64,
    pub threads: usize,
    /// The tables of every shape, which share the memory.
    pub loaded: &'a LoadedTables,
}

#[derive(Debug)]
pub(crate) struct TableSelector {
    rungs: Vec<Tier>,
    /// The rung in use, and its tables.
    held: Mutex<Option<(usize, Arc<TableSet>)>>,
    climbing: Mutex<()>,
    spent_nanos: AtomicU64,
}

#[derive(Debug)]
struct Tier {
    plan: Plan,
    /// Its tables proved unusable, which has been said once.
    broken: AtomicBool,
}

impl TableSelector {
    pub fn new(size: Size, blank_home: usize) -> TableSelector {
        let plans = Plan::tiers(size, blank_home).into_iter();
        let rungs = plans.map(|plan| Tier { plan, broken: false.into() }).collect();
        TableSelector { rungs, held: None.into(), climbing: ().into(), spent_nanos: 0.into() }
    }

    pub fn spend(&self, work: Duration) {
        self.spent_nanos.fetch_add(work.as_nanos() as u64, Relaxed);
    }

    /// The best tables that are worth having before `coming` more work.
    pub fn tables(
        &self,
        coming: Duration,
        budget: TableBudget,
        observer: &dyn Observer,
    ) -> Option<Arc<TableSet>> {
        let work = coming.saturating_add(Duration::from_nanos(self.spent_nanos.load(Relaxed)));
        self.climb(work, work, budget, observer);
        self.held().as_ref().map(|(_, tables)| tables.clone())
    }

    /// Gets ready for so many typical boards. They may all be easy, so it builds no large tables.
    pub fn prepare(&self, boards: usize, budget: TableBudget, observer: &dyn Observer) {
        let work = self.rungs[0].plan.typical_search().saturating_mul(boards as u32);
        self.climb(work, work.min(Duration::from_millis(200)), budget, observer);
    }

    /// Whether there are better tables that only `taquin tables build` makes.
    pub fn has_unbuilt_rung(&self) -> bool {
        let best = &self.rungs[self.rungs.len() - 1];
        self.next_rung() < self.rungs.len() && best.plan.bytes() > UNASKED_BYTES
    }

    pub fn bytes(&self) -> u64 {
        self.held().as_ref().map_or(0, |&(rung, _)| self.rungs[rung].plan.bytes())
    }

    pub fn release(&self) {
        *self.held() = None;
        self.spent_nanos.store(0, Relaxed);
    }

    fn climb(
        &self,
        for_loading: Duration,
        for_building: Duration,
        budget: TableBudget,
        observer: &dyn Observer,
    ) {
        // While one thread climbs, the others carry on with the tables that they have.
        let _climbing = match self.climbing.try_lock() {
            Ok(guard) => guard,
            Err(_) if self.next_rung() > 0 => return,
            Err(_) => lock(&self.climbing),
        };
        let TableBudget { cache, memory, threads, loaded } = budget;
        for (number, Tier { plan, broken }) in
            self.rungs.iter().enumerate().skip(self.next_rung()).rev()
        {
            let eagerness = if number == 0 { FIRST_RUNG_EAGERNESS } else { 1 };
            if broken.load(Relaxed) || for_loading < plan.loading_cost() / eagerness {
                continue;
            }
            let building = plan.building_cost(cache);
            if for_building < building / eagerness || plan.bytes() > memory {
                continue;
            }
            let may_build =
                plan.bytes() <= UNASKED_BYTES && plan.bytes() + plan.scratch_bytes() <= memory;
            if !may_build && !building.is_zero() {
                continue;
            }
            loaded.make_room(self, memory - plan.bytes());
            let duty = if may_build { OnMissing::Build } else { OnMissing::GiveUp };
            match TableSet::new(plan, TableLoader { cache, threads, observer, duty }) {
                Ok(tables) => return *self.held() = Some((number, tables.into())),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
                Err(_) => broken.store(true, Relaxed),
            }
        }
    }

    fn next_rung(&self) -> usize {
        self.held().as_ref().map_or(0, |(rung, _)| rung + 1)
    }

    fn held(&self) -> MutexGuard<'_, Option<(usize, Arc<TableSet>)>> {
        lock(&self.held)
    }
}
