//! A league's play from one change of its entries to the next.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use super::state::{Event, League, Request};
use super::tables::{SITE, Tables};
use crate::arena::fingerprints::FileWatch;
use crate::arena::pairing::Pairer;
use crate::arena::queue::{Queue, Sink};
use crate::arena::record::Finished;
use crate::arena::{Arena, Extras, Result};
use crate::runner::folder::{LOGS, Records, Stored};
use crate::runner::participants::plan_threads;
use crate::runner::refresh::Refresh;
use crate::runner::writer::ResultWriter;
use crate::runner::{Progress, Settings};

/// The class is looked at between slices of the schedule, each of about this length. So no build
/// disturbs a timed game, and no game is dropped for a new entry.
const SLICE: Duration = Duration::from_secs(2);
/// Cores stand idle as a slice ends, so it has at least so many groups for each.
const LEAST_GROUPS_A_THREAD: u64 = 2;

pub(super) struct Stage {
    records: Records,
    tables: Tables,
    arena: Arena,
    threads: u64,
}

/// An arena for the present versions, with its number of threads and what to say of them.
pub(super) fn arena(settings: &Settings, request: &Request) -> Result<(Arena, usize, Vec<String>)> {
    let present = settings.league().present().into_iter().map(|at| settings.bots[at].clone());
    let settings = Settings::new(present.collect(), settings.play.clone(), settings.schedule.clone());
    let (threads, warnings) = plan_threads(&settings, request.run_options);
    let mut arena = Arena::new(&request.run_options.sandbox.apply(&settings.play), threads)?;
    arena.hide(&request.out);
    Ok((arena, threads, warnings))
}

fn pairer<'a>(present: &'a [usize], settings: &Settings) -> Pairer<'a> {
    let seats = settings.play.seats();
    Pairer {
        present,
        seats,
        rounds: settings.schedule.games.div_ceil(seats as u64),
        seed: settings.play.seed,
    }
}

fn planned(tables: &Tables, settings: &Settings) -> u64 {
    let pairer = pairer(&tables.present.bots, settings);
    pairer.groups().saturating_mul(pairer.seats as u64).max(tables.present.tally.games())
}

/// How many groups have a finished game, or lie before one that has.
fn groups_begun(records: &Records, settings: &Settings) -> u64 {
    let last = records.ahead().into_keys().max().unwrap_or(0).max(records.tally.games());
    last.div_ceil(settings.play.seats() as u64)
}

impl Stage {
    /// Takes in the class as it was last seen, and shows the table as it then stands.
    pub(super) fn begin(league: &mut League, records: Records) -> Result<Self> {
        let League { request, settings, intake, roster, .. } = league;
        intake.has_news = false;
        let before = settings.league().present();
        let changes = roster.update(intake, settings, &mut arena(settings, request)?.0)?;
        if std::mem::take(&mut league.is_plan_stale) || settings.league().present() != before {
            let begun = groups_begun(&records, settings) as usize;
            settings.schedule.pairings.get_or_insert_default().0.truncate(begun);
        }
        let records = records.reread(settings)?;

        let (mut arena, threads, mut warnings) = arena(settings, request)?;
        warnings.retain(|warning| league.told.insert(warning.clone()));
        arena.keep(Extras {
            logs: request.run_options.log.then(|| request.out.join(LOGS)),
            forfeits_failed_starts: true,
            ..Extras::default()
        });
        arena.enlist_on_demand(&settings.bots)?;
        let (mut tables, mut stored) =
            (Tables::new(settings, &mut warnings)?, Stored::open(&request.out, settings)?);
        while let Some(game) = stored.next(&records.schedule)? {
            tables.add(&game);
        }
        warnings.append(&mut roster.warnings);
        changes.into_iter().for_each(|line| (league.show)(Event::Note(line)));
        league.warn(warnings);
        Ok(Self { records, tables, arena, threads: threads as u64 })
    }

    /// Plays until the league is complete or the class has news.
    pub(super) fn play(&mut self, league: &mut League) -> Result<()> {
        let League { request, settings, intake, roster, told, show, .. } = league;
        let (seats, known) = (settings.play.seats() as u64, self.records.ahead());
        let least = self.threads * LEAST_GROUPS_A_THREAD;
        let (mut slice, mut warnings) = (least, Vec::new());
        let (watch, heard) = (&mut FileWatch(roster.outside_files.clone()), RefCell::new(Vec::new()));
        let hear = &mut |progress: Progress| heard.borrow_mut().extend(progress.warnings);
        let writer = ResultWriter::new(&mut self.records, settings, watch, hear);
        let mut sink = StageWriter {
            writer,
            tables: &mut self.tables,
            folder: &request.out,
            refresh: Refresh::new(),
            show: &mut **show,
        };
        while !intake.has_news && sink.schedule_more()? {
            let (schedule, first, begun) =
                (sink.writer.records.schedule.clone(), sink.writer.records.tally.games(), Instant::now());
            let end = ((first / seats + slice) * seats).min(schedule.games());
            self.arena.stream(first..end, &schedule, &known, &mut sink)?;
            slice = if begun.elapsed() < SLICE { 2 * (end - first).div_ceil(seats) } else { slice / 2 }
                .max(least);
            if Instant::now() >= intake.next_look {
                warnings = intake.look()?;
            }
            warnings.extend(heard.take().into_iter().chain(self.arena.take_warnings()));
            warnings
                .drain(..)
                .filter(|warning| told.insert(warning.clone()))
                .for_each(|warning| (sink.show)(Event::Warning(warning)));
        }
        Ok(())
    }

    /// Writes every file that is made from the games, and gives the summary for the terminal.
    pub(super) fn publish(&mut self, settings: &Settings) -> (String, Result<()>) {
        self.records.save_ahead(&[]);
        let (folder, games) = (self.records.folder.path.clone(), self.tables.present.tally.games());
        let (ranking, written) = self.tables.write(&folder, settings, planned(&self.tables, settings));
        let (notes, finished) = self.records.finish_files(settings);
        let (entrants, site) = (self.tables.present.bots.len(), folder.join(SITE).join("index.html"));
        let ranking = match settings.play.seats() {
            seats if entrants < seats => format!("Games begin when {seats} entrants can play."),
            _ => ranking,
        };
        let heading =
            format!("{}: {entrants} entrants, {games} games, {}", settings.play.rules, settings.describe());
        (
            format!("{heading}\nThe leaderboard is {}\n{notes}\n{}", site.display(), ranking.trim_end()),
            finished.and(written),
        )
    }

    /// Lets the bots go.
    pub(super) fn end(self) -> Records {
        self.records
    }
}

/// Writes games down as a run does, and keeps the league's own tables and pages up with them.
struct StageWriter<'a> {
    writer: ResultWriter<'a>,
    tables: &'a mut Tables,
    folder: &'a Path,
    refresh: Refresh,
    show: &'a mut dyn FnMut(Event),
}

impl StageWriter<'_> {
    /// Says whether a game is left to play, after choosing more if need be.
    fn schedule_more(&mut self) -> Result<bool> {
        let ResultWriter { records, settings, .. } = &mut self.writer;
        if records.tally.games() < records.schedule.games() {
            return Ok(true);
        }
        let (present, pairer) = (&self.tables.present, pairer(&self.tables.present.bots, settings));
        let pairings = settings.schedule.pairings.get_or_insert_default();
        let more =
            pairer.next(pairings, |a, b| present.tally.versus.get(&(a, b)).copied().unwrap_or_default());
        if more.is_empty() {
            return Ok(false);
        }
        pairings.0.extend(more);
        records.folder.save_settings(settings)?;
        records.schedule = settings.fixtures()?;
        Ok(true)
    }
}

impl Sink for StageWriter<'_> {
    fn accept(&mut self, game: Finished) -> Result<ControlFlow<()>> {
        self.writer.accept(game.clone()).inspect(|_| self.tables.add(&game))
    }

    fn is_interrupted(&mut self) -> bool {
        self.writer.is_interrupted()
    }

    fn pause(&mut self, queue: &Queue) -> Result<()> {
        self.writer.pause(queue)?;
        let (played, planned) =
            (self.tables.present.tally.games(), planned(self.tables, self.writer.settings));
        let warning =
            self.refresh.run(played, || self.tables.write(self.folder, self.writer.settings, planned).1);
        warning.into_iter().for_each(|warning| (self.show)(Event::Warning(warning)));
        (self.show)(Event::Progress { played, planned });
        Ok(())
    }
}
