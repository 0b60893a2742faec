//! Keeps other writers out of a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process;

use super::file::folder_of;

/// While it lives, nobody else can take the same file. The system frees it however we end.
pub(crate) struct Lock {
    _file: File,
    _claim: Option<Claim>,
}

impl Lock {
    /// Gives `None` when another holds the lock.
    pub(crate) fn take(path: &Path) -> io::Result<Option<Self>> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        Ok(match file.try_lock() {
            Ok(()) => Some(Self { _file: file, _claim: None }),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(_)) => {
                Claim::make(path, &host_name())?.map(|claim| Self { _file: file, _claim: Some(claim) })
            }
        })
    }
}

/// Stands in for a lock on a file system that has none, as on many clusters. It is an empty file
/// named `LOCK.HOST.PROCESS`.
struct Claim(PathBuf);

impl Claim {
    /// Each makes its own file before it looks for others, so two can both give up but never both go on.
    fn make(lock: &Path, host: &str) -> io::Result<Option<Self>> {
        let prefix = format!("{}.", lock.file_name().unwrap_or_default().to_string_lossy());
        let own_name = format!("{prefix}{host}.{}", process::id());
        let path = lock.with_file_name(&own_name);
        let claim = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(None),
            made => made.map(|_| Self(path))?,
        };
        for entry in fs::read_dir(folder_of(lock))? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let owner = name.strip_prefix(&prefix).and_then(|owner| owner.rsplit_once('.'));
            let Some((its_host, Ok(id))) = owner.map(|(host, id)| (host, id.parse())) else { continue };
            let path = lock.with_file_name(&name);
            match is_running(id).filter(|_| its_host == host) {
                _ if name == own_name => {}
                Some(true) => return Ok(None),
                Some(false) => drop(fs::remove_file(path)),
                None => {
                    return Err(io::Error::other(format!(
                        "process {id} on {its_host} is writing there; if it has died, delete {}",
                        path.display()
                    )));
                }
            }
        }
        Ok(Some(claim))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

#[cfg(unix)]
fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into()
}

#[cfg(not(unix))]
fn host_name() -> String {
    std::env::var("COMPUTERNAME").unwrap_or_default()
}

/// Whether this machine has that process, where it can tell.
#[cfg(unix)]
fn is_running(id: u32) -> Option<bool> {
    let id = rustix::process::Pid::from_raw(id.try_into().ok()?)?;
    Some(rustix::process::test_kill_process(id) != Err(rustix::io::Errno::SRCH))
}

#[cfg(not(unix))]
fn is_running(_: u32) -> Option<bool> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_refused_only_while_another_holds_it() {
        let folder = tempfile::tempdir().unwrap();
        let take = || Lock::take(&folder.path().join("lock")).unwrap();
        let first = take();
        assert!(first.is_some() && take().is_none());
    }

    #[test]
    fn the_claim_of_another_machine_stands_until_it_is_given_up() {
        let folder = tempfile::tempdir().unwrap();
        let make = |host| Claim::make(&folder.path().join("lock"), host);
        let first = make("node.one").unwrap();
        assert!(first.is_some() && make("node.one").unwrap().is_none());
        let refusal = make("node.two").err().unwrap().to_string();
        assert!(
            refusal.contains("on node.one is writing") && refusal.contains("lock.node.one."),
            "{refusal}"
        );
        drop(first);
        assert!(make("node.two").unwrap().is_some());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
