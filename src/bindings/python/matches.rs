//! The run behind `yote_engine.match`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use super::callbacks::{Callbacks, attend};
use super::executor::Executor;
use super::functions::function;
use super::game::Game;
use super::results::Tables;
use super::values::{failure, refusal, settings, sprt};
use crate::arena::schedule::Plan;
use crate::arena::{Adjudication, Bot, Error, Limit, MatchConfig, Openings, Result, SandboxOptions};
use crate::engine::{Options, Signals};
use crate::game::Rules;
use crate::report::Anchors;
use crate::runner::bots::{BuildOptions, Loaded};
use crate::runner::{NOT_REPEATABLE, RunOptions, Settings, Tournament, bots};

/// The keywords of `match`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Request {
    limit: BTreeMap<String, String>,
    games: Option<u64>,
    seed: Option<u64>,
    threads: Option<usize>,
    /// A book's name or file, or else its lines.
    book: Option<PathBuf>,
    lines: Option<String>,
    gauntlet: bool,
    knockout: bool,
    lineups: Option<u64>,
    adjudicate: bool,
    #[pyo3(from_py_with = sprt)]
    sprt: Option<crate::stats::Sprt>,
    alpha: Option<f64>,
    beta: Option<f64>,
    anchors: Vec<String>,
    record_moves: bool,
    /// `None` for a new folder under `results/`.
    out: Option<PathBuf>,
    /// Whether anybody will look at the folder.
    is_kept: bool,
    force: bool,
    trust: bool,
    memory: Option<u64>,
}

enum Entrant {
    /// Whatever the runner takes, and a name for it if it was given one.
    Spec(Option<String>, PathBuf),
    Engine(String, Vec<(String, String)>),
    /// With the hash of its code.
    Function(String, Py<PyAny>, String),
}

impl Entrant {
    fn read((name, player): (Option<String>, Bound<'_, PyAny>)) -> PyResult<Self> {
        Ok(if let Ok(spec) = player.extract() {
            Self::Spec(name, spec)
        } else if let Ok(options) = player.cast() {
            Self::Engine(name.unwrap_or_default(), settings(Some(options))?)
        } else {
            let hash = player.getattr("hash")?.extract()?;
            Self::Function(name.unwrap_or_default(), player.unbind(), hash)
        })
    }

    fn add_to(self, all: &mut Loaded, rules: Rules, trust: bool, callbacks: &Callbacks) -> Result<()> {
        match self {
            Self::Spec(name, spec) => {
                let mut loaded = bots::gather(&[spec], &BuildOptions { trust, ..BuildOptions::default() })?;
                loaded.check_whole()?;
                if let Some(name) = name {
                    loaded.bots.iter_mut().for_each(|bot| bot.name.clone_from(&name));
                }
                all.append(loaded);
            }
            Self::Engine(name, options) => {
                let mut bot = Bot { name, ..Bot::default() };
                for (name, mut value) in options.into_iter().filter(|(name, _)| !Options::is_rule(name)) {
                    if bots::is_path_option(&name) {
                        let path = std::path::absolute(&value).ok().filter(|path| path.exists());
                        value = path.map_or(value, |path| path.to_string_lossy().into());
                    }
                    bot.set_option(&name, &value).map_err(Error::BadInput)?;
                }
                all.bots.push(bot);
            }
            Self::Function(name, player, hash) => {
                let code = Some(function(player, hash, rules, callbacks));
                all.bots.push(Bot { name, function: true, code, ..Bot::default() });
            }
        }
        Ok(())
    }
}

/// The engine options of a built-in bot such as `easy`, or of a bot file that has no command.
#[pyfunction]
pub(super) fn built_in_options(name: PathBuf) -> PyResult<BTreeMap<String, String>> {
    let bot = bots::load_one(&name).map_err(refusal)?;
    if bot.is_built_in() {
        Ok(bot.options)
    } else {
        Err(refusal(format!("{} is not the built-in engine", bot.name)))
    }
}

impl Request {
    fn sandbox(&self) -> SandboxOptions {
        SandboxOptions { trust: self.trust, memory_mib: self.memory }
    }

    fn settings(&self, rules: Rules, mut loaded: Loaded, warnings: &mut Vec<String>) -> Result<Settings> {
        bots::tell_apart(&mut loaded.bots);
        Bot::validate_all(&loaded.bots).map_err(Error::BadInput)?;
        let mut limit = Limit::default();
        self.limit.iter().try_for_each(|(name, value)| limit.set(name, value)).map_err(Error::BadInput)?;
        let limit = if limit.is_empty() { Limit::STANDARD } else { limit };
        let mut config = self.sandbox().apply(&MatchConfig::new(rules, limit, 0));
        // From a known seed, another program could work out the throws.
        let is_secret = config.has_chance() && loaded.bots.iter().any(Bot::is_program);
        config.seed = self.seed.unwrap_or_else(|| if is_secret { MatchConfig::fresh_seed() } else { 0 });
        loaded.hold_to(&config);
        warnings.append(&mut loaded.warnings);
        config.adjudication = self.adjudicate.then_some(Adjudication::STANDARD);
        config.openings = match (&self.book, &self.lines) {
            (Some(book), _) => Openings::load(book, &rules, warnings)?,
            (_, Some(lines)) => Openings::from_text(lines, &rules)?,
            _ => Openings::default(),
        };
        let games =
            self.games.unwrap_or(if self.sprt.is_some() { Plan::ENDLESS } else { Plan::STANDARD_GAMES });
        let Self { gauntlet, lineups, knockout, .. } = *self;
        let mut settings = Settings::new(
            Vec::new(),
            config,
            Plan { gauntlet, lineups, knockout, ..Plan::round_robin(games) },
        );
        (settings.skipped, settings.bots) = (loaded.skipped(), loaded.bots);
        settings.sprt = self.sprt.map(|sprt| sprt.to_string());
        (settings.alpha, settings.beta, settings.record_moves) = (self.alpha, self.beta, self.record_moves);
        settings.anchor = Anchors::new(&self.anchors);
        Ok(settings)
    }

    /// Begins the run, or goes on with the one in `out`. With no bots it is that one, whatever its settings.
    fn open(&self, rules: Rules, loaded: Loaded, warnings: &mut Vec<String>) -> Result<Tournament> {
        let run_options =
            RunOptions { threads: self.threads, cores: None, log: false, sandbox: self.sandbox() };
        match self.out.as_deref().filter(|out| Tournament::is_in(out)) {
            Some(out) if loaded.bots.is_empty() => {
                Tournament::resume(out, self.games, run_options, self.force)
            }
            Some(out) => Tournament::resume_as(
                self.settings(rules, loaded, warnings)?,
                out,
                (self.games, self.seed),
                run_options,
                self.force,
            ),
            None => Tournament::begin(
                self.settings(rules, loaded, warnings)?,
                self.out.as_deref(),
                run_options,
                false,
            ),
        }
    }
}

/// Plays the match, on the workers of a `Dispatcher` if there is one. `opened` is given its folder before
/// the first game, and `warn` and `progress` are called meanwhile.
#[pyfunction]
pub(super) fn play_match<'py>(
    py: Python<'py>,
    game: PyRef<'py, Game>,
    players: Vec<(Option<String>, Bound<'py, PyAny>)>,
    request: Request,
    dispatcher: Option<Py<PyAny>>,
    hooks: (Py<PyAny>, Py<PyAny>, Option<Py<PyAny>>),
) -> PyResult<Tables> {
    let (opened, warn, progress) = hooks;
    let entrants = players.into_iter().map(Entrant::read).collect::<PyResult<Vec<_>>>()?;
    let (rules, halt, warn, progress) =
        (game.rules, Arc::new(Signals::default()), Arc::new(warn), progress.map(Arc::new));
    let run = |callbacks: &Callbacks| {
        let warn = |warnings: Vec<String>| {
            for warning in warnings.into_iter().filter(|warning| warning != NOT_REPEATABLE) {
                let warn = Arc::clone(&warn);
                callbacks.post(move |py| warn.call1(py, (warning,)).map(drop));
            }
        };
        let (mut loaded, mut warnings) = (Loaded::default(), Vec::new());
        for entrant in entrants {
            entrant.add_to(&mut loaded, rules, request.trust, callbacks)?;
        }
        let mut tournament = request.open(rules, loaded, &mut warnings)?;
        let folder = tournament.path().to_owned();
        callbacks.ask(move |py| opened.call1(py, (folder,)).map(drop)).ok_or(Error::Interrupted)?;
        warn([warnings, tournament.take_warnings()].concat());
        let remote =
            dispatcher.map(|own| Executor::begin(own, tournament.settings(), callbacks)).transpose()?;
        tournament.arena().halt = Arc::clone(&halt);
        tournament.arena().remote = remote.map(|remote| Box::new(remote) as _);
        let mut told = 0;
        let outcome = tournament.play(&mut |news| {
            let played = news.tally.games();
            warn(news.warnings);
            if let Some(progress) = progress.clone().filter(|_| std::mem::replace(&mut told, played) < played)
            {
                callbacks.post(move |py| progress.call1(py, (played,)).map(drop));
            }
        });
        warn(tournament.take_warnings());
        // After a failed write, the tally may be ahead of the file.
        if request.is_kept && !matches!(outcome, Err(Error::Write { .. })) {
            tournament.publish().1?;
        }
        outcome.and_then(|()| Tables::of_run(&tournament))
    };
    attend(py, &halt, || Ok(()), run)?.map_err(failure)
}
