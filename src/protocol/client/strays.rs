//! Linux's means of keeping hold of processes that leave their engine's group.

use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{fs, mem, thread};

/// Children that we had before the first engine, such as the `tee` of `> >(tee log)`.
static INHERITED: OnceLock<Vec<u32>> = OnceLock::new();

/// Makes the engine die with the thread that starts it, and its orphans become our children.
pub(super) fn tether(command: &mut Command) {
    INHERITED.get_or_init(|| {
        // SAFETY: the call takes only numbers.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
        children()
    });
    // SAFETY: the closure makes one system call and neither allocates nor locks.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        })
    };
}

fn children() -> Vec<u32> {
    let parent_of = |id: u32| {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        // The fields are `id (name) state parent`, and the name may hold anything.
        String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse::<u32>().ok()
    };
    (fs::read_dir("/proc").into_iter().flatten())
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .filter(|&id| parent_of(id) == Some(process::id()))
        .collect()
}

fn bury(id: u32) {
    // SAFETY: a null pointer asks for no status.
    unsafe { libc::waitpid(id as libc::pid_t, std::ptr::null_mut(), libc::WNOHANG) };
}

/// Kills our children until none is left: each death hands us the next generation.
pub(super) fn kill() {
    let Some(inherited) = INHERITED.get() else { return };
    let deadline = Instant::now() + Duration::from_millis(400);
    loop {
        let mut strays = children();
        strays.retain(|id| !inherited.contains(id));
        for &id in &strays {
            // SAFETY: the call takes only numbers, and the process is our child.
            unsafe { libc::kill(id as libc::pid_t, libc::SIGKILL) };
        }
        if strays.is_empty() || Instant::now() > deadline {
            return;
        }
        thread::sleep(Duration::from_millis(2));
        strays.into_iter().for_each(bury);
    }
}

/// Reaps dead children up to the first engine, whose status its client still wants.
pub(super) fn reap(is_engine: impl Fn(u32) -> bool) {
    while INHERITED.get().is_some() {
        // SAFETY: zeros are a valid `siginfo_t`, and its id stays 0 unless a child has died.
        let id = unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            libc::waitid(libc::P_ALL, 0, &mut info, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT);
            info.si_pid() as u32
        };
        if id == 0 || is_engine(id) {
            return;
        }
        bury(id);
    }
}
