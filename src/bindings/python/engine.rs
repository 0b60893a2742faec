//! The engine behind `yote_engine.Engine`.

use std::any::Any;
use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{Array, array};
use super::callbacks::{Callbacks, attend};
use super::evaluation::evaluate;
use super::game::Game;
use super::played::each_game;
use super::values::{read_limits, refusal, settings};
use crate::engine::{Engine, EngineError, Limits, Options, Playable, Score, Signals};
use crate::game::{History, RULE_OPTIONS, Rules, Seat, Turn};
use crate::games::with_game;
use crate::system::lock;

/// The keyword arguments of a `yote_engine.Line`, less its rank and the nodes.
#[derive(Clone, IntoPyObject)]
struct Line {
    pv: Vec<String>,
    depth: u32,
    cp: Option<i32>,
    mate: Option<i32>,
    chances: Vec<f32>,
    wdl: Option<(f32, f32, f32)>,
}

impl Line {
    fn new(pv: &[impl ToString], depth: u32, score: Score, chances: &[f32], wdl: Option<[f32; 3]>) -> Self {
        let (cp, mate) = match score {
            Score::Centipieces(value) => (Some(value), None),
            Score::Mate(plies) => (None, Some(plies)),
            _ => (None, None),
        };
        let pv = pv.iter().map(ToString::to_string).collect();
        Self { pv, depth, cp, mate, chances: chances.to_vec(), wdl: wdl.map(Into::into) }
    }
}

#[derive(IntoPyObject)]
pub(super) struct Found {
    best: String,
    nodes: u64,
    lines: Vec<Line>,
    visits: Vec<(String, u32)>,
    notes: Vec<String>,
}

struct State {
    options: Options,
    /// The rule options that were set by name. The others follow each game that is searched.
    fixed_rules: Vec<String>,
    /// The `Engine` for the rules of `options`, built when first needed.
    engine: Option<Box<dyn Any + Send>>,
    reset_due: bool,
}

struct Request<'a> {
    limits: Limits,
    moves: Vec<String>,
    progress: Option<Arc<Py<PyAny>>>,
    halt: &'a Signals,
}

impl State {
    fn adopt(&mut self, rules: Rules) -> PyResult<()> {
        let fixed = |name| self.fixed_rules.iter().any(|fixed: &String| fixed.eq_ignore_ascii_case(name));
        let mut options = self.options.clone();
        for option in RULE_OPTIONS.iter().filter(|option| option.applies_to(rules.game())) {
            let name = option.name;
            let [ours, theirs] = [self.options.rules, rules].map(|rules| rules.get(name).unwrap_or_default());
            if ours != theirs && fixed(name) {
                return Err(refusal(format!(
                    "the engine was given {name}={ours}, but the game has {theirs}"
                )));
            }
            options.set(name, theirs).map_err(refusal)?;
        }
        self.change_to(options);
        Ok(())
    }

    fn change_to(&mut self, options: Options) {
        if !self.options.builds_the_same_search(&options) {
            self.engine = None;
        }
        self.options = options;
    }

    fn search<G: Playable>(
        &mut self,
        game: &History<G>,
        request: &Request<'_>,
        callbacks: &Callbacks,
    ) -> PyResult<Found> {
        let (position, Request { limits, progress, halt, .. }) = (game.position(), request);
        let Turn::Decide(mover) = position.turn() else { return Err(refusal(EngineError::NoDecision)) };
        if limits.is_endless(mover) && !limits.infinite {
            return Err(refusal("the search would never end: give it nodes, depth, movetime or time"));
        }
        let moves = request.moves.iter().map(|word| position.parse_move(word).map_err(refusal));
        let moves = moves.collect::<PyResult<Vec<_>>>()?;
        let kept = self.engine.take().and_then(|engine| engine.downcast::<Engine<G>>().ok());
        let is_new = kept.is_none();
        let mut engine =
            kept.map_or_else(|| Engine::new(&self.options).map(Box::new), Ok).map_err(refusal)?;
        if std::mem::take(&mut self.reset_due) && !is_new {
            engine.new_game(self.options.seed);
        }
        engine.adjust(&self.options);
        let found = engine.search_with(game, &moves, limits, *halt, &mut |report| {
            let Some(progress) = progress.clone() else { return };
            let chances = crate::engine::chances(position, mover, report.score);
            let line = Line::new(report.pv, report.depth, report.score, &chances, report.wdl);
            let arguments = (line, report.multipv, report.nodes);
            callbacks.post(move |py| progress.call1(py, arguments).map(drop));
        });
        let notes = if is_new { engine.notes().to_vec() } else { Vec::new() };
        self.engine = Some(engine);
        let found = found.map_err(refusal)?;
        let lines = found
            .lines
            .iter()
            .map(|line| Line::new(&line.moves, line.depth, line.score, &line.chances, line.wdl));
        let visits = found.visits.iter().map(|(mv, visits)| (mv.to_string(), *visits)).collect();
        Ok(Found { best: found.best.to_string(), nodes: found.nodes, lines: lines.collect(), visits, notes })
    }
}

/// Options, and the engine that they describe.
#[pyclass(frozen, module = "yote_engine._native")]
pub(super) struct Searcher {
    state: Mutex<State>,
    /// The stop signal of the latest search.
    halt: Mutex<Arc<Signals>>,
}

impl Searcher {
    /// Waiting could never end, for the search may be waiting on this very thread's callback.
    fn state(&self) -> PyResult<std::sync::MutexGuard<'_, State>> {
        (self.state.try_lock()).map_err(|_| {
            PyRuntimeError::new_err("the engine is searching: give each thread an Engine of its own")
        })
    }
}

#[pymethods]
impl Searcher {
    #[new]
    fn new() -> Self {
        let state =
            State { options: Options::default(), fixed_rules: Vec::new(), engine: None, reset_due: false };
        Self { state: Mutex::new(state), halt: Mutex::default() }
    }

    fn configure(&self, keywords: &Bound<'_, PyDict>) -> PyResult<()> {
        let (settings, mut state) = (settings(Some(keywords))?, self.state()?);
        let mut options = state.options.clone();
        settings.iter().try_for_each(|(name, value)| options.set(name, value)).map_err(refusal)?;
        state.change_to(options);
        for (name, _) in settings {
            state.reset_due |= name.eq_ignore_ascii_case("Seed");
            state.fixed_rules.extend(Some(name).filter(|name| Options::is_rule(name)));
        }
        Ok(())
    }

    fn new_game(&self) -> PyResult<()> {
        self.state().map(|mut state| state.reset_due = true)
    }

    fn stop(&self) {
        lock(&self.halt).stop();
    }

    /// Each game comes with the action that has begun its move, if any. There is at least one.
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        games: Vec<(PyRef<'py, Game>, Option<i64>)>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, f32>)> {
        let (rules, actions, mut state) = (games[0].0.rules, games[0].0.played.action_count(), self.state()?);
        state.adopt(rules)?;
        let options = state.options.clone();
        drop(state);
        let (values, policies) = with_game!(rules, G => {
            let mut histories = Vec::with_capacity(games.len());
            for (game, begun) in &games {
                let history = each_game!(&game.played, history => (history as &dyn Any).downcast_ref());
                let Some(history) = history.filter(|_| game.rules == rules) else {
                    return Err(refusal(format!("the games' rules differ: {rules}, and {}", game.rules)));
                };
                histories.push((history, Seat::at(game.turn()), game.played.begun(*begun)?));
            }
            py.detach(|| evaluate::<G>(&options, &histories))?
        });
        Ok((array(py, &[games.len()], values), array(py, &[games.len(), actions], policies)))
    }

    fn search(
        &self,
        py: Python<'_>,
        game: &Bound<'_, Game>,
        limits: &Bound<'_, PyAny>,
        progress: Option<Py<PyAny>>,
        stopped: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Found> {
        // A copy, so that another thread may play on meanwhile.
        let game = game.try_borrow()?.copy();
        let (moves, limits) = (limits.getattr("searchmoves")?.extract()?, read_limits(limits)?);
        let (state, halt) = (&mut *self.state()?, Arc::new(Signals::default()));
        *lock(&self.halt) = Arc::clone(&halt);
        state.adopt(game.rules)?;
        let request = Request { limits, moves, progress: progress.map(Arc::new), halt: &halt };
        let listen = || {
            let is_stopped = stopped.map_or(Ok(false), |stopped| stopped.call0()?.is_truthy())?;
            is_stopped.then(|| halt.stop());
            Ok(())
        };
        attend(
            py,
            &halt,
            listen,
            |callbacks| each_game!(&game.played, history => state.search(history, &request, callbacks)),
        )?
    }
}
