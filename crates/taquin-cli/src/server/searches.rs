//! Shares the processor and the memory among requests.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use hyper::StatusCode;
use taquin::{Observer, Size, Solver};
use taquin_api::{Job, limits::MAX_MEMORY};
use tokio::sync::Semaphore;

use super::ApiError;

/// How many searches run at once.
const SLOTS: usize = 4;
/// How many requests may wait for a slot, and for how long.
const QUEUE: usize = 32;
const MAX_WAIT: Duration = Duration::from_secs(2);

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

    /// Runs `job` on a thread of its own once a slot is free, or refuses with 503.
    ///
    /// It is cancelled when the client leaves, and after `max_time`.
    pub async fn run<T: Send + 'static>(
        &self,
        job: Job<T>,
        max_time: Duration,
    ) -> Result<T, ApiError> {
        let _place = self.admitted.try_acquire().map_err(|_| busy())?;
        let waited = tokio::time::timeout(MAX_WAIT, self.slots.clone().acquire_owned()).await;
        let Ok(Ok(slot)) = waited else { return Err(busy()) };
        let deadline = Instant::now() + max_time;
        let token = Arc::new(CancelToken { cancelled: AtomicBool::new(false), deadline });
        // The server drops this future when the client leaves.
        let _cancel = CancelOnDrop(token.clone());
        let solver = self.solver.clone();
        let task = tokio::task::spawn_blocking(move || {
            let _slot = slot;
            job.run(&solver, &*token)
        });
        match task.await {
            Ok(answer) => Ok(answer?),
            Err(panic) => Err(ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, panic)),
        }
    }
}

fn busy() -> ApiError {
    let cause = format!("the server is busy with {SLOTS} other searches: try again shortly");
    ApiError::new(StatusCode::SERVICE_UNAVAILABLE, cause)
}

struct CancelToken {
    cancelled: AtomicBool,
    deadline: Instant,
}

impl Observer for CancelToken {
    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed) || Instant::now() >= self.deadline
    }
}

struct CancelOnDrop(Arc<CancelToken>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancelled.store(true, Relaxed);
    }
}
