//! Confines a child process with the means of Linux that need no root: Landlock for files and signals,
//! and seccomp for the rest. `docs/sandbox.md` says what holds.

mod installation;
#[cfg_attr(not(all(target_os = "linux", target_pointer_width = "64")), path = "unavailable.rs")]
mod kernel;
mod own_files;
mod paths;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod shared_memory;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod syscalls;
mod workspace;

use std::io;
use std::path::PathBuf;
use std::process::Command;

pub(crate) use kernel::can_confine;
pub(crate) use own_files::is_personal;
use paths::Grants;
pub(crate) use paths::PathSet;
pub(crate) use workspace::{Workspace, remove_private_variables};

/// What a confined program may do. It can always read and run the system's files, the programs on the
/// `PATH` and their libraries. Paths that do not exist are passed over, and links among them are followed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Confinement {
    /// Files and folders that it may read and run.
    pub(crate) read: Vec<PathBuf>,
    /// Folders in which it may do anything. Point its `HOME` and `TMPDIR` into one.
    pub(crate) write: Vec<PathBuf>,
    /// What it may not read even though it lies within the system's folders or those of `read`.
    pub(crate) hidden: Vec<PathBuf>,
    /// Whether it may make files executable, as a build does.
    pub(crate) makes_programs: bool,
    /// Whether it may use the network, as a download of packages does.
    pub(crate) network: bool,
}

/// What a bot may read besides the system's files. It writes only to its [`Workspace`].
pub(crate) struct Access {
    /// Its own files and folders, which are copied or linked into the workspace.
    pub(crate) own: PathSet,
    /// What its command and options name.
    pub(crate) named: PathSet,
    /// What it may not read of those two.
    pub(crate) withheld: PathSet,
    /// What the user has granted it.
    pub(crate) read: Vec<PathBuf>,
    /// What it may not read of that, or of the system.
    pub(crate) hidden: PathSet,
    /// Whether it may read where its links and its environment's settings lead.
    pub(crate) may_lead_out: bool,
}

impl Confinement {
    /// Confines `command` and all that it starts. Fails unless [`can_confine`].
    pub(crate) fn apply(&self, command: &mut Command) -> io::Result<()> {
        kernel::confine(command, self, &self.grants())
    }

    fn grants(&self) -> Grants {
        let system = installation::system();
        let hidden = PathSet::of(self.hidden.iter().chain(&system.secrets));
        let mut grants = Grants::default();
        let name_servers = self.network.then(|| PathBuf::from("/etc/resolv.conf"));
        for path in PathSet::of(self.read.iter().chain(&name_servers)).iter().chain(system.paths.iter()) {
            grants.add(path, &hidden, true);
        }
        grants
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_command_reads_and_writes_only_what_it_is_given() {
        if !can_confine() {
            return eprintln!("skipped: this system cannot confine");
        }
        let root = tempfile::tempdir().unwrap();
        for folder in ["given/hidden", "other", "written"].map(|name| root.path().join(name)) {
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join("file"), "").unwrap();
        }
        fs::write(root.path().join("given/file"), "").unwrap();
        let [read, write, hidden] =
            ["given", "written", "given/hidden"].map(|name| vec![root.path().join(name)]);
        let confinement = Confinement { read, write, hidden, makes_programs: true, network: false };
        let succeeds = |script: &str| {
            let mut shell = Command::new("sh");
            confinement.apply(shell.args(["-c", script]).current_dir(root.path())).unwrap();
            shell.output().unwrap().status.success()
        };
        assert!(succeeds("cat given/file && echo true >written/new && chmod +x written/new && written/new"));
        for script in ["cat given/hidden/file", "cat other/file", "echo >given/file", "rm other/file"] {
            assert!(!succeeds(script), "{script}");
        }
    }
}
