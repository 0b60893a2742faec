//! Writing a file whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// A draft is named `.tmpXXXXXX.partial`, and is locked for as long as its writer lives.
const PREFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;
const SUFFIX: &str = ".partial";

/// Writes `bytes` as `replace_file` does.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file(path, |out| out.write_all(bytes))
}

/// Writes the whole file or leaves what was there, even across a power cut. A reader that has the
/// old file open keeps it.
pub(crate) fn replace_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let draft = draft(path, fill)?;
    sync(draft.as_file())?;
    publish(draft, path)
}

/// The same for a file that can be made again, which is not worth waiting for the disk.
pub(crate) fn remake_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    publish(draft(path, fill)?, path)
}

/// Has the system put the file on the disk, where it outlives a power cut. Some disks, such as network
/// shares, have no way to ask for that, and work must go on there too.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // The standard library asks a Mac for a full flush, which fewer disks offer than a plain one.
    #[cfg(target_vendor = "apple")]
    let synced = synced
        .or_else(|error| if is_unsupported(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) });
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(rustix::io::Errno::raw_os_error);
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn draft(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    clear_drafts(folder);
    let mut names = tempfile::Builder::new();
    names.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX);
    let draft = loop {
        let draft = names.make_in(folder, |path| File::create_new(path))?;
        // Until it is locked, another writer may take it for a stale one.
        if !matches!(draft.as_file().try_lock(), Err(TryLockError::WouldBlock)) && draft.path().exists() {
            break draft;
        }
    };
    let mut out = BufWriter::with_capacity(1 << 16, draft.as_file());
    fill(&mut out).and_then(|()| out.flush())?;
    drop(out);
    Ok(draft)
}

fn publish(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    fs::rename(draft.path(), path)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Removes the drafts that killed writers have left in `folder`.
fn clear_drafts(folder: &Path) {
    let is_draft = |stem: &str| stem.strip_prefix(PREFIX).map(str::len) == Some(RANDOM_LETTERS);
    for path in super::entries(folder) {
        if path.file_name().and_then(|name| name.to_str()?.strip_suffix(SUFFIX)).is_some_and(is_draft)
            && path.symlink_metadata().is_ok_and(|own| own.is_file())
            && let Ok(file) = File::options().write(true).open(&path)
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(&path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_write_clears_the_drafts_of_dead_writers_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for name in [".tmpAb12Cd.partial", "a.partial", ".partial"] {
            fs::write(path(name), "half").unwrap();
        }
        replace_file(&path("a"), |out| write_file(&path("b"), b"inner").and(out.write_all(b"outer")))
            .unwrap();
        assert_eq!(names(folder.path()), [".partial", "a", "a.partial", "b"]);
        assert_eq!(fs::read(path("a")).unwrap(), b"outer");
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        write_file(&path, b"old").unwrap();
        assert!(replace_file(&path, |out| out.write_all(b"new").and(Err(io::Error::other("full")))).is_err());
        assert_eq!((names(folder.path()), fs::read(path).unwrap()), (vec!["a".into()], b"old".to_vec()));
    }
}
