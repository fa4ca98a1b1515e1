//! Distance tables for boards of up to 25 cells: their layout, building, storage and choice.

mod additive;
mod build;
#[cfg_attr(not(feature = "cache"), allow(dead_code))]
mod cache;
mod cells;
mod complete;
mod gauge;
pub(crate) mod index;
mod order;
mod partition;
mod pattern;
mod plan;
pub(crate) mod pruner;
mod set;
mod supply;
mod transpose;
mod words;

pub(crate) use additive::Additive;
#[cfg(feature = "cache")]
pub use cache::CachedTable;
pub use cache::TableCache;
pub(crate) use cells::MAX_CELLS;
pub(crate) use complete::Complete;
pub(crate) use gauge::{Gauge, View};
pub(crate) use order::WORD_ORDERS;
pub(crate) use plan::Plan;
pub(crate) use set::TableSet;
pub(crate) use supply::{Duty, Supply};
