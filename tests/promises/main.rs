//! What the released versions offered and stored still works. `.ci/promises` checks their Rust API.
//!
//! The samples in `tests/formats` were written by the programs of their day, and are never edited.

mod interface;
mod stored;
#[path = "../stats/workdir.rs"]
mod workdir;
