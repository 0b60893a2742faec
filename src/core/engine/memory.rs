//! Whether a `Hash` can be had, asked before the old value is given up.

use std::path::Path;

use crate::search::OutOfMemory;
use crate::search::threads::can_allocate;

pub(super) fn check_available(mebibytes: usize) -> Result<(), OutOfMemory> {
    // A system that overcommits grants more than it has, and kills the process when the table fills.
    let within_limits = |bytes: &usize| system_limit().is_none_or(|limit| *bytes as u64 <= limit);
    let available = mebibytes.checked_mul(1 << 20).filter(within_limits).is_some_and(can_allocate);
    if available { Ok(()) } else { Err(OutOfMemory { mebibytes }) }
}

/// The bytes that the machine and this process's control groups allow, where Linux tells them.
pub fn system_limit() -> Option<u64> {
    cfg!(target_os = "linux").then(|| limit_under(Path::new("/")))?
}

fn limit_under(root: &Path) -> Option<u64> {
    let read = |path: &Path| std::fs::read_to_string(path).ok();
    let first_number = |path: &Path| read(path)?.split_whitespace().find_map(|word| word.parse::<u64>().ok());
    let mut limits = vec![first_number(&root.join("proc/meminfo")).map(|kibibytes| kibibytes << 10)];
    for line in read(&root.join("proc/self/cgroup")).unwrap_or_default().lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, names, group] if names.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group)
            }
            _ => continue,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        limits.extend(groups.map(|group| first_number(&root.join(mount).join(group).join(file))));
    }
    limits.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_of_any_parent_group_counts() {
        let limit = |files: &[(&str, &str)]| {
            let root = tempfile::tempdir().unwrap();
            for (name, text) in [("proc/meminfo", "MemTotal: 8 kB")].iter().chain(files) {
                let path = root.path().join(name);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, text).unwrap();
            }
            limit_under(root.path())
        };
        assert_eq!(limit(&[]), Some(8192));
        let unified = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "500\n"),
        ];
        assert_eq!(limit(&unified), Some(500));
        let container = [
            ("proc/self/cgroup", "3:cpu:/a\n2:memory:/docker/unseen\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n"),
        ];
        assert_eq!(limit(&container), Some(700));
    }
}
