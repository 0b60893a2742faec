//! The host as one command sees it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::engine::Host;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Learns that the command was accepted, and may take long.
    safe fn begin(task: Task);
    /// In milliseconds.
    safe fn now() -> f64;
    safe fn should_stop() -> bool;
}

/// What the engine is busy with, which decides what becomes of the lines that follow. `worker.js` has the same list.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Task {
    FiniteSearch,
    EndlessSearch,
    Query,
}

pub(super) struct Call {
    task: Task,
    has_begun: AtomicBool,
    was_stopped: AtomicBool,
}

impl Call {
    pub(super) fn new(task: Task) -> Self {
        Self { task, has_begun: false.into(), was_stopped: false.into() }
    }

    pub(super) fn was_stopped(&self) -> bool {
        self.was_stopped.load(Relaxed)
    }

    /// A command that is refused, or quick, asks its host nothing.
    fn announce(&self) {
        if !self.has_begun.swap(true, Relaxed) {
            begin(self.task);
        }
    }
}

impl Host for Call {
    fn now(&self) -> Duration {
        self.announce();
        Duration::from_nanos((now() * 1e6) as u64)
    }

    fn should_stop(&self) -> bool {
        self.announce();
        self.was_stopped.store(should_stop(), Relaxed);
        self.was_stopped()
    }
}
