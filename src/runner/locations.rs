//! Where a bot's files lie. That may differ between machines and over time, because hashes say what they are.

use std::path::{self, Path, PathBuf};

use super::settings::{Settings, path_options};
use crate::arena::fingerprints::{BotFile, bot_files};
use crate::arena::{Bot, Result, refuse};

/// Whether this machine lacks the bot's folder, net or tablebases where the bot says that they are.
pub(super) fn is_elsewhere(bot: &Bot) -> bool {
    bot.folder.as_ref().is_some_and(|folder| !folder.exists())
        || path_options(&mut bot.clone()).any(|path| !Path::new(path).exists())
}

/// Looks for the files that are no longer where the run in `run` had them, as when it was played on other
/// machines. Says what it found. With `force`, an entrant may be lost.
pub(super) fn find_moved(settings: &mut Settings, run: &Path, force: bool) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for at in 0..settings.bots.len() {
        let known = settings.latest_hashes(&settings.bots[at].name).cloned().unwrap_or_default();
        let bot = &mut settings.bots[at];
        let mut found = Vec::new();
        for path in path_options(bot).filter(|path| !Path::new(path).exists()) {
            let file = Path::new(path).file_name();
            if let Some(place) = places(Path::new(path), run).find(|place| place.file_name() == file) {
                *path = place.to_string_lossy().into();
                found.push(place);
            }
        }
        if let Some(gone) = bot.folder.as_ref().filter(|folder| !folder.exists()) {
            let same_files = |folder: &PathBuf| {
                let files = bot_files(&Bot { folder: Some(folder.clone()), ..bot.clone() });
                let is_same =
                    |(key, hash): &(String, String)| key != BotFile::LIST && known.get(key) == Some(hash);
                files.iter().map(BotFile::entry).filter(is_same).count()
            };
            let best = places(gone, run).map(|folder| (same_files(&folder), folder)).max();
            let Some((1.., folder)) = best else {
                if force && bot.class.is_some() {
                    continue;
                }
                refuse!(
                    "{} was in {}, which is gone: give the command in the folder that holds it now, or set its \
                     'folder' in run.toml",
                    bot.name,
                    gone.display()
                );
            };
            let gone = gone.clone();
            for path in bot.read.iter_mut().chain(&mut bot.own).chain(&mut bot.class) {
                *path = moved_along(path, &gone, &folder);
            }
            found.push(bot.folder.insert(folder).clone());
        }
        notes.extend(
            found
                .iter()
                .map(|place| format!("{} has moved, and is taken from {}", bot.name, place.display())),
        );
    }
    Ok(notes)
}

/// Where `path` is now, if it has moved together with a folder.
fn moved_along(path: &Path, old: &Path, new: &Path) -> PathBuf {
    let moved = old
        .ancestors()
        .zip(new.ancestors())
        .find_map(|(old, new)| Some(new.join(path.strip_prefix(old).ok()?)));
    moved.filter(|moved| !path.exists() && moved.exists()).unwrap_or_else(|| path.into())
}

/// Whatever exists with an end of `old` as its path, from the current folder, the run's, or the one above that.
fn places(old: &Path, run: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let run = path::absolute(run).unwrap_or_default();
    let bases = [path::absolute(".").unwrap_or_default(), run.parent().unwrap_or(&run).into(), run];
    let ends: Vec<PathBuf> =
        (1..=old.iter().count()).map(|skipped| old.iter().skip(skipped).collect()).collect();
    let within = move |end: PathBuf| bases.clone().map(|base| base.join(&end).components().collect());
    ends.into_iter().flat_map(within).filter(|place: &PathBuf| place.exists())
}
