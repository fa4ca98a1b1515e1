//! What the first release, commit 8d72210, stored and dealt must open and be dealt today.
//!
//! That release's program wrote everything in `fixtures`. They are a promise to users, so a test
//! that fails here is never mended by changing them.

#[cfg(feature = "cache")]
mod checkpoints;
mod deals;
#[cfg(all(feature = "cache", target_endian = "little"))]
mod tables;
