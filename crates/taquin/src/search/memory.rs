//! Keeps count of the memory that a solver and its clones share.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// Who is using the memory of a solver and its clones.
#[derive(Debug, Default)]
pub(crate) struct MemoryUse {
    /// The bytes of the tables that are in memory or are being made.
    table_bytes: Arc<AtomicU64>,
    /// The number of searches under way, which share what the tables leave.
    searches: Arc<AtomicU64>,
}

impl MemoryUse {
    /// Sets bytes aside for tables, unless that would pass `limit`.
    pub fn reserve_for_tables(&self, bytes: u64, limit: u64) -> Option<Reservation> {
        let add = |total: u64| Some(total + bytes).filter(|&total| total <= limit);
        self.table_bytes.try_update(Relaxed, Relaxed, add).ok()?;
        Some(Reservation { total: self.table_bytes.clone(), amount: bytes })
    }

    /// Counts one more search among those that share the memory.
    pub fn begin_search(&self) -> Reservation {
        self.searches.fetch_add(1, Relaxed);
        Reservation { total: self.searches.clone(), amount: 1 }
    }

    /// What the tables leave of `limit`.
    pub fn left_by_tables(&self, limit: u64) -> u64 {
        limit.saturating_sub(self.table_bytes.load(Relaxed))
    }

    /// One search's share of that.
    pub fn for_one_search(&self, limit: u64) -> u64 {
        self.left_by_tables(limit) / self.searches.load(Relaxed).max(1)
    }
}

/// An amount that counts in a total until it is dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    total: Arc<AtomicU64>,
    amount: u64,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.total.fetch_sub(self.amount, Relaxed);
    }
}
