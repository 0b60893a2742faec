//! Stops a study whose bot's weights change, and keeps a bot's caches and logs from being taken for those.

use std::fs;
use std::path::PathBuf;

use crate::arena::Result;
use crate::arena::fingerprints::{BotFile, FileWatch};
use crate::store;

/// A bot that writes a cache or a log is expected to do so within so many batches, if only as its process ends.
const FIRST_BATCHES: u64 = 2;

/// It looks once more when it is dropped, which is to be after the bots have ended.
pub(super) struct WrittenFiles {
    /// The study's settings, whose `hashes` have the keys of the files.
    settings: PathBuf,
    watch: FileWatch,
    batches: u64,
}

impl WrittenFiles {
    /// Each file comes with the name of its bot.
    pub(super) fn new(settings: PathBuf, files: Vec<(String, BotFile)>) -> Self {
        Self { settings, watch: FileWatch::new(files), batches: 0 }
    }

    /// To be called after each batch of games, before it is recorded.
    pub(super) fn check(&mut self) -> Result<()> {
        self.batches += 1;
        self.watch.look(|_| self.batches <= FIRST_BATCHES).map(|written| self.forget(written))
    }

    /// Takes files out of the stored hashes. If that fails, going on needs `--force`.
    fn forget(&self, files: Vec<(String, BotFile)>) {
        for (_, file) in files {
            let (key, hash) = file.entry();
            let line = toml::Table::from_iter([(key, hash.into())]).to_string();
            if let Ok(text) = fs::read_to_string(&self.settings) {
                let _ = store::save(&self.settings, text.replace(&format!("\n{line}"), "\n"));
            }
        }
    }
}

impl Drop for WrittenFiles {
    fn drop(&mut self) {
        let written = self.watch.last_look();
        self.forget(written);
    }
}
