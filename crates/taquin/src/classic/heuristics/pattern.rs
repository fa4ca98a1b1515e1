//! Additive pattern databases (Korf and Felner, 2002).
//!
//! Split the tiles into groups. For each group, a table holds the fewest moves *of its own tiles*
//! that bring them home from anywhere, the other tiles being unmarked. No move counts in two
//! tables, so their entries can be added. Manhattan distance is the case of groups of one.

use std::sync::Arc;

use super::Latest;
use crate::Board;
pub(super) use crate::tables::Additive as Tables;

pub(super) const REACH: &str = "25 cells";

pub(super) fn tables(goal: &Board) -> Option<Arc<Tables>> {
    static LATEST: Latest<Tables> = Latest::new();
    LATEST.get(goal, Tables::new)
}
