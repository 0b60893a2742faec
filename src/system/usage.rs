//! What a process and its descendants have used, where Linux tells it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    /// How long its threads were ready to run and had no core.
    pub(crate) waited: Duration,
    /// The memory that it holds now. Mapped files do not count, since the system can drop their pages.
    pub(crate) bytes: u64,
    pub(crate) processes: usize,
    pub(crate) threads: usize,
}

impl Usage {
    /// `None` where the system does not tell, and for a process that is gone.
    pub(super) fn of_tree(root: u32) -> Option<Self> {
        let mut usage = Self::default();
        walk(root, |process, threads| {
            usage.cpu += cpu_time(process).unwrap_or_default();
            usage.bytes += sum(process, "status", ["RssAnon:", "RssShmem:", "VmSwap:"]).unwrap_or(0);
            usage.waited += threads.iter().map(waited).sum();
            usage.processes += 1;
            usage.threads += threads.len();
        });
        (usage.threads > 0).then_some(usage)
    }
}

/// The memory of a tree with each page counted once, though forked processes share it. It is slow to ask.
pub(super) fn unshared_bytes(root: u32) -> u64 {
    let mut bytes = 0;
    walk(root, |process, _| {
        bytes += sum(process, "smaps_rollup", ["Pss_Anon:", "Pss_Shmem:", "SwapPss:"])
            .or_else(|| sum(process, "status", ["RssAnon:", "RssShmem:", "VmSwap:"]))
            .unwrap_or(0);
    });
    bytes
}

/// How long the calling thread has waited for a core.
pub(crate) fn thread_waited() -> Duration {
    waited("/proc/thread-self")
}

/// The same for the program's main thread.
#[cfg(feature = "python")]
pub(crate) fn main_thread_waited() -> Duration {
    waited("/proc/self")
}

/// How many processes the system has killed for want of memory.
pub(super) fn kills_for_memory() -> Option<u64> {
    let figures = fs::read_to_string("/proc/vmstat").ok()?;
    figures.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

/// Shows `visit` a process and each of its descendants, with the folders of its threads.
pub(super) fn walk(root: u32, mut visit: impl FnMut(u32, &[PathBuf])) {
    let mut unvisited = vec![root];
    while let Some(process) = unvisited.pop() {
        let threads = threads(process);
        unvisited.extend(children(&threads));
        visit(process, &threads);
    }
}

pub(super) fn threads(process: u32) -> Vec<PathBuf> {
    super::entries(format!("/proc/{process}/task").as_ref()).collect()
}

pub(super) fn children(threads: &[PathBuf]) -> Vec<u32> {
    let lists = threads.iter().filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

fn waited(thread: impl AsRef<Path>) -> Duration {
    let figures = fs::read_to_string(thread.as_ref().join("schedstat")).unwrap_or_default();
    Duration::from_nanos(figures.split(' ').nth(1).and_then(|figure| figure.parse().ok()).unwrap_or(0))
}

/// The sum, in bytes, of the lines of a process's `file` that begin with `keys`.
fn sum(process: u32, file: &str, keys: [&str; 3]) -> Option<u64> {
    let figures = fs::read(format!("/proc/{process}/{file}")).ok()?;
    let figures = String::from_utf8_lossy(&figures);
    let kibibytes = |key| {
        let line = figures.lines().find_map(|line| line.strip_prefix(key))?;
        line.split_whitespace().next()?.parse::<u64>().ok()
    };
    Some(keys.map(kibibytes).into_iter().sum::<Option<u64>>()? << 10)
}

/// That of all its threads, and of the children that it has waited for.
#[cfg(target_os = "linux")]
fn cpu_time(process: u32) -> Option<Duration> {
    let (mut clock, mut own) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes only to the live value that it is given.
    let is_told = unsafe {
        libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0
            && libc::clock_gettime(clock, &mut own) == 0
    };
    let figures = fs::read(format!("/proc/{process}/stat")).ok()?;
    // The name comes before the figures, and may hold anything.
    let figures = str::from_utf8(figures.rsplit(|&byte| byte == b')').next()?).ok()?;
    let ticks: u64 = figures.split_whitespace().skip(13).take(2).flat_map(str::parse::<u64>).sum();
    let children = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    is_told.then(|| Duration::new(own.tv_sec as u64, own.tv_nsec as u32) + children)
}

#[cfg(not(target_os = "linux"))]
fn cpu_time(_: u32) -> Option<Duration> {
    None
}
