//! Cores that one game has to itself, on Linux.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use super::usage;

/// Dropping it frees the cores, and the thread if that was pinned.
#[derive(Default)]
pub(crate) struct Cores {
    numbers: Vec<usize>,
    /// A claim is a socket's name. So runners avoid each other's cores, and a killed one leaves no claim.
    _claims: Vec<UnixDatagram>,
    thread_had: Option<CpuSet>,
}

impl Cores {
    /// Claims `count` of the cores that this thread may use, from the one that the system gave it on.
    /// When too few are free, it shares some.
    pub(crate) fn claim(count: usize) -> Self {
        let (allowed, here) = (sched_getaffinity(None).unwrap_or_default(), sched_getcpu());
        let candidates = || (here..CpuSet::MAX_CPU).chain(0..here).filter(|&core| allowed.is_set(core));
        let claim = |core| {
            let name = SocketAddr::from_abstract_name(format!("yote-runner/core-{core}")).ok()?;
            Some((core, UnixDatagram::bind_addr(&name).ok()?))
        };
        let (mut numbers, _claims): (Vec<_>, _) = candidates().filter_map(claim).take(count).unzip();
        let shared = candidates().filter(|core| !numbers.contains(core)).take(count - numbers.len());
        numbers.extend(Vec::from_iter(shared));
        Self { numbers, _claims, thread_had: None }
    }

    /// The first `count` of them, or all.
    pub(crate) fn first(&self, count: usize) -> &[usize] {
        &self.numbers[..count.min(self.numbers.len())]
    }

    /// Keeps the calling thread on them too. A line then passes to an engine without waking another core.
    pub(crate) fn pin_this_thread(&mut self) {
        self.thread_had = sched_getaffinity(None).ok();
        let _ = sched_setaffinity(None, &set(&self.numbers));
    }
}

impl Drop for Cores {
    fn drop(&mut self) {
        let _ = self.thread_had.map(|cores| sched_setaffinity(None, &cores));
    }
}

/// Keeps every thread of a process and of its descendants on `cores`.
pub(super) fn pin(root: u32, cores: &[usize]) {
    let cores = set(cores);
    usage::walk(root, |_, threads| {
        let ids =
            threads.iter().filter_map(|thread| Pid::from_raw(thread.file_name()?.to_str()?.parse().ok()?));
        ids.for_each(|thread| _ = sched_setaffinity(Some(thread), &cores));
    });
}

fn set(numbers: &[usize]) -> CpuSet {
    let mut set = CpuSet::new();
    numbers.iter().for_each(|&core| set.set(core));
    set
}
