//! Notices a bot's files changing while it plays, and tells its caches and logs from its weights.

use super::BotFile;
use crate::arena::{Error, Result};
use crate::system;

#[derive(Default)]
pub(crate) struct FileWatch {
    /// Each with the name of its bot.
    files: Vec<(String, BotFile)>,
    /// Those that some program was already writing, as it does the runner's own output.
    logs: Vec<(String, BotFile)>,
}

impl FileWatch {
    pub(crate) fn new(mut files: Vec<(String, BotFile)>) -> Self {
        let has_data = files.iter().any(|(_, file)| file.may_be_log);
        let open = if has_data { system::files_being_written() } else { Default::default() };
        let logs = files.extract_if(.., |(_, file)| file.may_be_log && open.contains(&file.path)).collect();
        Self { files, logs }
    }

    /// Watches only those of the data files that `counts` says are known to be a bot's.
    pub(crate) fn retain(&mut self, counts: impl Fn(&str, &str) -> bool) {
        for files in [&mut self.files, &mut self.logs] {
            files.retain(|(bot, file)| file.is_certain || counts(bot, &file.key));
        }
    }

    /// Gives the files that have turned out to be caches or logs: a bot that could write one does so from its
    /// first games on, while it `is_new`. Any other change is an error, and no game that has ended since
    /// the last look may then be recorded.
    pub(crate) fn look(&mut self, is_new: impl Fn(&str) -> bool) -> Result<Vec<(String, BotFile)>> {
        let mut changed = Vec::from_iter(self.files.extract_if(.., |(_, file)| file.has_changed()));
        if let Some((bot, file)) = changed.iter().find(|(bot, file)| !(file.may_be_cache && is_new(bot))) {
            let hint =
                if file.may_be_cache { ". If it is no weights, end its name in .log or .cache" } else { "" };
            return Err(Error::Failed(format!(
                "{} has changed in mid-run, so {bot} would be two players; no game since then is recorded{hint}",
                file.path.display()
            )));
        }
        changed.extend(self.logs.extract_if(.., |(_, file)| file.has_changed()));
        Ok(changed)
    }

    /// The caches and logs that were written as the bots ended.
    pub(crate) fn last_look(&mut self) -> Vec<(String, BotFile)> {
        self.files.retain(|(_, file)| file.may_be_cache);
        self.look(|_| true).unwrap_or_default()
    }
}
