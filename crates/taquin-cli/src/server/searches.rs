//! Shares the processor and the memory among requests.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use taquin::{Observer, Size, Solver};
use tokio::sync::Semaphore;

use super::ApiError;

/// How many searches run at once.
const SLOTS: usize = 4;
/// How many requests may wait for a slot, and for how long.
const QUEUE: usize = 32;
const MAX_WAIT: Duration = Duration::from_secs(2);
/// The longest that one search may take.
pub const MAX_TIME: Duration = Duration::from_secs(10);
/// The most bytes that one search may use.
pub const MAX_MEMORY: u64 = 512 << 20;
/// The largest width or height.
const MAX_SIDE: usize = 32;

/// The server's state: one solver, and the slots in which searches run.
#[derive(Clone)]
pub struct Searches {
    solver: Solver,
    admitted: Arc<Semaphore>,
    slots: Arc<Semaphore>,
}

impl Searches {
    /// Starts loading the tables that make hints instant on the usual sizes.
    pub fn start() -> Searches {
        let solver = Solver::new().memory(MAX_MEMORY);
        let warming = solver.clone();
        thread::spawn(move || {
            for size in [3, 4].into_iter().flat_map(|side| Size::new(side, side)) {
                warming.prepare(size, 100, &());
            }
        });
        let permits = |count| Arc::new(Semaphore::new(count));
        Searches { solver, admitted: permits(SLOTS + QUEUE), slots: permits(SLOTS) }
    }

    /// Runs `search` on a thread of its own once a slot is free, or refuses with 503.
    ///
    /// The observer cancels it when the client leaves, and after [`MAX_TIME`].
    pub async fn run<T: Send + 'static>(
        &self,
        search: impl FnOnce(Solver, &dyn Observer) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let _place = self.admitted.try_acquire().map_err(|_| busy())?;
        let waited = tokio::time::timeout(MAX_WAIT, self.slots.clone().acquire_owned()).await;
        let Ok(Ok(slot)) = waited else { return Err(busy()) };
        let leash = Arc::new(Leash { cut: false.into(), deadline: Instant::now() + MAX_TIME });
        // The server drops this future when the connection closes.
        let _client = CutOnDrop(leash.clone());
        let solver = self.solver.clone();
        let task = tokio::task::spawn_blocking(move || {
            let _slot = slot;
            search(solver, &*leash)
        });
        task.await.map_err(|error| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, error))
    }
}

/// Refuses a board that is too large for a shared server.
pub fn check_size(size: Size) -> Result<(), ApiError> {
    if size.width().max(size.height()) <= MAX_SIDE {
        return Ok(());
    }
    Err(ApiError::invalid(format!(
        "the server takes boards up to {MAX_SIDE}x{MAX_SIDE}, not {size}: use `taquin solve`"
    )))
}

fn busy() -> ApiError {
    let cause = format!("the server is busy with {SLOTS} other searches: try again shortly");
    ApiError::new(StatusCode::SERVICE_UNAVAILABLE, cause)
}

struct Leash {
    cut: AtomicBool,
    deadline: Instant,
}

impl Observer for Leash {
    fn cancelled(&self) -> bool {
        self.cut.load(Relaxed) || Instant::now() >= self.deadline
    }
}

struct CutOnDrop(Arc<Leash>);

impl Drop for CutOnDrop {
    fn drop(&mut self) {
        self.0.cut.store(true, Relaxed);
    }
}
