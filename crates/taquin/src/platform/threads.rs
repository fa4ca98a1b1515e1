//! The one place that starts threads, so that the library also builds without them.

use std::{
    sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    if cfg!(feature = "threads") { *CORES } else { 1 }
}

/// A panic reaches the caller anyway, so it need not spoil the lock for other searches too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The right to do something slow, which one thread has at a time. Unlike a mutex, it blocks nobody
/// against their will: a thread that waits for it can give up.
#[derive(Debug, Default)]
pub(crate) struct Permit {
    is_taken: Mutex<bool>,
    returned: Condvar,
}

/// Returns the [`Permit`] when it is dropped.
pub(crate) struct HeldPermit<'a>(&'a Permit);

impl Permit {
    /// Waits for the permit for as long as `keep_waiting` says, which is asked often.
    pub fn take(&self, keep_waiting: impl Fn() -> bool) -> Option<HeldPermit<'_>> {
        const ASK_EVERY: Duration = Duration::from_millis(10);
        while std::mem::replace(&mut *lock(&self.is_taken), true) {
            if !keep_waiting() {
                return None;
            }
            drop(self.returned.wait_timeout_while(lock(&self.is_taken), ASK_EVERY, |taken| *taken));
        }
        Some(HeldPermit(self))
    }
}

impl Drop for HeldPermit<'_> {
    fn drop(&mut self) {
        *lock(&self.0.is_taken) = false;
        self.0.returned.notify_all();
    }
}

/// Runs `work(worker)` for each worker in `0..workers`, and returns the results in that order.
///
/// Without the `threads` feature, or when the system refuses a thread, workers run one after
/// another. So none may wait for another.
pub(crate) fn run<T: Send>(workers: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if workers <= 1 || !cfg!(feature = "threads") {
        return (0..workers.max(1)).map(work).collect();
    }
    thread::scope(|scope| {
        let work = &work;
        let spawn =
            |worker| (worker, thread::Builder::new().spawn_scoped(scope, move || work(worker)));
        let others: Vec<_> = (1..workers).map(spawn).collect();
        let mut results = vec![work(0)];
        results.extend(others.into_iter().map(|(worker, thread)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(worker),
        }));
        results
    })
}

/// Hands each item to the first of `workers` threads that is free.
pub(crate) fn for_each<T>(
    workers: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    let items = Mutex::new(items);
    run(workers.min(cores()), |_| std::iter::from_fn(|| lock(&items).next()).for_each(&work));
}

/// The same, returning the results in the order of the items.
pub(crate) fn map<T: Sync, U: Send>(
    workers: usize,
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let pairs = items.iter().zip(&mut results);
    for_each(workers.min(items.len()), pairs, |(item, result)| *result = Some(work(item)));
    results.into_iter().flatten().collect()
}
