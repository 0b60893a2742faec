//! What version 0.1.0 offered and what it stored still work. `.ci/promises` checks its Rust API.
//!
//! The samples in `tests/formats` were written by the released programs and are never edited.

mod interface;
mod stored;
#[path = "../stats/workdir.rs"]
#[expect(dead_code, reason = "these tests use only part of it")]
mod workdir;
