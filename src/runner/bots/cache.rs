//! Where built copies of entries are kept outside leagues, and for how long.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::absolute;
use super::kind::file_name;
use crate::arena::Bot;
use crate::system::{Lock, entries};

/// Written last into a copy. It names the program that the build made, if any, and its time is that of the last use.
pub(super) const READY: &str = "ready";
const LONGEST_DISUSE: Duration = Duration::from_secs(90 * 24 * 60 * 60);

/// The folder above it may hold other things.
pub(super) fn folder() -> PathBuf {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let cache = named.chain(env::home_dir().map(|home| home.join(".cache"))).find(|path| path.is_absolute());
    let system = format!("yote-engine/builds-{}-{}", env::consts::OS, env::consts::ARCH);
    cache.unwrap_or_else(env::temp_dir).join(system)
}

/// Whoever makes or deletes `copy` holds this.
pub(super) fn lock_of(copy: &Path) -> PathBuf {
    copy.with_file_name(format!(".{}.lock", file_name(copy)))
}

pub(super) fn touch(copy: &Path) {
    let _ = File::options()
        .write(true)
        .open(copy.join(READY))
        .and_then(|file| file.set_modified(SystemTime::now()));
}

/// Keeps the copy from which a stored bot plays, if it has one.
pub(crate) fn mark_used(bot: &Bot) {
    let (cache, above) = (absolute(&folder()), bot.folder.iter().flat_map(|folder| folder.ancestors()));
    above.filter(|copy| copy.parent() == Some(&cache)).for_each(touch);
}

/// Deletes the copies that have long not been used.
pub(super) fn prune() {
    let is_stale = |copy: &PathBuf| {
        let used = copy.join(READY).metadata().or_else(|_| copy.metadata()).and_then(|own| own.modified());
        copy.is_dir() && used.is_ok_and(|used| used.elapsed().is_ok_and(|disuse| disuse > LONGEST_DISUSE))
    };
    for copy in entries(&folder()).filter(is_stale) {
        if let Ok(Some(_lock)) = Lock::take(&lock_of(&copy)) {
            // What cannot be deleted must not pass for a whole copy.
            let _ = fs::remove_file(copy.join(READY));
            let _ = fs::remove_dir_all(&copy);
            let _ = fs::remove_file(lock_of(&copy));
        }
    }
}
