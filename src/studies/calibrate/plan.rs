//! `calibrate.toml`: the settings of a calibration, kept until it is finished.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Target;
use crate::arena::{Bot, Error, MatchConfig, Result};
use crate::store::settings;
use crate::studies::{Range, effect};

const EXTENSION: &str = "calibration";
pub(super) const PLAN: &str = "calibrate.toml";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Calibration {
    pub(crate) format: u32,
    pub(crate) name: String,
    pub(crate) range: Range,
    #[serde(with = "crate::arena::as_text")]
    pub(crate) target: Target,
    /// The half-width wanted of the result's 95% interval, in Elo.
    pub(crate) precision: u16,
    pub(crate) most_games: u32,
    #[serde(rename = "terms")]
    pub(crate) config: MatchConfig,
    pub(crate) bot: Bot,
    /// It fills every other seat.
    pub(crate) reference: Bot,
    /// Of the nets, tablebases or program files of both, and of how they play. `run` takes them.
    pub(crate) hashes: BTreeMap<String, String>,
}

impl Calibration {
    pub(crate) const FORMAT: u32 = 1;

    /// The settings of a calibration that was to write `out` and was stopped.
    pub(crate) fn unfinished(out: &Path) -> Result<Option<Self>> {
        let path = plan_file(out);
        let validate =
            |own: &Self| own.bot.validate().and(own.reference.validate()).and(own.config.validate());
        path.exists().then(|| settings::read(&path, Self::FORMAT, validate)).transpose()
    }

    pub(crate) fn heading(&self) -> String {
        let Self { bot, reference, name, target, config, .. } = self;
        let (rules, limit, seed) = (config.rules, reference.limit_or(config.limit), config.seed);
        format!(
            "{name} of {} for {target} against {} ({limit}) in {rules}, seed {seed}",
            bot.name, reference.name
        )
    }

    /// Refuses an option that does nothing at either end of its range.
    pub(crate) fn check_effect(&self) -> Result<()> {
        let ends = [self.bot_at(self.range.low)?, self.bot_at(self.range.high)?];
        effect::check_effect(&ends, &self.name, &self.config)
    }

    pub(super) fn bot_at(&self, value: f64) -> Result<Bot> {
        let mut bot = self.bot.clone();
        bot.set(&self.name, &self.range.text(value)).map_err(Error::BadInput)?;
        Ok(bot)
    }
}

/// The file that holds the settings of the unfinished calibration of `out`.
pub(super) fn plan_file(out: &Path) -> PathBuf {
    let mut folder = out.as_os_str().to_owned();
    folder.push(format!(".{EXTENSION}"));
    Path::new(&folder).join(PLAN)
}

/// The bot file that `path` is, or whose unfinished calibration it holds.
pub(crate) fn bot_file(path: &Path) -> PathBuf {
    if path.extension().is_some_and(|own| own == EXTENSION) { path.with_extension("") } else { path.into() }
}
