//! The one place that starts threads, so that the library also builds without them.

use std::sync::Mutex;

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
    run(workers, |_| std::iter::from_fn(|| items.lock().ok()?.next()).for_each(&work));
}

/// Maps the items on `workers` threads, each of which takes an equal run of them.
pub(crate) fn map<T: Sync, U: Send>(
    workers: usize,
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let runs: Vec<_> = items.chunks(items.len().div_ceil(workers).max(1)).collect();
    let results = run(runs.len(), |worker| {
        runs.get(worker).into_iter().copied().flatten().map(&work).collect::<Vec<_>>()
    });
    results.into_iter().flatten().collect()
}
