//! Which of the files that were found count, and whether others have joined them.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::search::{self, Found, Reason};
use crate::arena::Bot;
use crate::system::files_being_written;

/// Changes this close together can leave a folder with the same time.
const CLOCK_TICK: Duration = Duration::from_millis(20);

/// A bot's files other than its programs.
#[derive(Clone)]
pub(super) struct Listing {
    bot: Bot,
    pub(super) files: BTreeSet<PathBuf>,
    /// Those that the bot surely means. A new one of these makes another player.
    pub(super) named: BTreeSet<PathBuf>,
    /// With their times, or `None` where one may have changed unseen during the search.
    folders: Vec<(PathBuf, Option<SystemTime>)>,
}

impl Listing {
    pub(super) fn of(bot: &Bot) -> Self {
        let begun = SystemTime::now();
        let Found { mut files, folders } = search::others(bot);
        let folder = bot.folder.clone().unwrap_or_default();
        let [read, ignore] = [&bot.read, &bot.ignore].map(|paths| {
            Vec::from_iter(paths.iter().filter_map(|path| folder.join(path).canonicalize().ok()))
        });
        let open = LazyCell::new(files_being_written);
        files.retain(|path, reason| {
            let closest = |paths: &[PathBuf]| paths.iter().filter(|own| path.starts_with(own)).max().cloned();
            let is_ignored = closest(&ignore).is_some() && closest(&ignore) >= closest(&read);
            // The runner's own output may go to a file that the bot seems to mention.
            let is_output = *reason == Reason::Guessed
                && !search::is_weights(path)
                && (path.metadata().is_ok_and(|file| file.len() == 0) || open.contains(path));
            search::is_code(path) || !is_ignored && !is_output
        });
        let named =
            files.iter().filter(|(_, reason)| **reason > Reason::Guessed).map(|(path, _)| path.clone());
        let is_settled = |time: &SystemTime| !(begun - CLOCK_TICK..=SystemTime::now()).contains(time);
        let time = |folder: &Path| modified(folder).filter(is_settled);
        Self {
            bot: bot.clone(),
            named: named.collect(),
            files: files.into_keys().collect(),
            folders: folders.into_iter().map(|folder| (folder.clone(), time(&folder))).collect(),
        }
    }

    /// A file that the bot would find now and did not before, as a new checkpoint is, or the new target of a
    /// link. Cheap while no folder is written.
    pub(super) fn new_file(&mut self) -> Option<PathBuf> {
        if self.folders.iter().all(|(folder, then)| modified(folder) == *then) {
            return None;
        }
        let before = std::mem::replace(self, Self::of(&self.bot));
        self.named.difference(&before.named).next().cloned()
    }
}

fn modified(folder: &Path) -> Option<SystemTime> {
    folder.metadata().and_then(|folder| folder.modified()).ok()
}
