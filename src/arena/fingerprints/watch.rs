//! Notices a bot's files changing while it plays.

use super::BotFile;
use crate::arena::{Error, Result};

/// Each file comes with the name of its bot.
#[derive(Default)]
pub(crate) struct FileWatch(pub(crate) Vec<(String, BotFile)>);

impl FileWatch {
    /// Watches only those of the data files that `counts` says are known to be a bot's.
    pub(crate) fn retain(&mut self, counts: impl Fn(&str, &str) -> bool) {
        self.0.retain(|(bot, file)| file.is_certain || counts(bot, &file.key));
    }

    /// After an error, no game that has ended since the last look may be recorded.
    pub(crate) fn look(&mut self) -> Result<()> {
        let Some((bot, file)) = self.0.extract_if(.., |(_, file)| file.has_changed()).next() else {
            return Ok(());
        };
        let hint = if file.is_certain { "" } else { REMEDIES };
        Err(Error::Failed(format!(
            "{} has changed in mid-run, so {bot} would be two players; no game since then is recorded{hint}",
            file.path.display()
        )))
    }
}

const REMEDIES: &str = ". Undo the change, or resume with --force. If the file has no effect on play, end its name in \
                        .log or .cache, or list it under 'ignore' in the bot file, and begin anew";
