//! Self-play and fitting.

mod adam;
mod checkpoint;
mod vectors;
pub(crate) mod yote;
pub(crate) mod yut;

use std::path::Path;

use anyhow::Context;

/// Writes a file whole or not at all.
fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    crate::system::write_file(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
