//! The threads of a session.

use std::io;
use std::thread::{self, JoinHandle};

/// Room for a deep search. Only the pages that it touches cost memory.
pub(super) const STACK_BYTES: usize = 32 << 20;

pub(super) fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work)
}

pub(super) fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
