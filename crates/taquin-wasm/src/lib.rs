//! The routes of `taquin-api` as a WebAssembly module, which `web/worker/worker.js` drives.
//!
//! Only text goes in and out, so the module needs no generated glue: it exports one function, and
//! imports four, the library's clock and its weights.
#![cfg(target_family = "wasm")]

mod host;

use std::{sync::LazyLock, time::Duration};

use taquin::{Observer, Solver};
use taquin_api::{ROUTES, Route};

/// The picture reader is a module of its own, which a page loads only when it is needed. These
/// copies let the linker drop the other routes.
#[cfg(feature = "reader")]
const OWN_ROUTES: [Route; 1] = *ROUTES.last_chunk().unwrap();
#[cfg(not(feature = "reader"))]
const OWN_ROUTES: [Route; ROUTES.len() - 1] = *ROUTES.first_chunk().unwrap();

/// For tables and beams. It has no room for the larger tables of 4x4 and for those of 5x5, which
/// would stall a game for many seconds, and would have to be built again on every visit.
const MEMORY: u64 = 48 << 20;

/// Keeps its tables from one request to the next.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().memory(MEMORY));

/// Ends a search as the server does: when nobody waits for it, and after the route's time.
struct Caller(Duration);

impl Observer for Caller {
    fn cancelled(&self) -> bool {
        host::must_stop(self.0.as_secs_f64() * 1e3)
    }
}

/// The answer as JSON, or the refusal as JSON.
fn reply(name: &str, body: &[u8]) -> Result<String, String> {
    Route::find_among(&OWN_ROUTES, name)
        .and_then(|route| route.answer(body, &SOLVER, &Caller(route.max_time)))
        .map_err(|error| serde_json::json!(error).to_string())
}
