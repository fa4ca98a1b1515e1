//! The options and the board sources that commands share.
