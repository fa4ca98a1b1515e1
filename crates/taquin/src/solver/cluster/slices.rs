//! How long a unit may run before it hands back what is left.
//!
//! Long slices need few messages, and short ones let the cores end together. So slices shrink as an
//! iteration ends, as in guided self-scheduling, and whatever outlasts its slice is split.

use std::time::Duration;

use crate::prove::pieces::piece_cost;

/// Each core has about this many slices left, until they are the shortest.
const SLICES_AHEAD: u32 = 4;
const SHORTEST: Duration = Duration::from_millis(100);
/// A lost worker, a killed driver or a solution found elsewhere wastes no more of a unit than this.
const LONGEST: Duration = Duration::from_secs(2);
/// One process hands out all the units, so with many cores the slices must grow by this for each.
const HANDING_OUT: Duration = Duration::from_millis(2);
/// While much work is left they grow by this, since that process must not be busy all the time.
const HANDING_OUT_AT_EASE: Duration = Duration::from_millis(16);
/// A long iteration begins with larger pieces, rather than with more than this, or than
/// `MOST_PIECES_A_CORE`. They are split when they run.
const MOST_PIECES: usize = 4096;
const MOST_PIECES_A_CORE: usize = 16;

/// The slice while one core would need `left` for the rest of the iteration.
pub(super) fn slice(left: Duration, cores: u32) -> Duration {
    let longest = LONGEST.max(HANDING_OUT_AT_EASE * cores);
    (left / cores / SLICES_AHEAD).clamp(SHORTEST, longest).max(HANDING_OUT * cores)
}

/// Into how many pieces to cut an iteration at first.
pub(super) fn pieces(cost: Duration, cores: u32) -> usize {
    let wanted = cost.div_duration_f64(piece_cost(slice(cost, cores))).ceil() as usize;
    wanted.clamp(1, MOST_PIECES.max(MOST_PIECES_A_CORE * cores as usize))
}
