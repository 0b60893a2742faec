//! Hands a confinement to Linux, in the child, between fork and exec.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope,
};
use rustix::fs::{Mode, OFlags};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::shared_memory::PrivateMount;
use super::syscalls::{Filters, Needs};
use super::{Confinement, Grants};
use crate::system::entries;

/// The version of Landlock whose rights over files are used, as far as the kernel has them.
const FILES: ABI = ABI::V3;
const DEVICES: [&str; 7] = ["null", "zero", "full", "random", "urandom", "dri", "kfd"];
/// The rest of `/proc` shows other processes' command lines, and so a `--seed`.
const MACHINE: [&str; 8] =
    ["cpuinfo", "meminfo", "stat", "loadavg", "uptime", "version", "filesystems", "sys"];

/// A rule for a file of `/proc` lapses if the kernel forgets the file, so they are kept open.
static MACHINE_FILES: LazyLock<Vec<PathFd>> =
    LazyLock::new(|| MACHINE.iter().flat_map(|name| PathFd::new(format!("/proc/{name}"))).collect());

/// Whether this kernel has Landlock and seccomp, and lets us use them. A thread of its own tries both.
pub(crate) fn can_confine() -> bool {
    static CAN: LazyLock<bool> = LazyLock::new(|| {
        let attempt = || {
            ruleset().is_ok_and(|rules| restrict(rules).is_ok())
                && Filters::new(Needs::default()).and_then(|mut filters| filters.apply()).is_ok()
        };
        // With no thread to be had, the program's own start will tell.
        thread::Builder::new().spawn(attempt).map_or(true, |trial| trial.join().unwrap_or(false))
    });
    *CAN
}

pub(super) fn confine(command: &mut Command, confinement: &Confinement, grants: &Grants) -> io::Result<()> {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let mut filters = Filters::new(Needs {
        allows_network: confinement.network,
        allows_new_programs: confinement.makes_programs,
        guards_signals: strict().scope(Scope::Signal).is_err(),
        guards_truncation: strict().handle_access(AccessFs::Truncate).is_err(),
    })?;
    let shared_memory = confinement.write.first().and_then(|folder| PrivateMount::new(folder, grants));
    let mut rules = Some(file_rules(confinement, grants, shared_memory.as_ref())?);
    let in_child = move || {
        shared_memory.iter().try_for_each(PrivateMount::enter)?;
        prepare_process()?;
        let own = rustix::fs::open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let rules = rules.take().ok_or(io::ErrorKind::InvalidInput)?;
        let rules = rules.add_rule(PathBeneath::new(own, AccessFs::ReadFile | AccessFs::ReadDir));
        restrict(rules.map_err(|_| io::Error::last_os_error())?)?;
        filters.apply()
    };
    // SAFETY: the closure makes system calls on what was prepared here, and takes no lock.
    unsafe { command.pre_exec(in_child) };
    Ok(())
}

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default().handle_access(AccessFs::from_all(FILES))?.scope(Scope::from_all(ABI::V6))?.create()
}

fn restrict(rules: RulesetCreated) -> io::Result<()> {
    match rules.restrict_self().map_err(|_| io::Error::last_os_error())?.ruleset {
        RulesetStatus::NotEnforced => Err(io::ErrorKind::Unsupported.into()),
        _ => Ok(()),
    }
}

fn file_rules(
    confinement: &Confinement,
    grants: &Grants,
    shared_memory: Option<&PrivateMount>,
) -> io::Result<RulesetCreated> {
    let mut rules = ruleset().map_err(io::Error::other)?;
    let mut allow = |path: &Path, rights: BitFlags<AccessFs>| match rustix::fs::open(
        path,
        OFlags::PATH | OFlags::CLOEXEC,
        Mode::empty(),
    )
    .map_err(io::Error::from)
    {
        Ok(file) => (&mut rules).add_rule(PathBeneath::new(file, rights)).map(drop).map_err(io::Error::other),
        Err(error) if crate::system::is_shortage(&error) => Err(error),
        Err(_) => Ok(()),
    };
    let (read, all) = (AccessFs::from_read(FILES), AccessFs::from_all(FILES));
    grants.readable.iter().try_for_each(|path| allow(path, read))?;
    grants.listable.iter().try_for_each(|path| allow(path, AccessFs::ReadDir.into()))?;
    let written = confinement.write.iter().chain(shared_memory.map(|mount| &mount.folder));
    written.into_iter().try_for_each(|path| allow(path, all))?;
    for device in entries("/dev".as_ref()) {
        let name = device.file_name().unwrap_or_default().to_string_lossy();
        if DEVICES.contains(&&*name) || name.starts_with("nvidia") {
            allow(&device, read | AccessFs::WriteFile)?;
        }
    }
    for file in MACHINE_FILES.iter() {
        rules = rules.add_rule(PathBeneath::new(file, read)).map_err(io::Error::other)?;
    }
    Ok(rules)
}

fn prepare_process() -> io::Result<()> {
    // Its orphans stay its descendants, where they are measured.
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    // When memory runs out, the system is to kill the largest bot and never the runner.
    let score =
        rustix::fs::open(c"/proc/self/oom_score_adj", OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty());
    let _ = score.and_then(|score| rustix::io::write(score, b"1000"));
    // SAFETY: the call takes only numbers. It marks the files that we inherited open to close at exec.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
    // Root keeps only the right to read what others own, which Landlock bounds.
    let kept = rustix::thread::capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    let inheritable = CapabilitySet::empty();
    Ok(rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: kept, permitted: kept, inheritable },
    )?)
}
