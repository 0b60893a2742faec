//! Making a limit on address space (`ulimit -v`) last.

/// Call it before any thread starts. glibc reserves 64 MiB for each thread's own heap, which uses up such a
/// limit, and an allocation that then fails aborts the process.
pub(crate) fn share_heap_if_limited() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: it takes no pointer, and changes only where later allocations are made.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
