//! Works on several threads, while the calling one takes the results in order.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

/// Runs `work` on the items, on up to `workers` threads, and calls `take` on this thread with
/// the results in the order of the items. Once `stopped`, only work that was begun is finished.
///
/// Where items are quick, this thread is one of the workers, which saves waking it for each result.
/// A slow item would keep it from taking the results before that one.
pub(crate) fn map_in_order<T: Sync, U: Send>(
    workers: usize,
    items_are_quick: bool,
    items: &[T],
    stopped: impl Fn() -> bool + Sync,
    work: impl Fn(&T) -> U + Sync,
    mut take: impl FnMut(&T, U),
) {
    let next = AtomicUsize::new(0);
    let claim = || {
        let index = (!stopped()).then(|| next.fetch_add(1, Relaxed))?;
        (index < items.len()).then_some(index)
    };
    thread::scope(|scope| {
        let is_parallel = workers > 1 && cfg!(feature = "threads");
        let joins_in = is_parallel && items_are_quick;
        let spawned = if is_parallel { workers - usize::from(joins_in) } else { 0 };
        // The bound makes the workers wait for a slow `take`.
        let (sender, receiver) = mpsc::sync_channel(2 * workers);
        for sender in std::iter::repeat_n(sender, spawned) {
            let (claim, work) = (&claim, &work);
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while let Some(index) = claim()
                    && sender.send((index, work(&items[index]))).is_ok()
                {}
            });
        }
        let mut early = BTreeMap::new();
        let mut taken = 0;
        loop {
            if joins_in && let Some(index) = claim() {
                early.insert(index, work(&items[index]));
                early.extend(receiver.try_iter());
            } else if let Ok((index, result)) = receiver.recv() {
                early.insert(index, result);
            } else {
                break;
            }
            while let Some(result) = early.remove(&taken) {
                take(&items[taken], result);
                taken += 1;
            }
        }
    });
    // Items are left only if no thread was started.
    let mut claimed = claim();
    while let Some(index) = claimed {
        let result = work(&items[index]);
        // Whoever sees this result and then stops the work has interrupted the next item.
        claimed = claim();
        take(&items[index], result);
    }
}
