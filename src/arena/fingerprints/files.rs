//! The hashes of an outside bot's files.

use std::collections::BTreeSet;
use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::listing::Listing;
use super::search;
use crate::arena::Bot;
use crate::system::{entries, has_extension};

/// So much is read for one bot. Files beyond that are known by their lengths.
const MOST_BYTES: u64 = 4 << 30;

/// A file as it was before the bot started.
#[derive(Clone)]
pub(crate) struct BotFile {
    /// Its path in the bot's folder, or else its name: the same on any machine.
    pub(crate) key: String,
    /// Whether it is code, a net or tablebases, and so surely the bot's.
    pub(super) is_certain: bool,
    /// For the entry that lists the bot's files.
    listing: Option<Box<Listing>>,
    hash: String,
    pub(crate) path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
}

/// All that the bot may need, its own logs and caches too.
#[cfg(feature = "python")]
pub(crate) fn bot_paths(bot: &Bot) -> impl Iterator<Item = PathBuf> {
    search::programs(bot).chain(search::others(bot).files.into_keys())
}

/// The files that decide how the bot plays.
pub(crate) fn bot_files(bot: &Bot) -> Vec<BotFile> {
    let folder = bot.folder.as_ref().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let (mut files, mut room) = (Vec::<BotFile>::new(), MOST_BYTES);
    let (listing, mut named) = (Box::new(Listing::of(bot)), Vec::new());
    let programs = search::programs(bot).map(|path| (path, true));
    for (path, is_program) in programs.chain(listing.files.iter().map(|path| (path.clone(), false))) {
        let within = path.strip_prefix(&folder).ok().filter(|_| !is_program);
        let name = within.map(Path::as_os_str).or(path.file_name()).unwrap_or_default();
        let mut key = name.to_string_lossy().replace('\\', "/");
        while !is_program && files.iter().any(|file| file.key == key) {
            key.push('+');
        }
        let stamp = stamp(&path);
        let length = stamp.map_or(0, |(length, _)| length);
        let hash = room.checked_sub(length).inspect(|&rest| room = rest).and_then(|_| hash(&path, length));
        let hash = hash.unwrap_or_else(|| format!("{length} bytes"));
        let is_certain = search::is_code(&path);
        named.extend(listing.named.contains(&path).then(|| key.clone()));
        files.push(BotFile { key, is_certain, listing: None, hash, path, stamp });
    }
    // A file that is newer than a run has no hash there, so only this list shows it.
    let (key, hash) = (BotFile::LIST.into(), named.join(", "));
    files.push(BotFile { key, is_certain: false, listing: Some(listing), hash, path: folder, stamp: None });
    files
}

impl BotFile {
    pub(crate) const LIST: &str = "list of files";

    /// The net and the folders of tablebases of a built-in bot, which each of its players reads anew.
    pub(super) fn of_built_in(bot: &Bot) -> Vec<Self> {
        let file = |path: PathBuf| {
            let (stamp, key) = (stamp(&path), path.to_string_lossy().into());
            let hash = hash(&path, stamp?.0)?;
            Some(Self { key, is_certain: true, listing: None, hash, path, stamp })
        };
        let tables = bot.option("TablebasePath").into_iter().flat_map(env::split_paths);
        tables.chain(bot.option("EvalFile").map(PathBuf::from)).filter_map(file).collect()
    }

    pub(crate) fn entry(&self) -> (String, String) {
        (self.key.clone(), self.hash.clone())
    }

    /// Cheap while the file is not written.
    pub(super) fn has_changed(&mut self) -> bool {
        if let Some(listing) = &mut self.listing {
            return listing.new_file().map(|new| self.path = new).is_some();
        }
        let before = std::mem::replace(&mut self.stamp, stamp(&self.path));
        match before.zip(self.stamp) {
            _ if before == self.stamp => false,
            Some(((then, _), (now, _))) if then == now && now <= MOST_BYTES => {
                hash(&self.path, now).as_ref() != Some(&self.hash)
            }
            _ => true,
        }
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = path.metadata().ok()?;
    Some((if file.is_dir() { 0 } else { file.len() }, file.modified().ok()?))
}

/// A folder is known by the names of its tablebases.
fn hash(path: &Path, length: u64) -> Option<String> {
    if path.is_dir() {
        return Some(format!(
            "{:?}",
            BTreeSet::from_iter(entries(path).filter(|file| has_extension(file, "ytb yts")))
        ));
    }
    let (mut file, mut hash, mut chunk) =
        (File::open(path).ok()?.take(length), crc32fast::Hasher::new(), vec![0; 1 << 16]);
    while let count @ 1.. = file.read(&mut chunk).ok()? {
        hash.update(&chunk[..count]);
    }
    Some(format!("{:08x}", hash.finalize()))
}
