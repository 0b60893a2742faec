//! `calibrate`: the value of an option or limit at which a bot makes a given result against another.

mod curve;
mod finder;
mod games;
mod plan;
mod target;

use std::collections::BTreeMap;
use std::path::Path;

use finder::{End, Estimate, Finder, Step};
use games::Games;
pub(crate) use plan::{Calibration, bot_file};
pub(crate) use target::Target;

use super::NO_ADJUDICATION;
use crate::arena::fingerprints::BotFile;
use crate::arena::{Arena, Error, Result};
use crate::stats::ELO_PER_LOGIT;
use crate::store::NewFile;

pub(crate) struct Calibrated {
    /// The value and its result, each with its interval.
    pub(crate) summary: String,
    pub(crate) warnings: Vec<String>,
}

impl Calibration {
    /// Writes the bot file `out`, going on from where an earlier try stopped, if `force`d even with changed
    /// bots. `report` hears of the games played and of the latest batch.
    pub(crate) fn run(
        mut self,
        out: &Path,
        threads: usize,
        force: bool,
        report: &mut dyn FnMut(u64, String),
    ) -> Result<Calibrated> {
        let (file, mut arena) = (NewFile::check(out)?, Arena::new(&self.config, threads)?);
        let files = self.vet(&mut arena)?;
        let (seats, mut played) =
            (self.config.seats(), Games::open(&self, out, (arena, files), threads, force)?);
        let mut finder =
            Finder::new(self.range, self.target.rate(seats), f64::from(self.precision) / ELO_PER_LOGIT);
        let most_groups = u64::from(self.most_games).div_ceil(seats as u64);
        let found = loop {
            let (value, groups) = match finder.next() {
                _ if played.duplicates.is_exhausted() => break played.duplicates.check().map(|()| None),
                Step::Play { value, groups } if played.groups < most_groups => {
                    (value, groups.min(most_groups - played.groups))
                }
                Step::Play { .. } => break Ok(finder.estimate()),
                Step::Found(estimate) => break Ok(Some(estimate)),
                Step::OutOfRange(nearer) => break Err(self.out_of_range(nearer, &finder, &played)),
            };
            let (value, results) = played.batch(value, groups)?;
            let (mean, games) = (results.iter().sum::<f64>() / results.len() as f64, results.len() * seats);
            let result = format!("{} in {games} games", self.target.labelled(mean, seats));
            report(played.groups * seats as u64, format!("{}: {result}", self.setting(value)));
            finder.record(value, results, played.duplicates.design_effect());
        };
        let outcome = match found {
            Ok(Some(estimate)) => {
                let calibrated = self.conclude(estimate, finder.groups(), &played);
                file.write(&self.bot_text(estimate.value, &calibrated.summary, out)?)?;
                Ok(calibrated)
            }
            // The games are kept, for a try with more.
            Ok(None) => {
                let (games, name) = (played.groups * seats as u64, &self.name);
                let cause =
                    format!("{games} games are too few to show where {name} meets the target; raise --games");
                return Err(Error::Failed(cause));
            }
            Err(refusal) => Err(refusal),
        };
        played.discard();
        outcome
    }

    /// Checks that the bot takes both ends of the range, and takes the hashes. Gives the bots' files.
    fn vet(&mut self, arena: &mut Arena) -> Result<Vec<(String, BotFile)>> {
        let bots = [self.bot_at(self.range.low)?, self.reference.clone(), self.bot_at(self.range.high)?];
        let (mut hashes, mut files) = (BTreeMap::new(), Vec::new());
        for ((fingerprints, bot), role) in
            arena.vet(&bots)?.into_iter().zip(&bots).zip(["bot", "reference", "bot"])
        {
            let fingerprints = fingerprints
                .map_err(|cause| Error::BadInput(format!("{} cannot play: {cause}", bot.name)))?;
            hashes
                .extend(fingerprints.hashes.into_iter().map(|(name, hash)| (format!("{role} {name}"), hash)));
            for mut file in fingerprints.files {
                file.key = format!("{role} {}", file.key);
                files.push((bot.name.clone(), file));
            }
        }
        self.hashes = hashes;
        Ok(files)
    }

    fn setting(&self, value: f64) -> String {
        format!("{}={}", self.name, self.range.text(value))
    }

    /// The ends have had only enough games to show that they miss, so their figures need intervals.
    fn out_of_range(&self, nearer: End, finder: &Finder, played: &Games) -> Error {
        let (seats, Self { target, name, range, .. }) = (self.config.seats(), self);
        let gives = |End { value, rate, groups }: End| {
            let [low, high] = [rate.low, rate.high].map(|rate| target.figure(rate, seats));
            let result = match rate.mean {
                0.0 => format!("{} or less (95% bound", target.labelled(rate.high, seats)),
                1.0 => format!("{} or more (95% bound", target.labelled(rate.low, seats)),
                mean => format!("{} (95% interval {low} to {high}", target.labelled(mean, seats)),
            };
            format!("{} gives {result}, from {} games)", self.setting(value), groups * seats as u64)
        };
        let other = finder.ends().filter(|end| end.value != nearer.value);
        let parts = [nearer].into_iter().chain(other).map(gives).chain(warnings(played));
        let parts = parts.collect::<Vec<_>>().join("; ");
        Error::BadInput(format!("the target {target} is out of range for {name}={range}: {parts}"))
    }

    fn conclude(&self, estimate: Estimate, groups: u64, played: &Games) -> Calibrated {
        let (seats, Estimate { value, interval, rate, error95 }) = (self.config.seats(), estimate);
        let [low, high] = [rate.low, rate.high].map(|rate| self.target.figure(rate, seats));
        let summary = format!(
            "{} (95% interval {} to {}) gives {} ({low} to {high}) against {}, from {} games",
            self.setting(value),
            self.range.text(interval.0),
            self.range.text(interval.1),
            self.target.labelled(rate.mean, seats),
            self.reference.name,
            groups * seats as u64,
        );
        let mut warnings = Vec::from_iter(warnings(played));
        warnings.extend(self.config.adjudication.map(|_| NO_ADJUDICATION.into()));
        if ELO_PER_LOGIT * error95 > f64::from(self.precision) {
            warnings.push(format!(
                "the games ran out at a precision of {:.0} Elo; raise --games",
                ELO_PER_LOGIT * error95
            ));
        }
        if !(rate.low..=rate.high).contains(&self.target.rate(seats)) {
            warnings.push(match value == self.range.low || value == self.range.high {
                true => format!("{} may be out of range: this end of the range comes nearest", self.target),
                false => format!("no value meets {} closely: this one comes nearest", self.target),
            });
        }
        Calibrated { summary, warnings }
    }

    /// The bot is named after its file, and has the limit under which it was measured.
    fn bot_text(&self, value: f64, summary: &str, out: &Path) -> Result<String> {
        let mut bot = self.bot_at(value)?;
        bot.limit = bot.limit_or(self.config.limit);
        bot.name = out.file_stem().map_or(bot.name, |stem| stem.to_string_lossy().into());
        Ok(format!("# Calibrated: {}\n# {summary}\n{}", self.heading(), bot.to_file_text(out)))
    }
}

fn warnings(played: &Games) -> impl Iterator<Item = String> {
    let forfeits = (played.forfeits > 0).then(|| {
        format!("{} forfeits were counted as results; 'yote-runner run' shows their causes", played.forfeits)
    });
    forfeits.into_iter().chain(played.duplicates.warning())
}
