//! The one solver whose clones serve every call, so that tables are loaded once in a process.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use pyo3::prelude::*;
use taquin::{Simd, Solver};

use crate::errors::invalid;

static SOLVER: Mutex<Option<Solver>> = Mutex::new(None);
static BUSY_THREADS: AtomicUsize = AtomicUsize::new(0);

/// Python forks only with the GIL, so a lock that is held only with the GIL is free in the child.
fn lock(_gil: Python<'_>) -> MutexGuard<'static, Option<Solver>> {
    SOLVER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn solver(py: Python<'_>) -> PyResult<Solver> {
    let mut solver = lock(py);
    if solver.is_none() {
        Simd::allowed().map_err(invalid)?;
    }
    Ok(solver.get_or_insert_with(Solver::new).clone())
}

/// While one exists, a thread may hold locks inside the solver.
pub struct Busy(());

impl Busy {
    pub fn new(_gil: Python<'_>) -> Busy {
        BUSY_THREADS.fetch_add(1, SeqCst);
        Busy(())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        // A fork has reset the count, if it was made by this call's own callback.
        _ = BUSY_THREADS.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1));
    }
}

/// A child shares its parent's tables, unless a thread that it lacks was using them: nobody would
/// ever release that thread's locks.
#[pyfunction]
pub fn after_fork(py: Python<'_>) {
    if BUSY_THREADS.swap(0, SeqCst) > 0 {
        std::mem::forget(lock(py).take());
    }
}

#[pyfunction]
pub fn unload_tables(py: Python<'_>) {
    lock(py).take();
}
