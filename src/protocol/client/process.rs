//! Child processes, each in a group of its own, listed so that all can be ended at once.

use std::collections::BTreeMap;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};

struct Family {
    children: BTreeMap<u64, Box<dyn ChildWrapper>>,
    started: u64,
    /// Set by `kill_all`, so that nothing starts behind its back.
    closed: bool,
}

static FAMILY: Mutex<Family> = Mutex::new(Family { children: BTreeMap::new(), started: 0, closed: false });

fn family() -> MutexGuard<'static, Family> {
    FAMILY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it kills the child's whole group.
pub(super) struct Process(u64);

impl Process {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let mut family = family();
        if family.closed {
            return Err(io::ErrorKind::Interrupted.into());
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(target_os = "linux")]
        super::strays::tether(&mut command);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut child = command.spawn()?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            unreachable!("all three were piped");
        };
        let number = family.started;
        family.started += 1;
        family.children.insert(number, child);
        Ok((Self(number), input, output, errors))
    }

    /// How the child exited, if it has.
    pub(super) fn status(&self) -> Option<ExitStatus> {
        // The group's own `try_wait` loses the status while a grandchild lives.
        family().children.get_mut(&self.0)?.inner_mut().try_wait().ok()?
    }

    /// How the child exited, if it does by `deadline`.
    pub(super) fn status_by(&self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            let status = self.status();
            if status.is_some() || Instant::now() >= deadline || family().closed {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub(super) fn kill(&self) {
        let child = {
            let mut family = family();
            let mut child = family.children.remove(&self.0);
            child.take_if(|child| child.start_kill().is_ok())
        };
        if let Some(mut child) = child {
            let _ = child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Kills every engine and all that they started, and lets no other start. For the program's end.
pub(crate) fn kill_all() {
    let mut family = family();
    family.closed = true;
    for mut child in std::mem::take(&mut family.children).into_values() {
        let _ = child.start_kill();
    }
    #[cfg(target_os = "linux")]
    super::strays::kill();
}

/// Clears away the dead processes that engines have abandoned. A long run calls this now and then.
pub(crate) fn reap_strays() {
    #[cfg(target_os = "linux")]
    {
        let family = family();
        super::strays::reap(|id| family.children.values().any(|child| child.id() == id));
    }
}
