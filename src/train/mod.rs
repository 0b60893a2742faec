//! Self-play and fitting.

mod adam;
mod checkpoint;
mod vectors;
pub(crate) mod yote;
pub(crate) mod yut;
