//! Chooses beam widths so that a pass ends just before the limits do.

use std::time::Duration;

use crate::{Move, platform::threads, search::SearchContext};

/// The share of the limits that a pass plans to have used when it ends.
const AIM: f64 = 0.99;
/// What a node is taken to cost until that has been measured.
const FIRST_GUESS: Duration = Duration::from_nanos(80);
/// The earlier price of a node weighs as much as this many newly measured nodes.
const INERTIA: f64 = 4000.0;
/// The beams' memory, however much is allowed. Wider beams gain next to nothing.
const MAX_MEMORY: u64 = 768 << 20;

/// The pace of a pass from the start to the goal.
#[derive(Clone)]
pub(super) struct Pace<'a> {
    pub context: &'a SearchContext<'a>,
    /// The width to use where the limits allow it.
    pub ceiling: usize,
    /// How many passes run side by side, sharing the threads and the memory.
    pub rivals: usize,
    earlier_price: f64,
    used_before: f64,
    nodes: u64,
}

impl<'a> Pace<'a> {
    /// Starts a pass. `price` is what [`Pace::price`] said after the pass before.
    pub fn new(context: &'a SearchContext<'a>, ceiling: usize, price: Option<f64>) -> Self {
        let earlier_price = price.unwrap_or_else(|| share(context, FIRST_GUESS, 1));
        Pace { context, ceiling, rivals: 1, earlier_price, used_before: used(context), nodes: 0 }
    }

    /// How many passes may run side by side. Under a node limit only one does, so that the answer
    /// does not depend on the threads.
    pub fn free_threads(&self) -> usize {
        let limits = self.context.limits;
        if limits.nodes.is_none() && cfg!(feature = "threads") { limits.threads } else { 1 }
    }

    /// Runs `pass` for each rival side by side, and offers their solutions. Returns the first's pace.
    pub fn run_rivals(&self, pass: impl Fn(usize, &mut Self) -> Option<Vec<Move>> + Sync) -> Self {
        let mut paces = threads::run(self.rivals, |rival| {
            let mut pace = self.clone();
            if let Some(moves) = pass(rival, &mut pace) {
                self.context.offer(moves);
            }
            pace
        });
        paces.swap_remove(0)
    }

    pub fn threads(&self) -> usize {
        self.context.limits.threads / self.rivals
    }

    /// The bytes that the pass may use.
    pub fn memory(&self) -> u64 {
        self.context.memory().min(MAX_MEMORY) / self.rivals as u64
    }

    /// Lowers the ceiling to what the memory allows.
    pub fn fit(&mut self, bytes_per_width: usize) {
        self.ceiling = self.ceiling.min((self.memory() / bytes_per_width as u64) as usize).max(1);
    }

    pub fn count(&mut self, nodes: usize) {
        self.nodes += nodes as u64;
        self.context.count(nodes as u64);
    }

    /// The share of the limits that one node takes. It is 0 where there are none.
    pub fn price(&self) -> f64 {
        let spent = used(self.context) - self.used_before;
        (spent + INERTIA * self.earlier_price) / (self.nodes as f64 + INERTIA)
    }

    /// Whether more than `reserve` is left of the time, and some of the nodes.
    pub fn can_spare(&self, reserve: Duration) -> bool {
        let context = self.context;
        share(context, context.elapsed() + reserve, 0) < 1.0 && !context.must_stop()
    }

    /// The width that the limits allow, if each unit of it needs this many more nodes.
    pub fn affordable(&self, nodes: f64) -> f64 {
        (AIM - used(self.context)) / (self.price() * nodes)
    }

    /// The width to use now, if each unit of it needs this many more nodes.
    pub fn width(&self, nodes: f64) -> usize {
        (self.affordable(nodes) as usize).clamp(1, self.ceiling)
    }
}

fn used(context: &SearchContext) -> f64 {
    share(context, context.elapsed(), context.nodes())
}

/// The share of the nearer limit that this much work takes.
fn share(context: &SearchContext, time: Duration, nodes: u64) -> f64 {
    let of_time = context.limits.time.map_or(0.0, |limit| time.div_duration_f64(limit));
    let of_nodes = context.limits.nodes.map_or(0.0, |limit| nodes as f64 / limit as f64);
    of_time.max(of_nodes)
}
