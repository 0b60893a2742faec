//! How good a position is.

pub(crate) mod yote;
pub(crate) mod yut;
