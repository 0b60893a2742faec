//! `analyse`: the engine's verdict on every move of a run, or on every line of a book.

mod accuracy;
mod game;
mod opening;
mod plan;
mod verdict;
mod work;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use accuracy::{Accuracy, LUCK_HEADER};
use game::{Book, Recorded};
use opening::Opening;
use plan::Plan;
use work::Work;

use super::engine_pool::EnginePool;
use super::records::{Sheet, games_file};
use crate::arena::{Bot, Error, Openings, Result, refuse};
use crate::engine::Playable;
use crate::game::Rules;
use crate::games::with_game;
use crate::runner::Settings;
use crate::store::{ResumeLog, save};
use crate::system::{Lock, replace_file};

const MOVES: &str = "moves.csv";
const ACCURACY: &str = "accuracy.csv";
const LUCK: &str = "luck.csv";

pub(crate) struct Analysis {
    /// A run's folder, a file of games, or openings.
    pub(crate) input: PathBuf,
    /// For an input that names none.
    pub(crate) rules: Rules,
    pub(crate) judge: Bot,
    /// Replaces the judge's own limit.
    pub(crate) nodes: Option<u64>,
    pub(crate) threads: usize,
    pub(crate) out: PathBuf,
    /// Whether to go on although the judge has changed.
    pub(crate) force: bool,
}

pub(crate) enum Event {
    Warning(String),
    Begun { heading: String, rows: u64 },
    Done { rows: u64, were_stored: bool },
}

type Report<'a> = &'a mut dyn FnMut(Event);

impl Analysis {
    /// Goes on from whatever the same analysis has left in `out`, and gives a summary.
    pub(crate) fn run(&self, report: Report) -> Result<String> {
        if self.input.metadata().is_ok_and(|input| !input.is_file() && !input.is_dir()) {
            refuse!("{} must be read twice, so it cannot be a pipe or a device", self.input.display());
        }
        let mut sheet = match Sheet::of_moves(&self.input) {
            Ok(sheet) => sheet,
            Err(as_games) => {
                let openings = self.openings(as_games, report)?;
                return with_game!(self.rules, G => self.of_openings::<G>(&openings, report));
            }
        };
        if !sheet.next_row()? {
            refuse!("there are no finished games in {}", self.input.display());
        }
        let rules = sheet.rules()?.unwrap_or(self.rules);
        if self.rules != rules && self.rules != Rules::default() {
            refuse!("these games are of {rules}, not {}: leave out --game and --rule", self.rules);
        }
        with_game!(rules, G => self.of_games::<G>(rules, report))
    }

    /// A file that is neither is refused as what its name makes it.
    fn openings(&self, as_games: Error, report: Report) -> Result<Openings> {
        let is_named = |kind| self.input.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind));
        let mut warnings = Vec::new();
        match Openings::load(&self.input, &self.rules, &mut warnings) {
            Err(_) if is_named("pgn") => {
                refuse!("PGN cannot be analysed: give the run's folder or its games.csv")
            }
            Err(_) if is_named("csv") || self.input.is_dir() => Err(as_games),
            openings => openings.inspect(|_| warnings.into_iter().map(Event::Warning).for_each(report)),
        }
    }

    fn of_openings<G: Playable>(&self, openings: &Openings, report: Report) -> Result<String> {
        let lines = openings.lines();
        let (plan, _lock) = self.begin(self.rules, lines.len() as u64, "openings", report)?;
        let mut report = |rows, were_stored| report(Event::Done { rows, were_stored });
        let work = self.work::<G>(&plan, opening::HEADER, &mut report)?;
        work.run(lines.iter().map(|line| Opening::new(line, &self.rules)), |_, _| Ok(()))?;
        Ok(format!("Wrote {}", self.out.join(MOVES).display()))
    }

    fn of_games<G: Playable>(&self, rules: Rules, report: Report) -> Result<String> {
        let book = book_beside(&games_file(&self.input), report)?;
        // A first reading finds any bad row before the long work, and fixes the games of a run that is going on.
        let (mut accuracy, mut games, mut rows) = (Accuracy::default(), 0, 0);
        for game in Recorded::<G>::all(&self.input, rules, &book)? {
            let game = Error::if_interrupted().and(game)?;
            accuracy.enter(&game)?;
            (games, rows) = (games + 1, rows + game.decisions.len() as u64);
        }
        let (plan, _lock) = self.begin(rules, rows, &format!("moves of {games} games"), report)?;
        let mut report = |rows, were_stored| report(Event::Done { rows, were_stored });
        let work = self.work::<G>(&plan, game::HEADER, &mut report)?;
        let (games, luck) = (Recorded::all(&self.input, rules, &book)?.take(games), self.out.join(LUCK));
        let grade = |out: &mut dyn Write| {
            let mut write = |rows: &str| out.write_all(rows.as_bytes()).map_err(Error::writing(&luck));
            write(LUCK_HEADER)?;
            work.run(games, |game, verdicts| write(&accuracy.add(game, verdicts)))
        };
        if G::HAS_CHANCE {
            replace_file(&luck, |out| grade(out).map_err(io::Error::other))
                .map_err(|error| error.downcast().unwrap_or_else(Error::writing(&luck)))?;
        } else {
            grade(&mut io::sink())?;
        }
        save(&self.out.join(ACCURACY), accuracy.csv())?;
        Ok(format!("{}\nThe files are in {}", accuracy.table(), self.out.display()))
    }

    fn begin(&self, rules: Rules, rows: u64, what: &str, report: Report) -> Result<(Plan, Lock)> {
        let (plan, notes) = Plan::new(rules, &self.judge, self.nodes)?;
        notes.into_iter().map(Event::Warning).for_each(&mut *report);
        let lock = plan.claim(&self.out, &[MOVES, ACCURACY, LUCK], self.force)?;
        report(Event::Begun { heading: format!("Analysing {rows} {what} in {plan}"), rows });
        Ok((plan, lock))
    }

    fn work<'a, G: Playable>(
        &self,
        plan: &Plan,
        header: &str,
        report: &'a mut dyn FnMut(u64, bool),
    ) -> Result<Work<'a, G>> {
        let advice = "if it is of other games, choose another --out";
        Ok(Work {
            engines: EnginePool::new(&plan.options()?, self.threads)?,
            threads: self.threads,
            limits: plan.limits(),
            log: ResumeLog::open(&self.out.join(MOVES), header, advice)?,
            report,
        })
    }
}

/// The openings of the run whose `games` these are.
fn book_beside(games: &Path, report: Report) -> Result<Book> {
    let settings = games.with_file_name("run.toml");
    if settings.exists() {
        return Ok(Book::new(&Settings::read(&settings)?.play.openings));
    }
    report(Event::Warning(format!(
        "no run.toml lies beside {}, so the moves of any openings are graded as the bots' own",
        games.display()
    )));
    Ok(Book::default())
}
