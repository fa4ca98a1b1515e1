//! All that differs between operating systems and WebAssembly.

mod buffer;
pub(crate) mod files;
pub(crate) mod threads;

pub(crate) use buffer::TableBuffer;
