//! One lane, in safe code: the path for any processor, and the twin that tests compare with.

use super::{Lanes, operators};

#[derive(Clone, Copy)]
pub(super) struct Scalar(u32);

operators!(Scalar, |a, b|
    Add::add => a.wrapping_add(b),
    Sub::sub => a.wrapping_sub(b),
    Mul::mul => a.wrapping_mul(b),
    BitAnd::bitand => a & b,
    BitOr::bitor => a | b,
    BitXor::bitxor => a ^ b,
    Shl::shl => a << b,
    Shr::shr => a >> b,
);

impl Lanes for Scalar {
    const COUNT: usize = 1;
    type Mask = bool;

    fn splat(value: u32) -> Self {
        Scalar(value)
    }

    fn load(from: &[u32]) -> Self {
        Scalar(from[0])
    }

    fn store(self, to: &mut [u32]) {
        to[0] = self.0;
    }

    fn gather(self, table: &[u32]) -> Self {
        Scalar(table[(self.0 as usize).min(table.len() - 1)])
    }

    fn pick(self, table: &[u32; 8]) -> Self {
        Scalar(table[self.0 as usize % 8])
    }

    fn pick_wide(self, table: &[u32; 64]) -> Self {
        Scalar(table[self.0 as usize % 64])
    }

    fn count_ones(self) -> Self {
        Scalar(self.0.count_ones())
    }

    fn less(self, other: Self) -> bool {
        self.0.cast_signed() < other.0.cast_signed()
    }

    fn equals(self, other: Self) -> bool {
        self.0 == other.0
    }

    fn select(mask: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(mask, yes, no)
    }

    fn bits(mask: bool) -> u32 {
        mask.into()
    }

    fn compress(self, _bits: u32) -> Self {
        self
    }

    /// Stable Rust has no portable prefetch. The reads that follow are independent, so the
    /// processor overlaps them by itself.
    fn prefetch(_table: &[u32], _index: u32) {}
}
