//! The one place that starts threads, so that the library also builds without them.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic reaches the caller anyway, so it need not spoil the lock for other searches too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work(worker)` for each worker in `0..workers`, and returns the results in that order.
///
/// Without the `threads` feature they run one after another, so none may wait for another.
pub(crate) fn run<T: Send>(workers: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if workers <= 1 || !cfg!(feature = "threads") {
        return (0..workers.max(1)).map(work).collect();
    }
    std::thread::scope(|scope| {
        let work = &work;
        let others: Vec<_> = (1..workers).map(|id| scope.spawn(move || work(id))).collect();
        let first = work(0);
        let joined = others.into_iter().map(|thread| thread.join());
        let rest = joined.map(|result| result.unwrap_or_else(|e| std::panic::resume_unwind(e)));
        std::iter::once(first).chain(rest).collect()
    })
}

/// Hands each item to the first of `workers` threads that is free.
pub(crate) fn for_each<T>(
    workers: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    let items = Mutex::new(items);
    run(workers, |_| std::iter::from_fn(|| lock(&items).next()).for_each(&work));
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
