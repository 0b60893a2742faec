//! `tune.toml`: everything that fixes the course of a tuning.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::spsa::{Parameter, Spsa};
use crate::arena::players::declared_by;
use crate::arena::{Bot, Error, MatchConfig, Result};
use crate::games::tunables;
use crate::store::settings;
use crate::studies::Range;
use crate::studies::effect::{check_effect, effect};
use crate::suggest::{excerpt, nearest};

const FORMAT: u32 = 1;
const LARGEST_BATCH: u64 = 100_000;
const MOST_GAMES: u64 = 1_000_000_000;
const STEPS_IN_RANGE: f64 = 20.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub(super) format: u32,
    pub(super) iterations: u64,
    /// In each iteration.
    pub(super) groups: u64,
    pub(super) rate: f64,
    pub(super) parameters: Vec<Parameter>,
    pub(super) play: MatchConfig,
    pub(super) bot: Bot,
    /// Of the bot's nets, tablebases or program files, and of how it plays.
    #[serde(default)]
    pub(super) hashes: BTreeMap<String, String>,
}

impl Plan {
    /// `games` in all and the `batch` of each iteration are rounded up.
    pub(crate) fn new(
        bot: Bot,
        vary: &[String],
        play: MatchConfig,
        games: u64,
        batch: u64,
        rate: Option<f64>,
    ) -> Result<Self> {
        let parameters = vary
            .iter()
            .map(|spec| parameter(spec, &bot, &play).map_err(Error::BadInput))
            .collect::<Result<_>>()?;
        let seats = play.seats() as u64;
        let groups = batch.clamp(1, LARGEST_BATCH).div_ceil(seats);
        let (iterations, rate) = (games.div_ceil(groups * seats), rate.unwrap_or(Spsa::usual_rate(games)));
        let plan =
            Self { format: FORMAT, iterations, groups, rate, parameters, play, bot, hashes: BTreeMap::new() };
        plan.validate().map_err(Error::BadInput)?;
        plan.check_effects()?;
        Ok(plan)
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        settings::read(path, FORMAT, Self::validate)
    }

    fn validate(&self) -> Result<(), String> {
        if self.groups > LARGEST_BATCH
            || !(1..=MOST_GAMES).contains(&self.iterations.saturating_mul(self.batch()))
        {
            return Err(format!(
                "a tuning takes 1 to {MOST_GAMES} games, and up to {LARGEST_BATCH} at a time"
            ));
        }
        if !(self.rate > 0.0 && self.rate <= 1.0) {
            return Err(format!("the rate must be above 0 and at most 1, not {}", self.rate));
        }
        let mut names = HashSet::new();
        for Parameter { name, range, start, step } in &self.parameters {
            if !names.insert(name.to_lowercase()) {
                return Err(format!("{} is varied twice", excerpt(name)));
            } else if !range.contains(*start) {
                return Err(format!("{} starts at {start}, outside {range}", excerpt(name)));
            } else if !(*step > 0.0 && *step <= range.width()) {
                return Err(format!("the step of {} must be above 0 and fit in {range}", excerpt(name)));
            }
        }
        self.bot.validate()?;
        self.play.validate()
    }

    /// Refuses an option of the built-in engine that does nothing at the start, nor with any one value at an
    /// end of its range.
    fn check_effects(&self) -> Result<()> {
        let start = Vec::from_iter(self.parameters.iter().map(|parameter| parameter.start));
        let mut bots = vec![self.bot_with(start.clone())?];
        for (at, Parameter { range, .. }) in self.parameters.iter().enumerate() {
            for end in [range.low, range.high] {
                bots.push(self.bot_with([&start[..at], &[end], &start[at + 1..]].concat())?);
            }
        }
        self.parameters.iter().try_for_each(|parameter| check_effect(&bots, &parameter.name, &self.play))
    }

    /// The games of one iteration.
    pub(super) fn batch(&self) -> u64 {
        self.groups * self.play.seats() as u64
    }

    pub(super) fn bot_with(&self, values: impl IntoIterator<Item = f64>) -> Result<Bot> {
        let mut bot = self.bot.clone();
        for (parameter, value) in self.parameters.iter().zip(values) {
            bot.set(&parameter.name, &parameter.range.text(value)).map_err(Error::BadInput)?;
        }
        Ok(bot)
    }
}

/// Reads `NAME=LOW..HIGH:START:STEP`. All but the name may be left out for a parameter of the built-in engine,
/// or an option that an outside bot declares with its range.
fn parameter(spec: &str, bot: &Bot, play: &MatchConfig) -> Result<Parameter, String> {
    let (name, rest) = spec.split_once('=').unwrap_or((spec, ""));
    let (name, mut parts) = (name.trim(), rest.splitn(3, ':').map(str::trim));
    let own = tunables().find(|tunable| bot.is_built_in() && tunable.name.eq_ignore_ascii_case(name));
    let given = parts.next().filter(|text| !text.is_empty());
    let declared = given.is_none().then(|| declared_by(bot, play)?.range(name)).flatten();
    let range: Range = match (given.or(declared.as_ref().map(|own| &*own.0)), own) {
        (Some(text), _) => text.parse()?,
        (None, Some(tunable)) => Range::whole(tunable.min.into(), tunable.max.into()),
        (None, None) => {
            let nearest = nearest(name, tunables().map(|tunable| tunable.name)).filter(|_| bot.is_built_in());
            let hint = nearest.map(|nearest| format!("; the nearest parameter with its own is '{nearest}'"));
            return Err(format!(
                "'{0}' needs a range, as in {0}=0..100{1}",
                excerpt(name),
                hint.unwrap_or_default()
            ));
        }
    };
    let mut number = || match parts.next().filter(|text| !text.is_empty()) {
        Some(text) => text
            .parse()
            .map(Some)
            .map_err(|_| format!("'{}' in --vary {} is not a number", excerpt(text), excerpt(spec))),
        None => Ok(None),
    };
    let default = own.map(|tunable| effect(bot, name, play).ok().flatten().unwrap_or(tunable.default));
    let present = bot.option(name).and_then(|value| value.parse().ok()).or(default.map(f64::from));
    let present = present.or(declared.map(|own| own.1));
    let start = number()?.unwrap_or(range.clamp(present.unwrap_or(range.low + range.width() / 2.0)));
    // Less than a half would often give both sides the same whole number.
    let step = number()?.unwrap_or((range.width() / STEPS_IN_RANGE).max(if range.whole { 0.5 } else { 0.0 }));
    Ok(Parameter { name: own.map_or(name, |tunable| tunable.name).into(), range, start, step })
}
