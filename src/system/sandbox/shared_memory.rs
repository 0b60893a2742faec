//! A `/dev/shm` of the program's own, which Python's `multiprocessing` needs for its locks. The system's
//! would let two games talk. It takes a mount namespace, which not every system grants to a user.

use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{fs, io};

use rustix::fs::{Mode, OFlags};
use rustix::mount::{MountPropagationFlags, mount_bind, mount_change};
use rustix::process::{getegid, geteuid};
use rustix::thread::{UnshareFlags, unshare_unsafe};

use super::Grants;

const SHARED: &str = "/dev/shm";

#[derive(Clone)]
pub(super) struct PrivateMount {
    pub(super) folder: PathBuf,
    source: CString,
    /// What makes a user the same user in a namespace. Root needs none.
    maps: Option<[String; 2]>,
}

impl PrivateMount {
    /// Backed by a new folder in `parent`. `None` where that is not allowed, or would cover the program's files.
    pub(super) fn new(parent: &Path, grants: &Grants) -> Option<Self> {
        static IS_ALLOWED: OnceLock<bool> = OnceLock::new();
        let folder = parent.canonicalize().ok()?.join(".shm");
        if folder.starts_with(SHARED) || grants.readable.reaches_into(SHARED.as_ref()) {
            return None;
        }
        // One that is there already may be a link to somewhere else.
        fs::create_dir(&folder).ok()?;
        let (user, group) = (geteuid().as_raw(), getegid().as_raw());
        let maps = (user != 0).then(|| [user, group].map(|id| format!("{id} {id} 1")));
        let mount = Self { source: CString::new(folder.as_os_str().as_bytes()).ok()?, folder, maps };
        IS_ALLOWED.get_or_init(|| mount.clone().succeeds()).then_some(mount)
    }

    /// A process that fails halfway cannot go back, so another tries first.
    fn succeeds(self) -> bool {
        let mut shell = Command::new("/bin/sh");
        // SAFETY: `enter` makes only system calls.
        unsafe { shell.pre_exec(move || self.enter()) };
        shell.args(["-c", ":"]).stdin(Stdio::null()).spawn().map(|mut shell| shell.wait()).is_ok()
    }

    /// For the child, between fork and exec.
    pub(super) fn enter(&self) -> io::Result<()> {
        let user = if self.maps.is_some() { UnshareFlags::NEWUSER } else { UnshareFlags::empty() };
        // SAFETY: the table of open files stays as it is.
        unsafe { unshare_unsafe(user | UnshareFlags::NEWNS) }?;
        if let Some([users, groups]) = &self.maps {
            let files = [c"/proc/self/setgroups", c"/proc/self/uid_map", c"/proc/self/gid_map"];
            for (file, text) in files.into_iter().zip(["deny", users, groups]) {
                rustix::io::write(rustix::fs::open(file, OFlags::WRONLY, Mode::empty())?, text.as_bytes())?;
            }
        }
        // Without this, the mount would show outside too.
        mount_change(c"/", MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC)?;
        Ok(mount_bind(&*self.source, c"/dev/shm")?)
    }
}
