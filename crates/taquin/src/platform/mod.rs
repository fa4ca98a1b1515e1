//! All that differs between operating systems and WebAssembly.

mod buffer;
mod clock;
pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod pipeline;
mod prefetch;
mod simd;
pub(crate) mod threads;
pub(crate) mod weights;

pub(crate) use buffer::{TableBuffer, zeroed_words};
pub(crate) use clock::Instant;
pub(crate) use prefetch::prefetch;
pub use simd::{Simd, SimdError};
pub(crate) use weights::weights;
