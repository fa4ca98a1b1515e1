//! Additive pattern databases, with one bit an entry, for ordinary boards of up to 25 cells.

mod build;
mod catalogue;
mod cells;
mod descent;
mod exact;
mod heuristic;
pub(crate) mod index;
mod order;
mod partition;
mod pattern;
mod plan;
pub(crate) mod pruner;
mod set;
mod small;
mod transpose;

pub(crate) use catalogue::{Images, MAX_GROUPS, MAX_VIEWS};
pub(crate) use cells::MAX_CELLS;
pub(crate) use exact::ExactTable;
pub(crate) use heuristic::{Branch, GroupState, MeasuredBoard, PatternHeuristic};
pub(crate) use index::Placement;
#[cfg(any(test, target_arch = "x86_64"))]
pub(crate) use order::WORD_ORDERS;
pub(crate) use plan::AdditivePlan;
pub(crate) use set::AdditiveTables;
pub(crate) use small::SmallTables;
