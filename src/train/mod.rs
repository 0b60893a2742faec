//! Self-play and fitting.

pub(crate) mod yut;
