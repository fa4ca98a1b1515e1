//! Shares the time between proving a bound from below and shortening a solution from above.
//!
//! A short solution in hand saves the prover its last and largest iteration, so the improver gets a
//! share even when a proof is wanted. When a proof is out of reach it gets nearly everything.

use std::time::Duration;

use super::{PROVEN_CELLS, Solver};
use crate::{
    Advice, Note,
    heuristic::lower_bound,
    improve::{Improver, Turn, improver},
    prove::{ProofProgress, Prover},
    puzzle::Problem,
    search::{SearchContext, scale},
};

/// The improver's time, as a multiple of the next iteration's, while a proof is within reach.
pub(super) const SHARE_BEFORE_PROOF: f64 = 0.1;
/// The same when no limit can end the proof, so that a good solution only serves to speed it.
const SHARE_BEFORE_CERTAIN_PROOF: f64 = 0.03;
const MIN_IMPROVING_TIME: Duration = Duration::from_millis(2);
pub(super) const MAX_IMPROVING_TIME: Duration = Duration::from_secs(40);
/// The improver's time, as a multiple of all the prover's, while a proof is out of reach.
const SHARE_WITHOUT_PROOF: f64 = 24.0;
const IMPROVING_NODE_TIME: Duration = Duration::from_nanos(130);
/// After this much improving, the best solution says enough about the length of a proof.
const IMPROVING_BEFORE_ADVICE: Duration = Duration::from_millis(200);
/// An iteration that takes this long without tables would have had them, given the memory.
const SLOW_WITHOUT_TABLES: Duration = Duration::from_millis(100);
const LONG_PROOF: Duration = Duration::from_secs(60);
const HOPELESS_PROOF: Duration = Duration::from_secs(30 * 24 * 3600);

pub(super) type OnProgress<'a> = &'a (dyn Fn(&ProofProgress) + Sync);

/// The search of one solvable board.
pub(super) struct Race<'a> {
    pub problem: &'a Problem<'a>,
    /// `None` if IDA* has no means to prove the problem.
    pub prover: Option<Prover<'a>>,
    /// `None` until its first turn.
    improver: Option<Box<dyn Improver + 'a>>,
    can_improve: bool,
    solver: &'a Solver,
    context: &'a SearchContext<'a>,
    /// Whether the caller asked for a proof, however long it takes.
    wants_proof: bool,
    /// The work that each side has done.
    proving: Duration,
    improving: Duration,
    has_advised: bool,
}

/// Why the prover cannot take its next step.
pub(super) enum Pause {
    /// The solution is proven, or a limit is met.
    Over,
    /// The iteration at this bound costs more than was allowed.
    #[cfg_attr(not(feature = "cache"), expect(dead_code))]
    TooCostly(usize),
    /// It lacks the tables that it needs, or there is no prover.
    Stuck,
}

impl<'a> Race<'a> {
    pub fn new(
        solver: &'a Solver,
        problem: &'a Problem<'a>,
        wants_proof: bool,
        context: &'a SearchContext<'a>,
    ) -> Self {
        context.prove(lower_bound(problem));
        if context.lower_bound() == 0 && problem.is_solved() {
            context.offer(Vec::new());
        }
        Race {
            problem,
            prover: Prover::new(problem, solver.table_supply()),
            improver: None,
            can_improve: true,
            solver,
            context,
            wants_proof,
            proving: Duration::ZERO,
            improving: Duration::ZERO,
            has_advised: false,
        }
    }

    /// Searches until the best solution is proven, a limit is met, or neither side can go on.
    pub fn run(&mut self, on_progress: OnProgress) {
        while let Pause::Stuck = self.prove(Duration::MAX, on_progress) {
            let lacks_memory = self.prover.as_ref().is_some_and(Prover::lacks_memory);
            if lacks_memory || !self.can_improve {
                self.tell_of_memory();
            }
            if !self.can_improve {
                return;
            }
            self.improve(Turn::Long, on_progress);
        }
    }

    /// Makes sure that there is a solution, however early the race ended.
    pub fn offer_a_solution(&mut self) {
        if self.context.best_length() == usize::MAX {
            self.improver();
        }
    }

    /// Lets both sides work in turn, but runs no iteration with tables that costs over `most`.
    pub fn prove(&mut self, most: Duration, on_progress: OnProgress) -> Pause {
        let context = self.context;
        loop {
            if let Some(prover) = &mut self.prover {
                prover.turn_to_nearest_way(context);
            }
            if context.is_over() {
                return Pause::Over;
            }
            let Some(prover) = &mut self.prover else { return Pause::Stuck };
            let left = time_left(prover, context);
            let next = prover.cost(prover.next_bound(left, context), context);
            prover.upgrade_tables(next, left, context);
            let bound = prover.next_bound(time_left(prover, context), context);
            if context.is_over()
                || prover.is_on_a_longer_way(context)
                || prover.refine_estimate(bound, context)
            {
                continue;
            }
            if !prover.can_iterate(bound) {
                return Pause::Stuck;
            }
            let next = prover.cost(bound, context);
            if prover.has_tables() && next > most {
                return Pause::TooCostly(bound);
            }
            if prover.lacks_memory() && next > most {
                return Pause::Stuck;
            }
            if next >= SLOW_WITHOUT_TABLES && prover.lacks_memory() {
                self.tell_of_memory();
            }
            match self.improvers_turn(next) {
                Some(turn) => self.improve(turn, on_progress),
                None => self.iterate(bound, on_progress),
            }
        }
    }

    fn iterate(&mut self, bound: usize, on_progress: OnProgress) {
        if let Some(note) = self.advice() {
            self.advise(note);
        }
        let (context, Some(prover)) = (self.context, &mut self.prover) else { return };
        let node_time = prover.node_time();
        self.proving += measure(node_time, context, || prover.iterate(bound, context, on_progress));
    }

    fn improve(&mut self, turn: Turn, on_progress: OnProgress) {
        let context = self.context;
        if self.prover.as_ref().is_none_or(|prover| !prover.has_tables()) {
            // Other goals' idle tables must not starve the beams.
            let memory = context.limits.memory;
            self.solver.tables.make_room(None, memory / 2, memory);
        }
        let improver = self.improver();
        if context.is_over() {
            return;
        }
        context.report_shortening();
        let mut can_improve = false;
        let work = || can_improve = improver.improve(turn, context);
        let work = measure(IMPROVING_NODE_TIME, context, work);
        self.improving += work;
        self.can_improve = can_improve;
        if self.prover.as_ref().is_none_or(|prover| !prover.has_tables()) {
            on_progress(&self.progress());
        }
    }

    /// How far the prover has come.
    pub fn progress(&self) -> ProofProgress {
        self.prover.as_ref().map(|prover| prover.progress.clone()).unwrap_or_default()
    }

    fn improver(&mut self) -> &mut (dyn Improver + 'a) {
        let wants_proof = self.wants_proof || self.is_small();
        let new = || improver(self.problem, wants_proof, self.context);
        &mut **self.improver.get_or_insert_with(new)
    }

    /// Whether the board is of a size at which proofs are the rule.
    fn is_small(&self) -> bool {
        self.problem.rules.shape.area() <= PROVEN_CELLS
    }

    /// The turn that the improver is due before an iteration that costs `next`.
    fn improvers_turn(&self, next: Duration) -> Option<Turn> {
        let prover = self.prover.as_ref().filter(|_| self.can_improve)?;
        let left = time_left(prover, self.context);
        // Even the hardest small board is proven sooner than it is shortened.
        if left == Duration::MAX && self.is_small() {
            return None;
        }
        if !self.seeks_proof(prover, left) {
            let due = scale(self.proving + next, SHARE_WITHOUT_PROOF);
            return (self.improving < due).then_some(Turn::Long);
        }
        let share =
            if left == Duration::MAX { SHARE_BEFORE_CERTAIN_PROOF } else { SHARE_BEFORE_PROOF };
        let due = scale(next.min(left), share).min(MAX_IMPROVING_TIME);
        // The improver had its turn before an iteration that is being resumed.
        let is_resumed = prover.unfinished_bound(self.context).is_some();
        (due >= MIN_IMPROVING_TIME && self.improving < due && !is_resumed).then_some(Turn::Short)
    }

    /// Whether the prover is to get most of the time that is `left`.
    fn seeks_proof(&self, prover: &Prover, left: Duration) -> bool {
        // The prover may use this part of the limit before the whole proof must look to be in reach.
        let part = match (self.is_small(), self.problem.rules.is_ordinary()) {
            (true, _) => 2,
            (false, true) => 100,
            (false, false) => 10,
        };
        let next = prover.cost(self.context.lower_bound(), self.context);
        self.wants_proof
            || self.proving + next <= left / part
            || prover.last_cost(self.context) <= left
    }

    /// A warning about a proof that will be needlessly or hopelessly long.
    fn advice(&self) -> Option<Note> {
        let is_due = self.wants_proof && self.improving >= IMPROVING_BEFORE_ADVICE;
        let prover = self.prover.as_ref().filter(|_| is_due)?;
        let cost = prover.last_cost(self.context);
        if prover.ways.tables(0).is_none() && cost > HOPELESS_PROOF {
            let text = "a proof for this board looks hopeless: it would take months or more";
            Some(Note::new(text).with_advice(Advice::LimitTime))
        } else if cost > LONG_PROOF && prover.could_use_larger_tables() {
            let text = "this proof will be long, and larger tables would speed it up";
            Some(Note::new(text).with_advice(Advice::BuildTables(self.problem.start.size)))
        } else {
            None
        }
    }

    fn tell_of_memory(&mut self) {
        if self.wants_proof || self.is_small() {
            let text =
                "the memory limit is too small for this board, so a proof may be slow or fail";
            self.advise(Note::new(text));
        }
    }

    fn advise(&mut self, note: Note) {
        if !std::mem::replace(&mut self.has_advised, true) {
            self.context.observer.note(&note);
        }
    }
}

fn time_left(prover: &Prover, context: &SearchContext) -> Duration {
    context.left().work(prover.node_time())
}

/// Does some work and says how much it was: by the clock only if the clock is the limit.
fn measure(node_time: Duration, context: &SearchContext, work: impl FnOnce()) -> Duration {
    let (began, nodes) = context.spent();
    work();
    match context.limits.time {
        Some(_) => context.spent().0.saturating_sub(began),
        None => scale(node_time, (context.spent().1 - nodes) as f64),
    }
}
