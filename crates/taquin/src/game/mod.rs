//! One play session.
