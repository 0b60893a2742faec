//! An outside bot's file that changes while it plays is its cache or log, and must not keep a study from going on.

use std::fs;
use std::path::PathBuf;

use crate::arena::fingerprints::BotFile;
use crate::store;

/// It looks once more when it is dropped, which is to be after the bots have ended.
pub(super) struct WrittenFiles {
    /// The study's settings, whose `hashes` have the keys of `files`.
    pub(super) settings: PathBuf,
    pub(super) files: Vec<BotFile>,
}

impl WrittenFiles {
    /// Takes the files that have changed out of the stored hashes. If that fails, going on needs `--force`.
    pub(super) fn forget(&mut self) {
        for file in self.files.extract_if(.., |file| file.may_be_cache && file.has_changed()) {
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
        self.forget();
    }
}
