//! A league: a run that follows a folder of entries.
//!
//! Each version of an entrant is one of the run's bots, and plays from its own copy in `versions/`. The
//! schedule is a list of groups in `run.toml`, which is saved before they are played. So a league is
//! stored, checked and taken up after a kill as any run is.

mod intake;
mod roster;
mod stage;
mod state;
mod tables;

use std::collections::HashSet;
use std::path::{self};
use std::thread;
use std::time::{Duration, Instant};

use intake::Intake;
use roster::Roster;
use stage::Stage;
use state::League;
pub(crate) use state::{Event, Request};

use super::bots::{self, Store};
use super::folder::{Contents, Folder, Records};
use super::versions::LeagueSettings;
use super::{Settings, locations};
use crate::arena::pairing::Pairings;
use crate::arena::schedule::Plan;
use crate::arena::{Error, MatchConfig, Result, refuse};
use crate::store;

const VERSIONS: &str = "versions";
/// How long a league waits for entries that are being copied in: before its first game, and before it ends.
const PATIENCE: Duration = Duration::from_secs(4);
const TICK: Duration = Duration::from_millis(50);

/// Brings the league up to date, and with `watch` keeps it so until it is interrupted. `config` gives the
/// conditions of play, from the stored ones if there are any.
pub(crate) fn run(
    request: Request,
    config: impl FnOnce(Option<&MatchConfig>) -> Result<MatchConfig>,
    show: &mut dyn FnMut(Event),
) -> Result<()> {
    let (folder, mut settings) = open(&request, config)?;
    let is_plan_stale = request.games.is_some_and(|games| games < settings.schedule.games);
    settings.schedule.games = request.games.unwrap_or(settings.schedule.games);
    let league = settings.league_mut();
    league.board = request.board.clone().or(league.board.take());
    if !request.anchors.is_empty() {
        league.anchors.clone_from(&request.anchors);
    }
    // Present versions are found again from the class. This is for those that have a group to finish.
    let _ = locations::find_moved(&mut settings, &request.out, false);
    let contents = Contents::read(&request.out, &settings, request.force)?;
    let records = Records::open(folder, contents, &settings)?;
    let copies = path::absolute(request.out.join(VERSIONS)).map_err(Error::writing(&request.out))?;
    let intake = Intake::new(request.class.clone(), Store { folder: copies, options: request.build.clone() });
    League { request, settings, intake, roster: Roster::default(), is_plan_stale, told: HashSet::new(), show }
        .follow(records)
}

fn open(
    request: &Request,
    config: impl FnOnce(Option<&MatchConfig>) -> Result<MatchConfig>,
) -> Result<(Folder, Settings)> {
    let Request { class, out, .. } = request;
    let entries = bots::entries(class)?;
    let sandbox = request.run_options.sandbox;
    if class.canonicalize().ok() == out.canonicalize().ok() {
        refuse!("--out must be another folder than the class");
    }
    if !Folder::holds_run(out) {
        if entries.is_empty() && !request.watch {
            return Err(bots::no_bots(class));
        }
        let plan = Plan {
            pairings: Some(Pairings::default()),
            ..Plan::round_robin(request.games.unwrap_or(Plan::STANDARD_GAMES))
        };
        let mut settings = Settings::new(Vec::new(), sandbox.apply(&config(None)?), plan);
        let (board, anchors) = (request.board.clone(), request.anchors.clone());
        settings.league = Some(LeagueSettings { board, anchors, versions: Vec::new() });
        stage::arena(&settings, request)?;
        Folder::check_unused(out)?;
        return Ok((Folder::create(Some(out), &settings)?, settings));
    }
    let (folder, settings) = Folder::reopen(out)?;
    if settings.league.is_none() {
        refuse!("{} holds a run that is no league: choose another --out", out.display());
    }
    if let Some(changes) =
        store::settings::changes("play", &settings.play, &sandbox.apply(&config(Some(&settings.play))?))
    {
        refuse!(
            "the league in {} is played under other conditions (then against now):{changes}\n\
             Leave these flags out, or choose another --out",
            out.display()
        );
    }
    Ok((folder, settings))
}

impl League<'_> {
    fn follow(mut self, mut records: Records) -> Result<()> {
        self.wait(Some(PATIENCE), |intake| intake.waiting().next().is_none())?;
        let mut summary = String::new();
        loop {
            let mut stage = Stage::begin(&mut self, records)?;
            let played = stage.play(&mut self);
            // After a failed write, the tally may be ahead of the file.
            if matches!(played, Err(Error::Write { .. })) {
                return played;
            }
            if played.is_err() || !self.intake.has_news {
                let (text, written) = stage.publish(&self.settings);
                if std::mem::replace(&mut summary, text) != summary {
                    (self.show)(Event::Summary(summary.clone()));
                    if self.request.watch && played.is_ok() {
                        (self.show)(Event::Note(format!(
                            "\nWatching {} until Ctrl-C",
                            self.request.class.display()
                        )));
                    }
                }
                played?;
                match written {
                    Err(error) if self.request.watch => self.warn([format!("{error}; the league goes on")]),
                    written => written?,
                }
            }
            records = stage.end();
            match self.request.watch {
                true => self.wait(None, |intake| intake.has_news)?,
                false => {
                    self.wait(Some(PATIENCE), |intake| intake.has_news || intake.waiting().next().is_none())?
                }
            }
            if !self.intake.has_news {
                let late = self.intake.waiting().map(|entry| {
                    format!("{} is still being copied in, and was not taken", entry.file_name())
                });
                self.warn(Vec::from_iter(late));
                return Ok(());
            }
        }
    }

    /// Looks at the class until `is_done`, or for as long as `patience`.
    fn wait(&mut self, patience: Option<Duration>, is_done: impl Fn(&Intake) -> bool) -> Result<()> {
        let mut waited = Duration::ZERO;
        loop {
            let warnings = self.intake.look()?;
            self.warn(warnings);
            if is_done(&self.intake) || patience.is_some_and(|patience| waited >= patience) {
                return Ok(());
            }
            while Instant::now() < self.intake.next_look {
                Error::if_interrupted()?;
                thread::sleep(TICK);
                waited += TICK;
            }
        }
    }
}
