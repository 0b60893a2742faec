//! Linux's means of keeping hold of processes that leave their engine's group.

use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, set_parent_process_death_signal,
    waitpid,
};

use super::usage;

/// Children that we had before the first engine, such as the `tee` of `> >(tee log)`.
static INHERITED: OnceLock<Vec<u32>> = OnceLock::new();

/// Makes the orphans of our descendants our children.
pub(super) fn adopt() {
    let _ = set_child_subreaper(Some(getpid()));
    INHERITED.get_or_init(|| children(process::id()));
}

/// Makes the child die with the thread that starts it.
pub(super) fn tether(command: &mut Command) {
    // SAFETY: the closure makes one system call and neither allocates nor locks.
    unsafe {
        command.pre_exec(|| {
            let _ = set_parent_process_death_signal(Some(Signal::KILL));
            Ok(())
        })
    };
}

fn children(parent: u32) -> Vec<u32> {
    usage::children(&usage::threads(parent))
}

/// Our children, less those that we inherited.
fn own_children() -> Vec<u32> {
    let mut own = children(process::id());
    own.retain(|id| INHERITED.get().is_some_and(|inherited| !inherited.contains(id)));
    own
}

pub(super) fn descendants(except: impl Fn(u32) -> bool) -> Vec<u32> {
    let mut found = Vec::new();
    for child in own_children().into_iter().filter(|&id| !except(id)) {
        usage::walk(child, |process, _| found.push(process));
    }
    found
}

fn bury(id: u32) {
    let _ = Pid::from_raw(id as i32).map(|child| waitpid(Some(child), WaitOptions::NOHANG));
}

/// Kills our children until none is left: each death hands us the next generation.
pub(super) fn kill() {
    let deadline = Instant::now() + Duration::from_millis(400);
    loop {
        let strays = own_children();
        for &id in &strays {
            let _ = Pid::from_raw(id as i32).map(|child| kill_process(child, Signal::KILL));
        }
        if strays.is_empty() || Instant::now() > deadline {
            return;
        }
        thread::sleep(Duration::from_millis(2));
        strays.into_iter().for_each(bury);
    }
}

/// Reaps dead children, except engines, whose status their clients still want.
pub(super) fn reap(is_engine: impl Fn(u32) -> bool) {
    children(process::id()).into_iter().filter(|&id| !is_engine(id)).for_each(bury);
}
