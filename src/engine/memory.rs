//! Whether a `Hash` can be had, asked before the old value is given up.

use crate::search::OutOfMemory;

pub(super) fn check_available(mebibytes: usize) -> Result<(), OutOfMemory> {
    // A system that overcommits grants more than it has, and kills the process when the table fills.
    let within_limits = |bytes: &usize| system_limits().all(|limit| *bytes as u64 <= limit);
    let granted = |bytes: usize| {
        let mut trial = Vec::<u8>::new();
        let granted = trial.try_reserve_exact(bytes).is_ok();
        // Without a use, the compiler may drop the allocation and call it granted.
        std::hint::black_box(&mut trial);
        granted
    };
    let available = mebibytes.checked_mul(1 << 20).filter(within_limits).is_some_and(granted);
    if available { Ok(()) } else { Err(OutOfMemory { mebibytes }) }
}

/// The bytes that the machine and its container have, where Linux tells them.
fn system_limits() -> impl Iterator<Item = u64> {
    const SOURCES: [(&str, u64); 3] = [
        ("/proc/meminfo", 1024),
        ("/sys/fs/cgroup/memory.max", 1),
        ("/sys/fs/cgroup/memory/memory.limit_in_bytes", 1),
    ];
    SOURCES.into_iter().filter_map(|(path, unit)| {
        let text = std::fs::read_to_string(path).ok()?;
        let first_number: u64 = text.split_whitespace().find_map(|word| word.parse().ok())?;
        first_number.checked_mul(unit)
    })
}
