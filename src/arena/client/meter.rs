//! Measures an engine's processes, and holds them to their memory.

use std::time::{Duration, Instant};

use crate::arena::record::Resources;
use crate::system::{Process, Usage};

/// A program can fill about 50 MiB in this time.
pub(crate) const SAMPLE_EVERY: Duration = Duration::from_millis(25);
const COUNT_FILES_EVERY: Duration = Duration::from_secs(1);
/// The kernel's memory for them shows in no figure, so a fork bomb is known by its threads.
const MOST_THREADS: usize = 2048;

pub(crate) struct Meter {
    limit_mib: Option<u64>,
    /// As it was last measured.
    pub(crate) usage: Usage,
    sampled: Instant,
    /// What it has written to its working folder, and when that was counted.
    files: (u64, Instant),
    /// Since the figures were last taken. `None` where the system does not tell.
    peak_bytes: Option<u64>,
    cpu_taken: Duration,
}

impl Meter {
    pub(crate) fn new(limit_mib: Option<u64>) -> Self {
        let (usage, now) = (Usage::default(), Instant::now());
        Self { limit_mib, usage, sampled: now, files: (0, now), peak_bytes: None, cpu_taken: Duration::ZERO }
    }

    pub(crate) fn has_limit(&self) -> bool {
        self.limit_mib.is_some()
    }

    pub(crate) fn is_due(&self) -> bool {
        self.sampled.elapsed() >= SAMPLE_EVERY
    }

    pub(crate) fn sample(&mut self, process: &Process) {
        self.sampled = Instant::now();
        let Some(mut usage) = process.usage() else { return };
        if self.sampled - self.files.1 >= COUNT_FILES_EVERY {
            self.files = (process.bytes_written(), self.sampled);
        }
        if usage.processes > 1 && self.is_beyond_limit(usage.bytes) {
            usage.bytes = process.unshared_bytes();
        }
        // A process that nobody waited for takes its time with it.
        self.usage = Usage { cpu: usage.cpu.max(self.usage.cpu), ..usage };
        self.peak_bytes = self.peak_bytes.max(Some(usage.bytes));
    }

    fn is_beyond_limit(&self, bytes: u64) -> bool {
        self.limit_mib.is_some_and(|limit| bytes.saturating_add(self.files.0) >> 20 >= limit)
    }

    /// A clause that says so, if the last sample found too much.
    pub(crate) fn excess(&self) -> Option<String> {
        let (limit, Usage { bytes, threads, .. }) = (self.limit_mib?, self.usage);
        if threads > MOST_THREADS {
            return Some(format!("it ran {threads} threads and processes, and may run {MOST_THREADS}"));
        }
        self.is_beyond_limit(bytes).then(|| {
            let files = Some(self.files.0 >> 20).filter(|&size| size > 0);
            let files = files.map(|size| format!(" and {size} MiB of files")).unwrap_or_default();
            format!("it held {} MiB of memory{files}, and may hold {limit} MiB (--memory)", bytes >> 20)
        })
    }

    /// What it has used since this was last asked.
    pub(crate) fn take(&mut self) -> Option<Resources> {
        let cpu = self.usage.cpu - std::mem::replace(&mut self.cpu_taken, self.usage.cpu);
        Some(Resources { cpu, peak_mib: self.peak_bytes.take()?.div_ceil(1 << 20) })
    }
}
