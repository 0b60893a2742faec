//! Files and child processes, and all that differs between systems.

#[cfg_attr(not(target_os = "linux"), path = "cores_portable.rs")]
mod cores;
mod file;
mod heap;
pub(crate) mod interrupt;
mod lock;
mod paths;
#[cfg_attr(not(unix), path = "pipes_portable.rs")]
mod pipes;
mod process;
mod program;
#[cfg(unix)]
mod reaper;
mod room;
#[cfg_attr(not(all(target_os = "linux", target_pointer_width = "64")), allow(dead_code))]
mod sandbox;
mod script;
#[cfg(target_os = "linux")]
mod strays;
mod usage;
mod writers;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use cores::Cores;
pub(crate) use file::{folder_of, remake_file, replace_file, sync, write_file};
pub(crate) use heap::share_heap_if_limited;
pub(crate) use lock::Lock;
pub(crate) use paths::{RUN_MARKS, entries, has_extension, is_run, is_script};
pub(crate) use pipes::Pipes;
pub(crate) use process::{Launch, Process, kill_all, oversee_descendants};
pub(crate) use program::{PYTHON, file_in, is_executable, launcher, split_command};
pub(crate) use room::{free_disk, free_memory, is_shortage};
pub(crate) use sandbox::{Access, Confinement, PathSet, can_confine, is_personal, remove_private_variables};
#[cfg(feature = "python")]
pub(crate) use script::{OWN_PYTHON, SCRIPT, Script};
pub(crate) use script::{arguments, own_executable};
#[cfg(feature = "python")]
pub(crate) use usage::main_thread_waited;
pub(crate) use usage::{Usage, thread_waited};
pub(crate) use writers::files_being_written;

/// What one turn at a child's pipes brought.
pub(crate) enum Flow {
    Moved,
    Idle,
    Closed,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// For data that is sound whenever its holder panics.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
