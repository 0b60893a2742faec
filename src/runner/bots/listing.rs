//! The files of an entry as they stand at one moment: their hash, and a copy of them.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha1::{Digest, Sha1};

use super::kind::{self, file_name};
use super::left_out::{Failure, Problem};
use crate::arena::Error;
use crate::system::{is_executable, is_run};

const MOST_FILES: usize = 200_000;
const MOST_GIBIBYTES: u64 = 4;
/// What tools leave behind. It is no part of a bot, so it makes no new version.
const CLUTTER: [&str; 9] = [
    ".git",
    ".DS_Store",
    ".idea",
    ".vscode",
    ".ipynb_checkpoints",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    "__pycache__",
];

#[derive(Clone, Debug, PartialEq)]
enum Content {
    Folder,
    File { bytes: u64, is_executable: bool },
    Link(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
struct Item {
    /// From the listing's root.
    path: PathBuf,
    content: Content,
    changed: SystemTime,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listing {
    root: PathBuf,
    items: Vec<Item>,
    skips_target: bool,
}

impl Listing {
    /// Lists `paths`, which lie in `root`. Links below them are not followed: an entrant could point one
    /// at a rival's file. With `skips_target`, what Cargo has built is left out.
    pub(super) fn new(root: &Path, paths: &[PathBuf], skips_target: bool) -> Result<Self, Failure> {
        let mut listing = Self { root: root.into(), items: Vec::new(), skips_target };
        for path in paths {
            listing.add(path, path.metadata(), false)?;
        }
        let bytes = listing.items.iter().map(|item| match item.content {
            Content::File { bytes, .. } => bytes,
            _ => 0,
        });
        if bytes.fold(0, u64::saturating_add) > MOST_GIBIBYTES << 30 {
            return Err(Problem::Unreadable
                .because(format!("{} holds more than {MOST_GIBIBYTES} GiB", paths[0].display())));
        }
        Ok(listing)
    }

    fn add(
        &mut self,
        path: &Path,
        metadata: io::Result<Metadata>,
        in_environment: bool,
    ) -> Result<(), Failure> {
        let metadata = metadata.map_err(unreadable(path))?;
        let content = match metadata.file_type() {
            kind if kind.is_symlink() => Content::Link(fs::read_link(path).map_err(unreadable(path))?),
            kind if kind.is_dir() => Content::Folder,
            kind if kind.is_file() => {
                Content::File { bytes: metadata.len(), is_executable: is_executable(path) }
            }
            _ => return Ok(()),
        };
        if self.items.len() == MOST_FILES {
            return Err(Problem::Unreadable.because(format!("it has more than {MOST_FILES} files")));
        }
        let relative = path.strip_prefix(&self.root).unwrap_or(path).into();
        self.items.push(Item { path: relative, content, changed: changed(&metadata) });
        if metadata.is_dir() {
            let children = fs::read_dir(path).and_then(|all| all.map(|one| Ok(one?.path())).collect());
            let mut children: Vec<PathBuf> = children.map_err(unreadable(path))?;
            children.sort();
            // Without its compiled files an environment would be slow to start.
            let in_environment = in_environment || kind::is_environment(path);
            children.retain(|child| in_environment || !self.is_clutter(child));
            children
                .iter()
                .try_for_each(|child| self.add(child, child.symlink_metadata(), in_environment))?;
        }
        Ok(())
    }

    fn is_clutter(&self, path: &Path) -> bool {
        let name = file_name(path);
        CLUTTER.contains(&&*name)
            || name.ends_with('~')
            || name.ends_with(".swp")
            || self.skips_target && name == "target" && path.with_file_name("Cargo.toml").exists()
            || path.is_dir() && is_run(path)
    }

    /// When any of the files last changed.
    pub(crate) fn changed(&self) -> SystemTime {
        self.items.iter().map(|item| item.changed).max().unwrap_or(SystemTime::UNIX_EPOCH)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.items.iter().filter(|item| matches!(item.content, Content::File { .. }));
        files.map(|item| self.root.join(&item.path))
    }

    /// The executable files that are new or changed since `before`.
    pub(super) fn programs_since(&self, before: &Self) -> Vec<PathBuf> {
        let is_program = |item: &&Item| matches!(item.content, Content::File { is_executable: true, .. });
        let programs = self.items.iter().filter(is_program).filter(|item| !before.items.contains(item));
        programs.map(|item| self.root.join(&item.path)).collect()
    }

    /// A hash of `salt` and of the names and contents.
    pub(super) fn hash(&self, salt: &str) -> Result<String, Failure> {
        let mut hash = Sha1::new_with_prefix(salt);
        for Item { path, content, .. } in &self.items {
            hash.update(format!("\0{}\0", path.to_string_lossy().replace('\\', "/")));
            match content {
                Content::Folder => {}
                Content::Link(target) => hash.update(target.as_os_str().as_encoded_bytes()),
                Content::File { bytes, .. } => {
                    let path = self.root.join(path);
                    hash.update(bytes.to_le_bytes());
                    let copied =
                        File::open(&path).and_then(|file| io::copy(&mut file.take(*bytes), &mut hash));
                    copied.map_err(unreadable(&path))?;
                }
            }
        }
        Ok(format!("{:.16x}", hash.finalize()))
    }

    /// Makes `root` hold the same files.
    pub(super) fn copy(&self, root: &Path) -> Result<(), Failure> {
        fs::create_dir_all(root).map_err(Error::writing(root))?;
        for Item { path, content, .. } in &self.items {
            let (from, to) = (self.root.join(path), root.join(path));
            let copied = match content {
                Content::Folder => fs::create_dir_all(&to),
                Content::Link(target) => link(target, &to),
                Content::File { bytes, is_executable } => {
                    copy_file(File::open(&from).map_err(unreadable(&from))?, *bytes, *is_executable, &to)
                }
            };
            copied.map_err(|error| match error.kind() {
                io::ErrorKind::InvalidFilename | io::ErrorKind::AlreadyExists => unreadable(&from)(error),
                _ => Error::writing(&to)(error).into(),
            })?;
        }
        Ok(())
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| match error.kind() {
        io::ErrorKind::NotFound => Failure::Changing,
        _ => Problem::Unreadable.because(format!("{}: {error}", path.display())),
    }
}

/// The copy keeps the time of the original, by which Python knows its compiled files.
#[cfg_attr(not(unix), allow(unused_variables))]
fn copy_file(from: File, bytes: u64, is_executable: bool, to: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_executable { 0o777 } else { 0o666 });
    let mut copy = options.write(true).create_new(true).open(to)?;
    io::copy(&mut (&from).take(bytes), &mut copy)?;
    copy.set_modified(from.metadata()?.modified()?)
}

#[cfg(unix)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Making a link needs a privilege there.
#[cfg(not(unix))]
fn link(_target: &Path, _path: &Path) -> io::Result<()> {
    Ok(())
}

/// Unpacking an archive gives its files old times, but on Unix cannot hide when it happened.
fn changed(metadata: &Metadata) -> SystemTime {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        SystemTime::UNIX_EPOCH
            + std::time::Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32)
    }
    #[cfg(not(unix))]
    metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)
}
