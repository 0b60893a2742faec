//! Tells an outside bot's caches and logs from its weights: the first change while it plays.

use std::time::{Duration, Instant};

use super::Settings;
use crate::arena::fingerprints::BotFile;

const LONGEST_PAUSE: Duration = Duration::from_secs(10);

pub(super) struct FileWatch {
    /// Each with the name of its bot.
    files: Vec<(String, BotFile)>,
    begun: Instant,
    next_look: Instant,
}

impl FileWatch {
    pub(super) fn new(files: Vec<(String, BotFile)>) -> Self {
        Self { files, begun: Instant::now(), next_look: Instant::now() }
    }

    /// It looks often at first, so that even an early kill leaves a bot's log known as one.
    pub(super) fn is_due(&self) -> bool {
        !self.files.is_empty() && Instant::now() >= self.next_look
    }

    /// Notes in `settings` the files that have changed since the bots started, and says so.
    pub(super) fn look(&mut self, settings: &mut Settings) -> Vec<String> {
        self.next_look = Instant::now() + (self.begun.elapsed() / 4).min(LONGEST_PAUSE);
        let mut warnings = Vec::new();
        for (bot, file) in self.files.extract_if(.., |(_, file)| file.has_changed()) {
            let key = &file.key;
            if !settings.latest_hashes(&bot).is_some_and(|hashes| hashes.contains_key(key)) {
                continue;
            } else if !file.may_be_cache {
                warnings.push(format!("{key} has changed in mid-run, so {bot} may now be two players"));
            } else if settings.written.entry(bot.clone()).or_default().insert(key.clone()) {
                warnings.push(format!(
                    "{key} has changed while {bot} played, so it is taken for a cache or log, not for weights"
                ));
            }
        }
        warnings
    }
}
