//! The match behind `yote_engine.match`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::callbacks::{Callbacks, attend};
use super::engine::Searcher;
use super::game::Game;
use super::values::{limit_keywords, refusal};
use crate::arena::{Bot, Limit, Match, Openings, PlayedGame, Player, PlayerError, Results, SandboxOptions};
use crate::engine::{Limits, Options, Playable, Signals};
use crate::game::{History, Rules};
use crate::games::with_game;
use crate::runner::bots;
use crate::system::{PYTHON, cores};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Settings {
    limit: BTreeMap<String, String>,
    games: u64,
    seed: u64,
    threads: Option<usize>,
    /// A book's name or file, or else its lines.
    book: Option<PathBuf>,
    lines: Option<String>,
    gauntlet: bool,
    adjudicate: bool,
    /// Whether a function's exception only forfeits its game.
    forfeit: bool,
    python: String,
    trust: bool,
    memory: Option<u64>,
}

enum Entrant {
    Loaded,
    Engine(Box<Options>),
    Function(Arc<Py<PyAny>>),
}

/// A Python bot, behind the methods `begin` and `ask`.
struct Function {
    bot: Arc<Py<PyAny>>,
    rules: Rules,
    callbacks: Callbacks,
    forfeit: bool,
    seed: u64,
}

impl Function {
    fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T> + Send + 'static,
    ) -> Result<T, PlayerError> {
        let (bot, forfeit, (sender, answer)) = (Arc::clone(&self.bot), self.forfeit, mpsc::channel());
        self.callbacks.post(move |py| {
            let answer = match call(bot.bind(py)) {
                Err(error) if forfeit && error.is_instance_of::<PyException>(py) => Err(error.to_string()),
                answer => Ok(answer?),
            };
            sender.send(answer).ok();
            Ok(())
        });
        Ok(answer.recv()??)
    }
}

impl<G: Playable> Player<G> for Function {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        self.call(move |bot| bot.call_method1("begin", (seed,)).map(drop))
    }

    fn choose(&mut self, history: &History<G>, limits: &Limits) -> Result<G::Move, PlayerError> {
        let (game, seats) = (Game::of(self.rules, history), history.position().seats());
        let (limits, seed) = (*limits, self.seed);
        let text: String = self.call(move |bot| {
            bot.call_method1("ask", (game, limit_keywords(bot.py(), &limits, seats)?, seed))?.extract()
        })?;
        Ok(history.position().parse_move(&text)?)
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

/// Each player is a name, if it was given one, and a path, a `Searcher` or a Python bot.
fn entrants(
    players: Vec<(Option<String>, Bound<'_, PyAny>)>,
    settings: &Settings,
) -> PyResult<Vec<(Bot, Entrant)>> {
    let (mut all, mut entrants) = (Vec::new(), Vec::new());
    for (name, player) in players {
        let Ok(spec) = player.extract::<PathBuf>() else {
            all.push(Bot { name: name.unwrap_or_default(), ..Bot::default() });
            entrants.push(match player.cast::<Searcher>() {
                Ok(searcher) => Entrant::Engine(Box::new(searcher.get().options()?)),
                Err(_) => Entrant::Function(Arc::new(player.unbind())),
            });
            continue;
        };
        for mut bot in bots::load(&[spec], settings.trust, &mut Vec::new()).map_err(refusal)? {
            bot.name = name.clone().unwrap_or(bot.name);
            if let Some(program) = bot.command.first_mut().filter(|program| *program == PYTHON) {
                *program = settings.python.clone();
            }
            all.push(bot);
            entrants.push(Entrant::Loaded);
        }
    }
    bots::tell_apart(&mut all);
    Ok(all.into_iter().zip(entrants).collect())
}

fn arrange<G: Playable>(rules: &Rules, settings: &Settings) -> PyResult<Match<G>> {
    let mut contest = Match::new(rules)
        .games(settings.games)
        .seed(settings.seed)
        .threads(settings.threads.unwrap_or_else(cores));
    contest = contest.sandbox(SandboxOptions { trust: settings.trust, memory_mib: settings.memory });
    let mut limit = Limit::default();
    settings.limit.iter().try_for_each(|(name, value)| limit.set(name, value)).map_err(refusal)?;
    let book = settings.book.as_ref().map(|book| Openings::load(book, rules, &mut Vec::new()));
    let book = book.transpose().map_err(refusal)?.map(|book| book.lines().join("\n"));
    if let Some(lines) = book.as_ref().or(settings.lines.as_ref()) {
        contest = contest.openings(lines);
    }
    contest = if limit.is_empty() { contest } else { contest.limit(limit) };
    contest = if settings.gauntlet { contest.gauntlet() } else { contest };
    Ok(if settings.adjudicate { contest.adjudicate() } else { contest })
}

/// Plays the match, and gives its `games`, `ratings` and `winrates` as lists of rows.
#[pyfunction]
pub(super) fn play_match<'py>(
    py: Python<'py>,
    game: PyRef<'py, Game>,
    players: Vec<(Option<String>, Bound<'py, PyAny>)>,
    settings: Settings,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (rules, entrants, halt) = (game.rules, entrants(players, &settings)?, Signals::default());
    let (forfeit, progress) = (settings.forfeit, progress.map(Arc::new));
    with_game!(rules, G => {
        let empty = arrange::<G>(&rules, &settings)?;
        let results = attend(py, &halt, || Ok(()), |callbacks| {
            let contest = entrants.into_iter().fold(empty, |contest, (bot, entrant)| match entrant {
                Entrant::Loaded => contest.bot(bot),
                Entrant::Engine(options) => contest.engine(&bot.name, &options),
                Entrant::Function(function) => {
                    let callbacks = callbacks.clone();
                    contest.player(&bot.name, move || {
                        Function { bot: Arc::clone(&function), rules, callbacks: callbacks.clone(), forfeit, seed: 0 }
                    })
                }
            });
            let mut told = 0;
            let mut tell = |played: usize| {
                if let Some(progress) = progress.clone().filter(|_| std::mem::replace(&mut told, played) < played) {
                    callbacks.post(move |py| progress.call1(py, (played,)).map(drop));
                }
            };
            let results = contest.play_with(|games| {
                tell(games.len());
                if halt.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            results.inspect(|results| tell(results.games.len()))
        })?;
        Tables::of(&results.map_err(refusal)?, &rules).into_pyobject(py)
    })
}

#[derive(IntoPyObject)]
struct Tables {
    games: Vec<GameRow>,
    ratings: Vec<RatingRow>,
    winrates: Vec<DuelRow>,
    repeated_groups: u64,
}

#[derive(IntoPyObject)]
struct GameRow {
    game: u64,
    group: u64,
    rules: String,
    players: Vec<String>,
    result: String,
    winner: Option<String>,
    reason: &'static str,
    plies: usize,
    start: String,
    moves: String,
    forfeits: String,
}

#[derive(IntoPyObject)]
struct RatingRow {
    bot: String,
    elo: f64,
    error95: f64,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    prior: bool,
}

#[derive(IntoPyObject)]
struct DuelRow {
    bot: String,
    opponent: String,
    elo: f64,
    error95: f64,
    los: f64,
    prior: bool,
}

impl Tables {
    fn of<G: Playable>(results: &Results<G>, rules: &Rules) -> Self {
        let name = |player: usize| results.names[player].clone();
        let game = |game: &PlayedGame<G>| GameRow {
            game: game.number,
            group: game.group,
            rules: rules.to_string(),
            players: game.players.iter().copied().map(name).collect(),
            result: game.outcome.to_string(),
            winner: game.winner().map(name),
            reason: game.reason,
            plies: game.history.moves().len(),
            start: game.history.start().to_string(),
            moves: game.history.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            forfeits: Vec::from_iter(
                game.forfeits.iter().map(|it| format!("{}:{}: {}", it.seat, it.kind, it.cause)),
            )
            .join("\n"),
        };
        let ratings = results.ratings.iter().enumerate().map(|(player, rating)| {
            let record = results.record(player);
            let (elo, error95, prior) = (rating.elo, rating.error95, rating.prior);
            let (games, wins, draws, losses) = (record.games(), record.wins, record.draws, record.losses);
            RatingRow { bot: name(player), elo, error95, games, wins, draws, losses, prior }
        });
        let tables = results.games.iter().map(|game| &game.players);
        let meetings = tables
            .flat_map(|seats| seats.iter().flat_map(|&one| seats.iter().map(move |&other| (one, other))));
        let meetings = std::collections::BTreeSet::from_iter(meetings.filter(|(one, other)| one != other));
        let duels = meetings.into_iter().map(|(player, opponent)| {
            let crate::stats::Difference { elo, error95, los, prior, .. } =
                results.difference(player, opponent);
            DuelRow { bot: name(player), opponent: name(opponent), elo, error95, los, prior }
        });
        Self {
            games: results.games.iter().map(game).collect(),
            ratings: ratings.collect(),
            winrates: duels.collect(),
            repeated_groups: results.repeated_groups,
        }
    }
}
