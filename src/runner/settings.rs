//! `run.toml`: everything that is needed to repeat a run, and how two runs differ.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::bots::is_path_option;
use super::versions::LeagueSettings;
use crate::arena::fingerprints::Hashes;
use crate::arena::schedule::{Plan, Schedule};
use crate::arena::tally::Setup;
use crate::arena::{Bot, Error, MatchConfig, Result, refuse};
use crate::engine::BENCH_NODES;
use crate::report::{Anchors, without_folders};
use crate::stats::Sprt;
use crate::store::settings;

const FORMAT: u32 = 1;
const HEADING: &str = "# To play this run again: yote-runner run --config run.toml --out NEW_FOLDER\n\n";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub(super) format: u32,
    pub(super) version: String,
    pub(super) bench: u64,
    /// `ELO0,ELO1`.
    pub(crate) sprt: Option<String>,
    pub(crate) alpha: Option<f64>,
    pub(crate) beta: Option<f64>,
    pub(crate) anchor: Option<Anchors>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) record_moves: bool,
    /// The bots that could not play, each with the reason.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) skipped: BTreeMap<String, String>,
    pub(crate) schedule: Plan,
    pub(crate) play: MatchConfig,
    pub(crate) bots: Vec<Bot>,
    pub(super) league: Option<LeagueSettings>,
    /// For each bot, of its nets, tablebases or files, and of how it plays, as the run began.
    #[serde(default)]
    pub(super) hashes: BTreeMap<String, Hashes>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) upgrades: Vec<Upgrade>,
}

/// The run went on with `--force`, although some bots had changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Upgrade {
    pub(super) version: String,
    pub(super) bench: u64,
    pub(super) first_game: u64,
    pub(super) bots: Vec<String>,
    /// Those of the changed bots from then on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) hashes: BTreeMap<String, Hashes>,
}

impl Upgrade {
    pub(super) fn remark(&self) -> String {
        let (first_game, bots) = (self.first_game, self.bots.join(", "));
        format!("From game {first_game} on some bots had changed, so these ratings mix two engines: {bots}")
    }
}

impl Settings {
    pub(crate) fn new(bots: Vec<Bot>, play: MatchConfig, schedule: Plan) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            bench: BENCH_NODES,
            sprt: None,
            alpha: None,
            beta: None,
            anchor: None,
            record_moves: false,
            skipped: BTreeMap::new(),
            schedule,
            play,
            bots,
            league: None,
            hashes: BTreeMap::new(),
            upgrades: Vec::new(),
        }
    }

    /// The same run as this program would describe it, before its bots are vetted.
    pub(super) fn as_of_now(&self) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            bench: BENCH_NODES,
            upgrades: Vec::new(),
            ..self.clone()
        }
    }

    /// Raises the games for each line-up, or caps a test that had no cap. Says whether that is a change.
    pub(super) fn extend(&mut self, games: Option<u64>) -> Result<bool> {
        let (planned, seats) = (self.schedule.games, self.play.seats() as u64);
        let Some(games) = games else { return Ok(false) };
        if planned != Plan::ENDLESS && games.div_ceil(seats) < planned.div_ceil(seats) {
            refuse!(
                "--games {games} is fewer than the run's {planned}: it gives the new total for each line-up"
            );
        }
        if self.schedule.knockout && games.div_ceil(seats) != planned.div_ceil(seats) {
            refuse!("a knockout cannot be extended: its later stages rest on the ties as they ended");
        }
        self.schedule.games = if planned == Plan::ENDLESS { games } else { games.max(planned) };
        Ok(self.schedule.games != planned)
    }

    /// A shard plays its whole share, since it cannot know where the whole run would stop.
    pub(super) fn stops_at_verdict(&self) -> bool {
        self.sprt.is_some() && self.schedule.shard.is_none()
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        settings::read(path, FORMAT, Self::validate)
    }

    fn validate(&self) -> Result<(), String> {
        match &self.league {
            None => Bot::validate_all(&self.bots)?,
            Some(league) if league.versions.iter().map(|version| version.bot_name()).eq(self.names()) => {
                self.bots.iter().try_for_each(Bot::validate)?;
            }
            Some(_) => return Err("the league's versions are not its bots".into()),
        }
        self.play.validate()
    }

    pub(super) fn to_text(&self) -> Result<String> {
        Ok(HEADING.to_owned() + &settings::text(self)?)
    }

    /// Only for the settings of a league.
    pub(super) fn league(&self) -> &LeagueSettings {
        self.league.as_ref().expect("a league's settings are checked as it opens")
    }

    pub(super) fn league_mut(&mut self) -> &mut LeagueSettings {
        self.league.get_or_insert_default()
    }

    pub(super) fn is_timed(&self) -> bool {
        self.bots.iter().any(|bot| bot.limit_or(self.play.limit).is_timed())
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.bots.iter().map(|bot| bot.name.clone()).collect()
    }

    pub(super) fn fixtures(&self) -> Result<Schedule> {
        if self.schedule.shard.is_some() && self.schedule.games == Plan::ENDLESS {
            refuse!("a shard cannot know where the test stops, so it needs a number of games");
        }
        Schedule::new(&self.schedule, self.bots.len(), self.play.seats(), self.play.seed)
    }

    /// What the tally is to know.
    pub(super) fn setup(&self) -> Result<Setup> {
        let test = |bounds: &str| match (bounds.parse::<Sprt>(), self.alpha, self.beta) {
            (test, None, None) => test,
            (test, alpha, beta) => test?.with_errors(alpha.unwrap_or(0.05), beta.unwrap_or(0.05)),
        };
        let sprt = self.sprt.as_deref().map(test).transpose().map_err(Error::bad_input)?;
        let (bots, seats) = (self.bots.len(), self.play.seats());
        if sprt.is_some() && (bots, seats) != (2, 2) {
            refuse!("--sprt needs two bots and two seats, and this run has {bots} bots and {seats} seats");
        }
        Ok(Setup {
            anchors: self.anchor.as_ref().map_or(Ok(Vec::new()), |anchors| anchors.among(&self.names()))?,
            names: self.names(),
            sprt,
            lacks_seats: false,
            title: self.play.rules.to_string(),
            notes: [self.describe()]
                .into_iter()
                .chain(self.remarks().map(|remark| without_folders(&remark)))
                .collect(),
            has_chance: self.play.has_chance(),
            openings: self.play.openings.len(),
        })
    }

    /// What a reader of the results must know about the bots.
    pub(super) fn remarks(&self) -> impl Iterator<Item = String> {
        let skipped = self.skipped.iter().map(|(name, cause)| format!("{name} was left out: {cause}"));
        skipped.chain(self.upgrades.iter().map(Upgrade::remark))
    }

    /// The limit, the openings and the shard, in a line. It is published, so it must not give the seed.
    pub(super) fn describe(&self) -> String {
        let MatchConfig { limit, openings, .. } = &self.play;
        let book = match openings.len() {
            0 => String::new(),
            1 => ", one opening".into(),
            lines => format!(", {lines} openings"),
        };
        let limit = match self.bots.iter().filter(|bot| !bot.limit.is_empty()).count() {
            0 => limit.to_string(),
            own if own == self.bots.len() => "the bots' own limits".into(),
            _ => format!("{limit} or a bot's own limit"),
        };
        let shard = self.schedule.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let adjudicated = if self.play.adjudication.is_some() { ", adjudicated" } else { "" };
        format!("{limit}{book}{adjudicated}{shard}")
    }

    /// A line for each setting that is not as in `before`, or `None` when all are. Where a bot's
    /// files lie is no setting: it may differ between machines.
    pub(super) fn changes_from(&self, before: &Self) -> Option<String> {
        let bare = |settings: &Self| {
            let mut settings = Self { upgrades: Vec::new(), ..settings.clone() };
            settings.bots.iter_mut().for_each(forget_paths);
            settings.skipped.values_mut().for_each(String::clear);
            settings
        };
        settings::changes("", &bare(before), &bare(self))
    }
}

/// The values of a built-in bot's options that name a file or folder.
pub(super) fn path_options(bot: &mut Bot) -> impl Iterator<Item = &mut String> {
    let is_built_in = bot.is_built_in();
    bot.options
        .iter_mut()
        .filter(move |(name, path)| is_built_in && is_path_option(name) && Path::new(path).is_absolute())
        .map(|(_, path)| path)
}

fn forget_paths(bot: &mut Bot) {
    bot.forget_places();
    path_options(bot).for_each(String::clear);
}
