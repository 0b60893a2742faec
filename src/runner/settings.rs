//! `run.toml`: everything that is needed to repeat a run, and how two runs differ.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use toml::Value;

use super::locations;
use super::upgrades::Upgrade;
use super::versions::LeagueSettings;
use crate::arena::fingerprints::Hashes;
use crate::arena::schedule::{Plan, Schedule};
use crate::arena::tally::Setup;
use crate::arena::{Bot, Error, MatchConfig, Result, refuse};
use crate::engine::BENCH_NODES;
use crate::report::Anchors;
use crate::stats::Sprt;
use crate::suggest::excerpt;
use crate::text_file;

const FORMAT: i64 = 1;
const LARGEST_FILE: u64 = 256 << 20;
const MOST_DIFFERENCES_NAMED: usize = 12;
const HEADING: &str = "# To play this run again: yote-runner run --config run.toml --out NEW_FOLDER\n\n";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub(super) format: i64,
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
    /// For each outside bot, the files among those that it writes itself. Their hashes do not count.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) written: BTreeMap<String, BTreeSet<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) upgrades: Vec<Upgrade>,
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
            written: BTreeMap::new(),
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
        #[derive(Deserialize)]
        struct Versioned {
            format: i64,
        }
        let text = text_file::read(path, LARGEST_FILE).map_err(Error::bad_input)?;
        let settings = toml::from_str::<Self>(&text);
        let format = match &settings {
            Ok(settings) => settings.format,
            Err(_) => toml::from_str(&text).map_or(FORMAT, |file: Versioned| file.format),
        };
        if format != FORMAT {
            refuse!("{} has format {format}, and this program reads format {FORMAT}", path.display());
        }
        let settings = settings.map_err(|error| {
            let line =
                1 + text.bytes().take(error.span().unwrap_or_default().start).filter(|&b| b == b'\n').count();
            Error::BadInput(format!("{}, line {line}: {}", path.display(), error.message()))
        })?;
        settings.validate().map_err(|cause| Error::BadInput(format!("{}: {cause}", path.display())))?;
        Ok(settings)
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
        let text = toml::to_string_pretty(self);
        Ok(HEADING.to_owned()
            + &text.map_err(|error| Error::BadInput(format!("cannot store the run: {error}")))?)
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
            notes: [self.describe()].into_iter().chain(self.remarks()).collect(),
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
            let mut settings = Self { upgrades: Vec::new(), written: BTreeMap::new(), ..settings.clone() };
            settings.bots.iter_mut().for_each(locations::forget);
            settings.skipped.values_mut().for_each(String::clear);
            settings
        };
        Self::changes("", &bare(before), &bare(self))
    }

    /// The same for the part of the settings that is stored under `key`.
    pub(super) fn changes<T: Serialize>(key: &str, before: &T, after: &T) -> Option<String> {
        let ([before, after], mut lines) =
            ([before, after].map(|part| Value::try_from(part).ok()), Vec::new());
        compare(key, before.as_ref(), after.as_ref(), &mut lines);
        if lines.len() > MOST_DIFFERENCES_NAMED {
            lines[MOST_DIFFERENCES_NAMED] = "\n  and more".into();
            lines.truncate(MOST_DIFFERENCES_NAMED + 1);
        }
        (!lines.is_empty()).then(|| lines.concat())
    }
}

fn compare(key: &str, before: Option<&Value>, after: Option<&Value>, lines: &mut Vec<String>) {
    match (before, after) {
        _ if before == after || lines.len() > MOST_DIFFERENCES_NAMED => {}
        (Some(Value::Table(before)), Some(Value::Table(after))) => {
            for name in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                let key = if key.is_empty() { name.clone() } else { format!("{key}.{name}") };
                compare(&key, before.get(name), after.get(name), lines);
            }
        }
        (Some(Value::Array(before)), Some(Value::Array(after))) => {
            for at in 0..before.len().max(after.len()) {
                compare(&format!("{key}[{}]", at + 1), before.get(at), after.get(at), lines);
            }
        }
        _ => {
            let [before, after] = [before, after]
                .map(|value| value.map_or("nothing".into(), |value| excerpt(&value.to_string())));
            lines.push(format!("\n  {key}: {before} against {after}"));
        }
    }
}
