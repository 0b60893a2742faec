//! Both ends of `match(executor=…)`: the caller's way to its `Dispatcher`, and a worker's games.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use pyo3::prelude::*;

use super::callbacks::{Callbacks, attend};
use super::functions::function;
use super::values::{failure, refusal};
use super::wire::{Sent, receive_all, send_all};
use crate::arena::players::Mishap;
use crate::arena::record::Finished;
use crate::arena::schedule::Fixture;
use crate::arena::{Error, Remote, Result};
use crate::engine::Signals;
use crate::runner::{Settings, worker};

pub(super) struct Executor {
    dispatcher: Arc<Py<PyAny>>,
    callbacks: Callbacks,
}

impl Executor {
    /// Tells the dispatcher what a worker needs.
    pub(super) fn begin(dispatcher: Py<PyAny>, settings: &Settings, callbacks: &Callbacks) -> Result<Self> {
        let (dispatcher, (text, files)) = (Arc::new(dispatcher), worker::pack(settings)?);
        let (own, is_test) = (Arc::clone(&dispatcher), settings.sprt.is_some());
        let begun = callbacks.ask(move |py| own.call_method1(py, "begin", (text, files, is_test)).map(drop));
        begun.map(|()| Self { dispatcher, callbacks: callbacks.clone() }).ok_or(Error::Interrupted)
    }
}

impl Remote for Executor {
    fn exchange(&self, games: Vec<Fixture>) -> Result<(Vec<Finished>, usize), Mishap> {
        let dispatcher = Arc::clone(&self.dispatcher);
        let exchange = move |py: Python<'_>| {
            let (games, lead) =
                dispatcher.bind(py).call_method1("exchange", (send_all(games),))?.extract()?;
            Ok((
                receive_all::<Finished, _>(games)
                    .ok_or_else(|| refusal("a worker sent back damaged games"))?,
                lead,
            ))
        };
        self.callbacks.ask(exchange).ok_or(Mishap::Halted)
    }
}

/// Plays `fixtures` with the settings that `begin` was given, whose files now lie under `root`. `functions`
/// are the run's, in its order. Gives the games, the warnings, and the seconds that the games took.
#[pyfunction]
pub(super) fn play_games(
    py: Python<'_>,
    settings: &str,
    root: PathBuf,
    trust: bool,
    functions: Vec<Py<PyAny>>,
    fixtures: Vec<Sent<Fixture>>,
) -> PyResult<(Vec<Sent<Finished>>, Vec<String>, f64)> {
    let fixtures: Vec<_> =
        receive_all::<Fixture, _>(fixtures).ok_or_else(|| refusal("the games are damaged"))?;
    let halt = Arc::new(Signals::default());
    let play = |callbacks: &Callbacks| {
        let mut settings = worker::unpack(settings, &root)?;
        settings.play.trust = trust;
        for (bot, player) in settings.bots.iter_mut().filter(|bot| bot.function).zip(functions) {
            bot.code = Some(function(player, String::new(), settings.play.rules, callbacks));
        }
        let mut arena = worker::arena(&settings)?;
        arena.halt = Arc::clone(&halt);
        let began = Instant::now();
        let games = arena.play_fixtures(&fixtures)?;
        Ok((send_all(games), arena.take_warnings(), began.elapsed().as_secs_f64()))
    };
    attend(py, &halt, || Ok(()), play)?.map_err(failure)
}
