//! The textbook searches, with traces.
