use std::{
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use crate::{Move, Observer, Progress, Solution, platform::threads::lock, rules::Symmetry};

/// The bytes taken to be available where the platform does not say.
const ASSUMED_MEMORY: u64 = 2 << 30;

/// What one solve may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub threads: usize,
    /// In bytes.
    pub memory: u64,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Limits {
    /// Every core and half of the available memory, with no limit on time or nodes.
    pub fn of_this_machine() -> Limits {
        let available = sysinfo::System::new().map_or(ASSUMED_MEMORY, |mut system| {
            system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
            let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
            system.available_memory().min(container)
        });
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Limits { threads, memory: available / 2, time: None, nodes: None }
    }
}

/// What all the searches on one board share: its limits, its best solution and its lower bound.
pub(crate) struct SearchContext<'a> {
    pub limits: Limits,
    pub observer: &'a dyn Observer,
    symmetry: Symmetry,
    started: Instant,
    paused_nanos: AtomicU64,
    nodes: AtomicU64,
    lower_bound: AtomicUsize,
    best_length: AtomicUsize,
    /// Its moves are on the user's board.
    best: Mutex<Option<Solution>>,
}

impl<'a> SearchContext<'a> {
    /// Starts the clock. The searches see the user's board through `symmetry`.
    pub fn new(limits: Limits, observer: &'a dyn Observer, symmetry: Symmetry) -> Self {
        SearchContext {
            limits,
            observer,
            symmetry,
            started: Instant::now(),
            paused_nanos: AtomicU64::new(0),
            nodes: AtomicU64::new(0),
            lower_bound: AtomicUsize::new(0),
            best_length: AtomicUsize::new(usize::MAX),
            best: Mutex::new(None),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed().saturating_sub(Duration::from_nanos(self.paused_nanos.load(Relaxed)))
    }

    /// Does work, such as loading tables, that the time limit leaves out.
    pub fn off_the_clock<T>(&self, work: impl FnOnce() -> T) -> T {
        let (started, result) = (Instant::now(), work());
        self.paused_nanos.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether a limit is reached or the observer has cancelled. It reads the clock, so a search
    /// asks every few thousand nodes.
    pub fn must_stop(&self) -> bool {
        self.limits.nodes.is_some_and(|limit| self.nodes() >= limit)
            || self.limits.time.is_some_and(|limit| self.elapsed() >= limit)
            || self.observer.cancelled()
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound.load(Relaxed)
    }

    /// Records a proof that no solution is shorter than `bound`.
    pub fn prove(&self, bound: usize) {
        self.lower_bound.fetch_max(bound, Relaxed);
    }

    /// The length of the best solution, or `usize::MAX` before there is one.
    pub fn best_length(&self) -> usize {
        self.best_length.load(Relaxed)
    }

    pub fn best(&self) -> Option<Vec<Move>> {
        let seen = |&step: &Move| self.symmetry.apply(step);
        self.lock_best().as_ref().map(|best| best.moves.iter().map(seen).collect())
    }

    pub fn is_proven(&self) -> bool {
        self.best_length() == self.lower_bound()
    }

    /// Keeps `moves` and tells the observer, if they are shorter than the best so far.
    pub fn offer(&self, mut moves: Vec<Move>) {
        let mut best = self.lock_best();
        if moves.len() < self.best_length() {
            self.best_length.store(moves.len(), Relaxed);
            let restored = Move::ALL.map(|step| self.symmetry.restore(step));
            moves.iter_mut().for_each(|step| *step = restored[*step as usize]);
            self.observer.progress(Progress::Improved(best.insert(self.describe(moves))));
        }
    }

    /// The best solution, as moves on the user's board.
    pub fn finish(self) -> Option<Solution> {
        let moves = self.lock_best().take()?.moves;
        Some(self.describe(moves))
    }

    fn describe(&self, moves: Vec<Move>) -> Solution {
        let (lower_bound, nodes) = (self.lower_bound(), self.nodes());
        Solution { moves, lower_bound, nodes, elapsed: self.elapsed() }
    }

    fn lock_best(&self) -> MutexGuard<'_, Option<Solution>> {
        lock(&self.best)
    }
}
