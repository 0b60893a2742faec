//! Self-play and fitting.

mod adam;
mod checkpoint;
pub(crate) mod yote;
pub(crate) mod yut;
