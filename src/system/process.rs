//! Child processes, each in a group of its own, listed so that all can be ended at once.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

#[cfg(unix)]
use super::reaper::Reaper;
use super::sandbox::{Access, Workspace};
#[cfg(target_os = "linux")]
use super::strays;
use super::{Usage, cores, lock, usage};

struct Family {
    children: BTreeMap<u64, Box<dyn ChildWrapper>>,
    /// The ids of those that are confined. Nothing leaves their groups.
    confined: BTreeSet<u32>,
    started: u64,
    /// Set by `kill_all`, so that nothing starts behind its back.
    closed: bool,
    #[cfg(unix)]
    reaper: Option<Reaper>,
    /// Holds the working folders of confined children, and is deleted however the program ends.
    scratch: Option<PathBuf>,
}

static FAMILY: Mutex<Family> = Mutex::new(Family {
    children: BTreeMap::new(),
    confined: BTreeSet::new(),
    started: 0,
    closed: false,
    #[cfg(unix)]
    reaper: None,
    scratch: None,
});

impl Family {
    /// Readies what the first child needs.
    fn open(&mut self) -> io::Result<()> {
        if self.closed {
            return Err(io::ErrorKind::Interrupted.into());
        }
        #[cfg(unix)]
        if self.started == 0 && self.reaper.is_none() {
            let mut folder = tempfile::Builder::new();
            folder.prefix("yote-bots-").permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            self.scratch = folder.tempdir().and_then(|folder| folder.keep().canonicalize()).ok();
            self.reaper = Reaper::start(self.scratch.as_deref().unwrap_or("".as_ref())).ok();
        }
        Ok(())
    }

    /// Tells the reaper which children are running.
    fn take_roll(&mut self) {
        #[cfg(unix)]
        if let Some(reaper) = &mut self.reaper {
            reaper.entrust(self.children.values().map(|child| child.id()));
        }
    }
}

/// The folder in which working folders are made.
fn scratch_folder() -> io::Result<PathBuf> {
    let mut family = lock(&FAMILY);
    family.open()?;
    let missing = || io::Error::other(format!("no folder can be made in {}", std::env::temp_dir().display()));
    let folder = family.scratch.clone().ok_or_else(missing)?;
    // In a league that waits for weeks, the system may have tidied it away.
    #[cfg(unix)]
    let _ = std::os::unix::fs::DirBuilderExt::mode(&mut fs::DirBuilder::new(), 0o700).create(&folder);
    Ok(folder)
}

/// A command, with its working folder if it is confined.
pub(crate) struct Launch {
    pub(super) command: Command,
    pub(super) workspace: Option<Workspace>,
}

impl Launch {
    /// Runs `words` confined, among copies of the files of `folder`.
    pub(crate) fn confined(words: &[String], folder: &Path, access: &Access) -> io::Result<Self> {
        let (workspace, command) = Workspace::prepare(scratch_folder()?, words, folder, access)?;
        Ok(Self { command, workspace: Some(workspace) })
    }
}

impl From<Command> for Launch {
    fn from(command: Command) -> Self {
        Self { command, workspace: None }
    }
}

/// Dropping it kills the child's whole group.
pub(crate) struct Process {
    number: u64,
    id: u32,
    workspace: Option<Workspace>,
    /// Landlock's rule for a confined child's `/proc/self` lapses if the kernel forgets that folder.
    _own_figures: Option<File>,
    kills_for_memory: Option<u64>,
}

impl Process {
    /// On Linux the child also dies with the calling thread.
    pub(crate) fn spawn(
        launch: impl Into<Launch>,
    ) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let Launch { mut command, workspace } = launch.into();
        let mut family = lock(&FAMILY);
        family.open()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(target_os = "linux")]
        strays::tether(&mut command);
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
        let (number, id) = (family.started, child.id());
        family.started += 1;
        family.confined.extend(workspace.as_ref().map(|_| id));
        family.children.insert(number, child);
        family.take_roll();
        drop(family);
        let _own_figures = workspace.as_ref().and_then(|_| File::open(format!("/proc/{id}")).ok());
        let kills_for_memory = usage::kills_for_memory();
        Ok((Self { number, id, workspace, _own_figures, kills_for_memory }, input, output, errors))
    }

    /// How the child exited, if it has.
    pub(crate) fn status(&self) -> Option<ExitStatus> {
        // The group's own `try_wait` loses the status while a grandchild lives.
        lock(&FAMILY).children.get_mut(&self.number)?.inner_mut().try_wait().ok()?
    }

    /// How the child exited, if it does by `deadline`.
    pub(crate) fn status_by(&self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            let status = self.status();
            if status.is_some() || Instant::now() >= deadline || lock(&FAMILY).closed {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// What the child and its descendants have used.
    pub(crate) fn usage(&self) -> Option<Usage> {
        Usage::of_tree(self.id)
    }

    /// Their memory with each page counted once. It is slow to ask.
    pub(crate) fn unshared_bytes(&self) -> u64 {
        usage::unshared_bytes(self.id)
    }

    /// Its working folder, if it is confined.
    pub(crate) fn workspace(&self) -> Option<&Workspace> {
        self.workspace.as_ref()
    }

    pub(crate) fn bytes_written(&self) -> u64 {
        self.workspace().map_or(0, Workspace::bytes_written)
    }

    /// Whether it was killed outright, in a time in which the system killed for want of memory.
    pub(crate) fn was_killed_for_memory(&self) -> bool {
        #[cfg(unix)]
        if self
            .status()
            .is_some_and(|status| std::os::unix::process::ExitStatusExt::signal(&status) != Some(9))
        {
            return false;
        }
        usage::kills_for_memory() > self.kills_for_memory
    }

    /// Keeps it and its descendants on `cores`.
    pub(crate) fn pin(&self, cores: &[usize]) {
        cores::pin(self.id, cores);
    }

    /// Stops its whole group, or lets that go on.
    pub(crate) fn set_paused(&self, _is_paused: bool) {
        #[cfg(unix)]
        if let Some(group) = Pid::from_raw(self.id as i32) {
            let _ = kill_process_group(group, if _is_paused { Signal::STOP } else { Signal::CONT });
        }
    }

    pub(crate) fn kill(&self) {
        let mut family = lock(&FAMILY);
        let Some(mut child) = family.children.remove(&self.number) else { return };
        family.confined.remove(&self.id);
        let is_dying = child.start_kill().is_ok();
        family.take_roll();
        drop(family);
        if is_dying {
            let _ = child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Kills every child and all that they started, and lets no other start. For the program's end.
pub(crate) fn kill_all() {
    let mut family = lock(&FAMILY);
    family.closed = true;
    for mut child in std::mem::take(&mut family.children).into_values() {
        let _ = child.start_kill();
    }
    family.take_roll();
    #[cfg(target_os = "linux")]
    strays::kill();
    let _ = family.scratch.take().map(fs::remove_dir_all);
}

/// Where the system allows, keeps hold from now on of descendants that leave their groups. It is for
/// a program that starts nothing which should outlive it.
pub(crate) fn oversee_descendants() {
    #[cfg(target_os = "linux")]
    {
        strays::adopt();
        let _ = thread::Builder::new().stack_size(1 << 18).spawn(|| {
            loop {
                thread::sleep(Duration::from_millis(100));
                let family = lock(&FAMILY);
                let Some(reaper) = family.reaper.as_ref().map(Reaper::id) else { continue };
                strays::reap(|id| family.children.values().any(|child| child.id() == id));
                let confined = family.confined.clone();
                drop(family);
                let descendants = strays::descendants(|id| id == reaper || confined.contains(&id));
                let mut family = lock(&FAMILY);
                family.reaper.iter_mut().for_each(|reaper| reaper.others.clone_from(&descendants));
                family.take_roll();
            }
        });
    }
}
