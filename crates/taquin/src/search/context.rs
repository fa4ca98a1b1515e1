use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{Limits, MemoryUse, Outcome, Reservation};
use crate::{
    Metric, Move, Observer, Progress, Solution,
    platform::{Instant, threads::lock},
    puzzle::{Problem, Symmetry},
};

/// What all the searches on one board share: one budget, the best solution and the lower bound.
///
/// A search that gets only some of the budget works in a [`part`](Self::part). One that is about
/// another board works in a [nested](Self::nested) context. Both spend from the same budget.
#[derive(Clone)]
pub(crate) struct SearchContext<'a> {
    /// They count from the moment when this context, or this part, was made.
    pub limits: Limits,
    pub observer: &'a dyn Observer,
    meter: Arc<Meter>,
    /// The meter's time and nodes at that moment.
    began: (Duration, u64),
    memory: Option<&'a MemoryUse>,
    /// `None` where lengths depend on the metric alone.
    problem: Option<&'a Problem<'a>>,
    metric: Metric,
    /// Set where the only question is whether some solution is at most this long.
    within: Option<usize>,
    findings: Arc<Findings>,
    audience: Audience<'a>,
}

/// What has been spent.
struct Meter {
    started: Instant,
    paused_nanos: AtomicU64,
    nodes: AtomicU64,
    /// Counts this search among those that share the solver's memory.
    _search: Option<Reservation>,
}

struct Findings {
    lower_bound: AtomicUsize,
    best_length: AtomicUsize,
    best: Mutex<Best>,
}

#[derive(Default)]
struct Best {
    /// Its moves are on the user's board.
    solution: Option<Arc<Solution>>,
    /// Whether a thread is telling the observer of a solution.
    is_being_reported: bool,
}

/// Who hears of solutions and of progress.
#[derive(Clone, Copy)]
enum Audience<'a> {
    /// The observer, whose board the searches see through this symmetry.
    Observer(Symmetry),
    /// Another search, for which the function turns each solution into one of its own.
    Outer(&'a SearchContext<'a>, &'a (dyn Fn(&[Move]) -> Vec<Move> + Sync)),
    Nobody,
}

impl Findings {
    fn none() -> Arc<Findings> {
        Arc::new(Findings {
            lower_bound: 0.into(),
            best_length: usize::MAX.into(),
            best: Mutex::default(),
        })
    }
}

impl<'a> SearchContext<'a> {
    /// Starts the clock. With `memory`, the limit covers a solver's tables and other searches too.
    pub fn new(limits: Limits, observer: &'a dyn Observer, memory: Option<&'a MemoryUse>) -> Self {
        let meter = Meter {
            started: Instant::now(),
            paused_nanos: 0.into(),
            nodes: 0.into(),
            _search: memory.map(MemoryUse::begin_search),
        };
        SearchContext {
            limits,
            observer,
            meter: meter.into(),
            began: (Duration::ZERO, 0),
            memory,
            problem: None,
            metric: Metric::SingleTile,
            within: None,
            findings: Findings::none(),
            audience: Audience::Observer(Symmetry::default()),
        }
    }

    /// Measures solutions as `problem` does. It is the user's board, seen through `symmetry`.
    pub fn about(self, problem: &'a Problem<'a>, symmetry: Symmetry) -> Self {
        SearchContext {
            problem: Some(problem),
            metric: problem.rules.metric,
            audience: Audience::Observer(symmetry),
            ..self
        }
    }

    /// The same search, with a share of what is left of the time and the nodes.
    pub fn part(&self, share: f64) -> Self {
        self.limited_to(self.left().share(share))
    }

    /// The same search with other limits, which must not reach beyond what is [left](Self::left).
    pub fn limited_to(&self, limits: Limits) -> Self {
        SearchContext { limits, began: self.spent(), ..self.clone() }
    }

    /// A context for asking whether another board has a solution of at most `bound`.
    pub fn nested(&self, problem: &'a Problem<'a>, bound: usize) -> Self {
        SearchContext {
            problem: Some(problem),
            metric: problem.rules.metric,
            within: Some(bound),
            findings: Findings::none(),
            audience: Audience::Nobody,
            ..self.part(1.0)
        }
    }

    /// A context for a puzzle with one solved board, whose solutions `translate` turns into this
    /// one's.
    pub fn relayed(
        &'a self,
        metric: Metric,
        translate: &'a (dyn Fn(&[Move]) -> Vec<Move> + Sync),
    ) -> Self {
        SearchContext {
            problem: None,
            metric,
            within: None,
            findings: Findings::none(),
            audience: Audience::Outer(self, translate),
            ..self.part(1.0)
        }
    }

    /// The answer to the question of a [nested](Self::nested) context.
    pub fn outcome(self) -> Outcome {
        let bound = self.within.unwrap_or(usize::MAX);
        match self.best().filter(|_| self.best_length() <= bound) {
            Some(moves) => Outcome::Found(moves),
            None if self.lower_bound() > bound => Outcome::Refuted,
            None => Outcome::Stopped,
        }
    }

    /// What is left of the limits.
    pub fn left(&self) -> Limits {
        self.limits.after(self.elapsed(), self.nodes())
    }

    /// The bytes that a search may allocate now: its share of what the tables leave of the limit.
    /// That changes as tables are loaded, so ask before each pass.
    pub fn memory(&self) -> u64 {
        self.memory.map_or(self.limits.memory, |memory| memory.for_one_search(self.limits.memory))
    }

    pub fn elapsed(&self) -> Duration {
        self.meter.elapsed().saturating_sub(self.began.0)
    }

    /// Does work, such as loading tables, that the time limit leaves out.
    pub fn off_the_clock<T>(&self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.meter.paused_nanos.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    pub fn count(&self, nodes: u64) {
        self.meter.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.meter.nodes.load(Relaxed) - self.began.1
    }

    /// Whether a limit is reached, the observer has cancelled, or the answer is no longer needed.
    /// It reads the clock, so a search asks every few thousand nodes.
    pub fn must_stop(&self) -> bool {
        self.limits.nodes.is_some_and(|limit| self.nodes() >= limit)
            || self.limits.time.is_some_and(|limit| self.elapsed() >= limit)
            || self
                .within
                .is_some_and(|bound| self.lower_bound() > bound || self.best_length() <= bound)
            || matches!(self.audience, Audience::Outer(outer, _) if outer.is_over())
            || self.observer.cancelled()
    }

    /// Whether the best solution is proven, or the search [must stop](Self::must_stop).
    pub fn is_over(&self) -> bool {
        self.is_proven() || self.must_stop()
    }

    /// Tells the observer of progress, unless that is about another board than the user's.
    pub fn report(&self, progress: Progress) {
        if matches!(self.audience, Audience::Observer(_)) {
            self.observer.progress(progress);
        }
    }

    /// Tells the observer that a search for a shorter solution is starting.
    pub fn report_shortening(&self) {
        self.report(Progress::Shortening { length: self.best_length(), bound: self.lower_bound() });
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The length of legal moves from the start.
    pub fn length(&self, moves: &[Move]) -> usize {
        self.problem.map_or_else(|| self.metric.length(moves), |problem| problem.length(moves))
    }

    pub fn lower_bound(&self) -> usize {
        self.findings.lower_bound.load(Relaxed)
    }

    /// Records a proof that no solution is shorter than `bound`.
    pub fn prove(&self, bound: usize) {
        let bound = self.problem.map_or(bound, |problem| problem.round_up(bound));
        self.findings.lower_bound.fetch_max(bound, Relaxed);
    }

    /// The length of the best solution, or `usize::MAX` before there is one.
    pub fn best_length(&self) -> usize {
        self.findings.best_length.load(Relaxed)
    }

    /// The least length of a solution that would be of no use.
    pub fn too_long(&self) -> usize {
        self.best_length().min(self.within.map_or(usize::MAX, |bound| bound.saturating_add(1)))
    }

    /// The best solution, as the searches see it.
    pub fn best(&self) -> Option<Vec<Move>> {
        let best = lock(&self.findings.best).solution.clone()?;
        let seen = Move::ALL.map(|step| self.symmetry().apply(step));
        Some(best.moves.iter().map(|&step| seen[step as usize]).collect())
    }

    pub fn is_proven(&self) -> bool {
        self.best_length() == self.lower_bound()
    }

    /// Keeps `moves` and tells the audience, if they are shorter than the best so far.
    pub fn offer(&self, moves: Vec<Move>) {
        let length = self.length(&moves);
        let moves = self.symmetry().restore_all(moves);
        let mut best = lock(&self.findings.best);
        if length >= self.best_length() {
            return;
        }
        self.findings.best_length.store(length, Relaxed);
        best.solution = Some(self.describe(moves, length).into());
        // One thread reports at a time, so that the observer sees ever shorter solutions. It holds
        // no lock meanwhile, and afterwards reports what the others have left for it.
        if best.is_being_reported {
            return;
        }
        best.is_being_reported = true;
        let mut reported = usize::MAX;
        while let Some(solution) = best.solution.clone().filter(|it| it.length < reported) {
            drop(best);
            match self.audience {
                Audience::Outer(outer, translate) => outer.offer(translate(&solution.moves)),
                _ => self.report(Progress::Improved(&solution)),
            }
            reported = solution.length;
            best = lock(&self.findings.best);
        }
        best.is_being_reported = false;
    }

    /// The best solution, as moves on the user's board. One must have been offered.
    pub fn finish(self) -> Solution {
        let best = lock(&self.findings.best).solution.take().expect("a solution was offered");
        let Solution { moves, length, .. } = Arc::unwrap_or_clone(best);
        self.describe(moves, length)
    }

    /// The time and the nodes of the whole search, whichever part this is.
    pub fn spent(&self) -> (Duration, u64) {
        (self.meter.elapsed(), self.meter.nodes.load(Relaxed))
    }

    fn symmetry(&self) -> Symmetry {
        match self.audience {
            Audience::Observer(symmetry) => symmetry,
            _ => Symmetry::default(),
        }
    }

    fn describe(&self, moves: Vec<Move>, length: usize) -> Solution {
        let (elapsed, nodes) = self.spent();
        let lower_bound = self.lower_bound();
        Solution { moves, metric: self.metric(), length, lower_bound, nodes, elapsed }
    }
}

impl Meter {
    fn elapsed(&self) -> Duration {
        self.started.elapsed().saturating_sub(Duration::from_nanos(self.paused_nanos.load(Relaxed)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_slow_observer_holds_up_no_other_thread_and_still_sees_the_best_last() {
        /// Stays in its first call until the test has met it twice.
        struct Slow(Barrier, Mutex<Vec<usize>>);
        impl Observer for Slow {
            fn progress(&self, progress: Progress<'_>) {
                let Progress::Improved(solution) = progress else { return };
                if lock(&self.1).is_empty() {
                    self.0.wait();
                    self.0.wait();
                }
                lock(&self.1).push(solution.length());
            }
        }
        let slow = Slow(Barrier::new(2), Mutex::default());
        let context = SearchContext::new(Limits::ONE_THREAD, &slow, None);
        std::thread::scope(|scope| {
            scope.spawn(|| context.offer(vec![Move::Up; 9]));
            slow.0.wait();
            context.offer(vec![Move::Up; 7]);
            context.offer(vec![Move::Up; 5]);
            slow.0.wait();
        });
        assert_eq!(*lock(&slow.1), [9, 5]);
    }
}
