//! The games of a calibration, kept beside the bot file to come so that a stopped one can go on.

use std::fs;
use std::path::{Path, PathBuf};

use super::plan::{Calibration, PLAN, plan_file};
use crate::arena::fingerprints::{BotFile, FileWatch};
use crate::arena::record::GameRecord;
use crate::arena::{Arena, Group, Result};
use crate::report::cell;
use crate::store::{self, NewFile, ResumeLog, settings};
use crate::studies::Range;
use crate::studies::duplicates::{self, Duplicates};
use crate::system::Lock;

const GROUPS: &str = "groups.csv";
const HEADER: &str = "value,result,forfeits,games\n";
/// So many are played between two writes.
const GROUPS_FOR_EACH_THREAD: u64 = 16;

/// One group, from the side of the bot that is calibrated.
struct Sample {
    value: f64,
    result: f64,
    forfeits: usize,
    keys: Vec<u64>,
}

pub(super) struct Games<'a> {
    calibration: &'a Calibration,
    arena: Arena,
    watch: FileWatch,
    at_once: u64,
    plan: PathBuf,
    log: ResumeLog,
    /// A group that was read from the log and belongs to the next batch.
    recalled: Option<Sample>,
    lock: Lock,
    pub(super) duplicates: Duplicates,
    pub(super) groups: u64,
    pub(super) forfeits: usize,
}

impl<'a> Games<'a> {
    /// Takes up what an earlier try left, if that had the same settings.
    pub(super) fn open(
        calibration: &'a Calibration,
        out: &Path,
        (arena, files): (Arena, Vec<(String, BotFile)>),
        threads: usize,
        force: bool,
    ) -> Result<Self> {
        let plan = plan_file(out);
        let folder = plan.parent().unwrap_or(out);
        let lock = store::lock(folder)?;
        if let Some(earlier) = Calibration::unfinished(out)? {
            // These only say when to stop.
            let Calibration { precision, most_games, .. } = *calibration;
            let earlier = Calibration { precision, most_games, ..earlier };
            settings::check_same(
                format!("the calibration in {}", folder.display()),
                &earlier,
                calibration,
                force,
            )?;
        } else {
            NewFile::check_all(folder, &[GROUPS])?;
        }
        let log = ResumeLog::open(&folder.join(GROUPS), HEADER, "mend the file, or remove its folder")?;
        store::save(&plan, settings::text(calibration)?)?;
        Ok(Self {
            log,
            watch: FileWatch(files),
            duplicates: Duplicates::new(&calibration.config, true),
            at_once: GROUPS_FOR_EACH_THREAD * threads as u64,
            recalled: None,
            groups: 0,
            forfeits: 0,
            calibration,
            arena,
            plan,
            lock,
        })
    }

    /// The next batch: `groups` results at `value`. Stored groups come first and keep their own value,
    /// which differs if they were chosen under another design effect or limit of games.
    pub(super) fn batch(&mut self, mut value: f64, groups: u64) -> Result<(f64, Vec<f64>)> {
        let (range, end, mut results) = (self.calibration.range, self.groups + groups, Vec::new());
        while self.groups < end && !self.duplicates.is_exhausted() {
            let samples = match self.recall()? {
                Some(sample) if range.text(sample.value) == range.text(value) => vec![sample],
                Some(sample) if results.is_empty() => {
                    value = sample.value;
                    vec![sample]
                }
                Some(sample) => {
                    self.recalled = Some(sample);
                    break;
                }
                None => {
                    let samples = self.play(value, end.min(self.groups + self.at_once))?;
                    self.log.append(&String::from_iter(samples.iter().map(|sample| sample.row(range))))?;
                    samples
                }
            };
            for Sample { result, forfeits, keys, .. } in samples {
                if !self.duplicates.is_exhausted() {
                    (self.groups, self.forfeits) = (self.groups + 1, self.forfeits + forfeits);
                    self.duplicates.add(&keys, result);
                    results.push(result);
                }
            }
        }
        Ok((value, results))
    }

    fn recall(&mut self) -> Result<Option<Sample>> {
        if self.recalled.is_some() {
            return Ok(self.recalled.take());
        }
        let row = self.log.recall()?;
        row.map(|row| Sample::read(&row, self.calibration.range).ok_or_else(|| self.log.misfit())).transpose()
    }

    fn play(&mut self, value: f64, end: u64) -> Result<Vec<Sample>> {
        let Calibration { reference, target, config, .. } = self.calibration;
        let (seats, bots) = (config.seats(), [self.calibration.bot_at(value)?, reference.clone()]);
        let group = |number| Group { number, bots: (0..seats).map(|seat| seat.min(1)).collect() };
        let sample = |games: &[GameRecord]| Sample {
            value,
            result: games.iter().map(|game| target.result(game)).sum::<f64>() / seats as f64,
            forfeits: games.iter().flat_map(|game| game.forfeits).flatten().count(),
            keys: games.iter().map(|game| duplicates::key(game, &game.bots)).collect(),
        };
        let games = self.arena.play(&bots, &Vec::from_iter((self.groups..end).map(group)))?;
        self.watch.look()?;
        Ok(games.chunks(seats).map(sample).collect())
    }

    /// Removes our files, and the folder unless it holds others.
    pub(super) fn discard(self) {
        drop((self.log, self.lock));
        for name in [GROUPS, PLAN, store::LOCK] {
            let _ = fs::remove_file(self.plan.with_file_name(name));
        }
        let _ = self.plan.parent().map(fs::remove_dir);
    }
}

impl Sample {
    fn row(&self, range: Range) -> String {
        cell::line([
            &range.text(self.value),
            &self.result.to_string(),
            &self.forfeits.to_string(),
            &duplicates::keys_text(&self.keys),
        ])
    }

    fn read(row: &str, range: Range) -> Option<Self> {
        let cells = cell::split(row)?;
        // Rounding can put the text of an end a hair outside the range.
        let value = range.clamp(cells.get(0)?.parse().ok().filter(|value: &f64| value.is_finite())?);
        Some(Self {
            value: (cells.get(0)? == range.text(value)).then_some(value)?,
            result: cells.get(1)?.parse().ok().filter(|result| (0.0..=1.0).contains(result))?,
            forfeits: cells.get(2)?.parse::<u8>().ok()?.into(),
            keys: duplicates::read_keys(cells.get(3)?)?,
        })
    }
}
