//! The helper threads of a search. One that cannot have them fails, so that it never passes for a full search.

use std::thread::{Builder, Scope};

use super::EngineError;

/// More than a helper's stack and tables take.
const HELPER_BYTES: usize = 4 << 20;

/// Whether the system would grant so many bytes now.
pub(crate) fn can_allocate(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let granted = trial.try_reserve_exact(bytes).is_ok();
    // Without a use, the compiler may drop the allocation and call it granted.
    std::hint::black_box(&mut trial);
    granted
}

/// Call it before starting any helper: memory that ran out later would abort the process.
pub(crate) fn check_memory(threads: usize) -> Result<(), EngineError> {
    if threads <= 1 || can_allocate(threads * HELPER_BYTES) {
        return Ok(());
    }
    Err(EngineError::Threads(format!("{} MiB of memory are not to be had", (threads * HELPER_BYTES) >> 20)))
}

pub(crate) fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> Result<(), EngineError> {
    Builder::new()
        .spawn_scoped(scope, work)
        .map(drop)
        .map_err(|error| EngineError::Threads(error.to_string()))
}
