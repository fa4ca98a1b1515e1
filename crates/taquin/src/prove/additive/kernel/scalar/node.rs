//! A search node: a board, with all that the next lookups need to know about it.

use std::ops::{Index, IndexMut};

use super::ONE_WAY;
use crate::{
    prove::additive::kernel::Trail,
    tables::additive::{MAX_CELLS, MAX_GROUPS, pruner},
};

/// Declares a type of small numbers that index arrays of one length, with no bounds check.
macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident, $count:expr, [$($value:ident)*]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(super) enum $name { #[default] $($value),* }

        impl $name {
            pub const ALL: [$name; $count] = [$($name::$value),*];
        }

        impl<T> Index<$name> for [T; $count] {
            type Output = T;

            #[inline(always)]
            fn index(&self, index: $name) -> &T {
                &self[index as usize]
            }
        }

        impl<T> IndexMut<$name> for [T; $count] {
            #[inline(always)]
            fn index_mut(&mut self, index: $name) -> &mut T {
                &mut self[index as usize]
            }
        }
    };
}

index_type!(
    /// A cell, or the tile whose home it is.
    Cell, MAX_CELLS, [A B C D E F G H I J K L M N O P Q R S T U V W X Y]
);
index_type!(
    /// One of a partition's groups.
    Group, MAX_GROUPS, [A B C D]
);

/// A board, and its estimates in `VIEWS` views.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(in crate::prove) struct Node<const VIEWS: usize> {
    /// The tile in each cell. The blank's cell holds any.
    pub(super) tiles: [Cell; MAX_CELLS],
    pub(super) blank: Cell,
    /// How many more moves the bound allows.
    pub(super) budget: i16,
    pub(super) is_past_midway: bool,
    pub(super) pruner_state: u32,
    pub(super) trail: Trail,
    pub(super) views: [Groups; VIEWS],
    /// For each view, the sum of its groups' distances.
    pub(super) estimates: [i16; VIEWS],
}

/// One view's groups.
#[derive(Clone, Copy, Default)]
pub(super) struct Groups {
    pub placements: [Placement; MAX_GROUPS],
    /// Each one's entry in its table.
    pub distances: [u8; MAX_GROUPS],
    /// By how much that exceeds the Manhattan distance of its tiles. Only the views ahead keep it.
    pub excesses: [u8; MAX_GROUPS],
}

/// Where a group's tiles are.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Placement {
    /// Their cells, as the group numbers them.
    pub occupied: u32,
    /// The word at which the table's row for their order starts.
    pub row: u32,
}

impl<const VIEWS: usize> Node<VIEWS> {
    pub fn blank(&self) -> u8 {
        self.blank as u8
    }

    /// Whether it is the tree's other end.
    #[inline(always)]
    pub fn is_goal(&self) -> bool {
        self.estimates[0] == 0
    }

    /// The greatest estimate of the distance to the other end, and of that back to the root.
    #[inline(always)]
    pub(super) fn ahead_and_behind(&self) -> (i16, i16) {
        let greatest = |estimates: &[i16]| estimates.iter().copied().max().unwrap_or(0);
        (greatest(&self.estimates[..ONE_WAY]), greatest(&self.estimates[ONE_WAY..]))
    }

    /// The greatest estimate ahead that keeps its priority within the limit, if it has one.
    /// `margin` is the tree's.
    #[inline(always)]
    pub(super) fn priority_allows(&self, margin: Option<i16>) -> Option<i16> {
        let margin = margin.filter(|_| VIEWS > ONE_WAY && !self.is_past_midway)?;
        Some(2 * self.budget + self.ahead_and_behind().1 + margin)
    }

    /// If its priority is at the limit: a bit for each view behind whose estimate is the greatest.
    /// A child is over the limit unless one of those rises.
    #[inline(always)]
    pub(super) fn must_rise(&self, margin: Option<i16>) -> u8 {
        let (ahead, behind) = self.ahead_and_behind();
        let is_greatest = |(view, &estimate)| u8::from(estimate == behind) << view;
        let greatest: u8 = self.estimates[ONE_WAY..].iter().enumerate().map(is_greatest).sum();
        greatest * u8::from(self.priority_allows(margin) == Some(ahead))
    }

    /// The greatest estimate ahead that keeps it within the tree's limits, or 0 if it is over them.
    /// In a two-way search this also notes when it has reached midway.
    #[inline(always)]
    pub(super) fn estimate_limit(&mut self, margin: Option<i16>, pruner: &[u32]) -> i16 {
        let Some(most) = self.priority_allows(margin) else { return self.budget };
        let (ahead, behind) = self.ahead_and_behind();
        if ahead > most {
            return 0;
        }
        if ahead - behind > 1 {
            return self.budget.min(most);
        }
        self.is_past_midway = true;
        // The pruner starts afresh, since the sequence that it prefers to one across this point
        // may reach midway later, over the limit.
        self.pruner_state = pruner[pruner::start(self.blank as usize)];
        self.budget
    }
}
