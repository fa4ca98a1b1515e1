//! Alike tiles, partial goals and the multi-tile metric, against independent truth.

mod proofs;
mod rules;
mod truth;
