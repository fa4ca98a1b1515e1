use std::{
    collections::BTreeMap,
    io,
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use taquin::{Observer, Progress};

use super::{
    report::Report,
    task::{Outcome, Task},
};
use crate::{
    input::{Item, Resources, SMALL_CELLS},
    output::{Monitor, count},
};

/// Up to this many cells a board is looked up, not searched, so threads take many at a time.
const TINY_CELLS: usize = 10;
const TINY_GROUP: usize = 256;

/// No finished answer stays in the buffer for longer.
const FLUSH_EVERY: Duration = Duration::from_millis(20);

/// Answers boards on several threads, and reports them in their order.
pub struct Batch<'a> {
    task: &'a Task,
    resources: &'a Resources,
    /// Counting the cores takes several system calls, which a lone board can do without.
    threads: OnceLock<usize>,
    monitor: &'a Monitor,
}

fn cells(item: &Item) -> usize {
    item.entry.as_ref().map_or(0, |entry| entry.board.size().cells())
}

impl<'a> Batch<'a> {
    pub fn new(task: &'a Task, resources: &'a Resources, monitor: &'a Monitor) -> Self {
        Batch { task, resources, threads: OnceLock::new(), monitor }
    }

    /// Reports and flushes all of `items`, or after Ctrl-C those that were begun.
    pub fn answer(&self, items: &[Item], report: &mut Report<'_>) -> io::Result<()> {
        // A textbook search may fill all the memory allowed, so boards take turns.
        let in_turn = self.task.classic.is_some();
        if !in_turn {
            self.prepare(items);
        }
        let alike =
            |a: &Item, b: &Item| !in_turn && (cells(a) > SMALL_CELLS) == (cells(b) > SMALL_CELLS);
        for (index, run) in items.chunk_by(alike).enumerate() {
            match run {
                _ if index > 0 && self.monitor.cancelled() => break,
                [item] => {
                    let outcome = self.task.answer(item, self.monitor);
                    self.monitor.clear();
                    report.write(item, &outcome)?;
                }
                _ => self.share(run, report)?,
            }
            self.monitor.clear();
            report.flush()?;
        }
        Ok(())
    }

    fn prepare(&self, items: &[Item]) {
        let mut waiting = BTreeMap::new();
        for entry in items.iter().filter_map(|item| item.entry.as_ref().ok()) {
            *waiting.entry(entry.board.size()).or_insert(0) += 1;
        }
        for (size, boards) in waiting.into_iter().filter(|&(_, boards)| boards > 1) {
            self.task.solver.prepare(size, boards, self.monitor);
        }
    }

    /// Workers take groups of boards in turn, while this thread flushes what they have reported.
    fn share(&self, items: &[Item], report: &mut Report<'_>) -> io::Result<()> {
        let largest = items.iter().map(cells).max().unwrap_or(0);
        let group = if largest <= TINY_CELLS { TINY_GROUP } else { 1 };
        let groups: Vec<&[Item]> = items.chunks(group).collect();
        let threads = *self.threads.get_or_init(|| self.resources.threads());
        // Each small board gets its own thread, and a larger one gets them all.
        let workers = if largest > SMALL_CELLS { 1 } else { threads.min(groups.len()) };
        let task = self.task.with_threads(threads / workers);
        let watcher = Watcher {
            monitor: self.monitor,
            large: largest > SMALL_CELLS,
            failure: OnceLock::new(),
        };
        let queue =
            Mutex::new(Queue { report, groups: &groups, reported: 0, early: BTreeMap::new() });
        let taken = AtomicUsize::new(0);
        let work = || {
            while !watcher.cancelled() {
                let index = taken.fetch_add(1, Relaxed);
                let Some(group) = groups.get(index) else { break };
                let outcomes = group.iter().map(|item| task.answer(item, &watcher)).collect();
                if watcher.large {
                    self.monitor.clear();
                }
                watcher.check(lock(&queue).deliver(index, outcomes));
            }
        };
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last worker ends.
            let (working, ended) = mpsc::channel::<()>();
            for working in std::iter::repeat_n(working, workers) {
                scope.spawn(|| (work(), drop(working)));
            }
            while ended.recv_timeout(FLUSH_EVERY) == Err(RecvTimeoutError::Timeout) {
                let mut queue = lock(&queue);
                watcher.check(queue.report.flush());
                if !watcher.large && queue.reported > 0 {
                    let share = queue.reported as f64 / groups.len() as f64;
                    self.monitor.show(share, format_args!("of {}", count(items.len(), "board")));
                }
            }
        });
        watcher.failure.into_inner().map_or(Ok(()), Err)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts the outcomes back in the order of the input.
struct Queue<'a, 'r> {
    report: &'a mut Report<'r>,
    groups: &'a [&'a [Item]],
    reported: usize,
    early: BTreeMap<usize, Vec<Outcome>>,
}

impl Queue<'_, '_> {
    fn deliver(&mut self, index: usize, outcomes: Vec<Outcome>) -> io::Result<()> {
        self.early.insert(index, outcomes);
        while let Some(outcomes) = self.early.remove(&self.reported) {
            for (item, outcome) in self.groups[self.reported].iter().zip(&outcomes) {
                self.report.write(item, outcome)?;
            }
            self.reported += 1;
        }
        Ok(())
    }
}

/// Keeps several searches from fighting over one bar, and stops them when the output fails.
struct Watcher<'a> {
    monitor: &'a Monitor,
    large: bool,
    failure: OnceLock<io::Error>,
}

impl Watcher<'_> {
    fn check(&self, written: io::Result<()>) {
        if let Err(error) = written {
            self.failure.get_or_init(|| error);
        }
    }
}

impl Observer for Watcher<'_> {
    fn progress(&self, progress: Progress<'_>) {
        if self.large || matches!(progress, Progress::Note(_) | Progress::Building { .. }) {
            self.monitor.progress(progress);
        }
    }

    fn cancelled(&self) -> bool {
        self.monitor.cancelled() || self.failure.get().is_some()
    }
}
