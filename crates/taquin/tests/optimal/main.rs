//! The optimal solver against independent truth.

#[cfg(feature = "cache")]
mod cache;
#[cfg(feature = "cache")]
mod checkpoint;
#[cfg(feature = "cache")]
mod cluster;
mod limits;
mod proofs;
mod rules;
mod truth;
