//! The optimal solver against independent truth.

#[cfg(feature = "cache")]
mod cache;
#[cfg(feature = "cache")]
mod checkpoint;
mod limits;
mod proofs;
mod rules;
mod truth;
