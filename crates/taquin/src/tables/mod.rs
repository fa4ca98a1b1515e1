//! Distance tables for boards of up to 25 cells: their layout, building, storage and choice.

mod additive;
mod build;
#[cfg_attr(not(feature = "cache"), allow(dead_code))]
mod cache;
mod cells;
mod exact;
mod heuristic;
pub(crate) mod index;
mod loaded;
mod loader;
mod order;
mod partition;
mod pattern;
mod plan;
pub(crate) mod pruner;
mod selector;
mod set;
mod transpose;

pub(crate) use additive::Additive;
#[cfg(feature = "cache")]
pub use cache::CachedTable;
pub use cache::TableCache;
pub(crate) use cells::MAX_CELLS;
pub(crate) use exact::ExactTable;
pub(crate) use heuristic::{MAX_GROUPS, MAX_VIEWS, OrientedPartition, PatternHeuristic};
pub(crate) use loaded::LoadedTables;
pub(crate) use loader::{OnMissing, TableLoader};
pub(crate) use plan::Plan;
pub(crate) use selector::{TableBudget, TableSelector};
pub(crate) use set::TableSet;
#[cfg(any(test, target_arch = "x86_64"))]
pub(crate) use {heuristic::GroupState, order::WORD_ORDERS};
