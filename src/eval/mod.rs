//! How good a position is.

pub(crate) mod net_file;
pub(crate) mod yote;
pub(crate) mod yut;
