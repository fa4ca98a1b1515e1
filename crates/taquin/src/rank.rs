//! The Cantor expansion.
