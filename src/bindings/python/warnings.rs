//! What the crate logs, such as a guessed encoding, kept until Python raises it as a warning.

use std::sync::{Mutex, Once};

use pyo3::prelude::*;

use crate::system::lock;

struct Kept(Mutex<Vec<String>>);

static KEPT: Kept = Kept(Mutex::new(Vec::new()));

impl log::Log for Kept {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            lock(&self.0).push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

/// The warnings since the last call. The first call begins to keep them: importing must not, since the
/// three programs print their own.
#[pyfunction]
pub(super) fn take_warnings() -> Vec<String> {
    static BEGIN: Once = Once::new();
    BEGIN.call_once(|| drop(log::set_logger(&KEPT).map(|()| log::set_max_level(log::LevelFilter::Warn))));
    std::mem::take(&mut lock(&KEPT.0))
}
