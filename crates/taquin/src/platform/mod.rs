//! All that differs between operating systems and WebAssembly.

mod buffer;
pub(crate) mod files;
pub(crate) mod pipeline;
mod simd;
pub(crate) mod threads;

pub(crate) use buffer::TableBuffer;
pub use simd::{Simd, SimdError};
