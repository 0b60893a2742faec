//! Python functions as players.

use std::sync::Arc;

use pyo3::prelude::*;

use super::callbacks::Callbacks;
use super::game::Game;
use super::values::limit_keywords;
use crate::arena::bot::Function;
use crate::arena::players::{Answer, Contestant, Maker, Mishap, Question};
use crate::arena::{Forfeit, Load};
use crate::engine::{Playable, Signals};
use crate::game::Rules;
use crate::games::with_game;
use crate::system;

/// A `_Function`, whose methods `begin` and `ask` each give an answer, or else why it forfeits.
#[derive(Clone)]
struct Player {
    bot: Arc<Py<PyAny>>,
    rules: Rules,
    callbacks: Callbacks,
    seed: u32,
}

/// What the arena needs to seat `bot`.
pub(super) fn function(bot: Py<PyAny>, hash: String, rules: Rules, callbacks: &Callbacks) -> Function {
    let player = Player { bot: Arc::new(bot), rules, callbacks: callbacks.clone(), seed: 0 };
    with_game!(rules, G => {
        let maker: Maker<G> = Arc::new(move || Ok(Box::new(player.clone())));
        Function { hash, maker: Arc::new(maker) }
    })
}

impl Player {
    fn call(
        &self,
        call: impl for<'py> FnOnce(&Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> + Send + 'static,
    ) -> Result<String, Mishap> {
        let bot = Arc::clone(&self.bot);
        // An exception ends the match, and costs no game.
        match self.callbacks.ask(move |py| call(bot.bind(py))?.extract()).ok_or(Mishap::Halted)? {
            (true, answer) => Ok(answer),
            (false, cause) => Err(Mishap::Fault(Forfeit::Crash, cause)),
        }
    }
}

impl<G: Playable> Contestant<G> for Player {
    fn new_game(&mut self, game: u64, seed: u32, _: &Signals) -> Result<(), Mishap> {
        self.seed = seed;
        // Game 0 only tries whether a bot can start.
        if game == 0 { Ok(()) } else { self.call(move |bot| bot.call_method1("begin", (seed,))).map(drop) }
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, Mishap> {
        let (position, limits, seed) = (question.history.position(), *question.limits, self.seed);
        let (game, seats) = (Game::of(self.rules, question.history), position.seats());
        let text = self.call(move |bot| {
            bot.call_method1("ask", (game, limit_keywords(bot.py(), &limits, seats)?, seed))
        })?;
        let best =
            position.parse_move(&text).map_err(|cause| Mishap::Fault(Forfeit::Illegal, cause.to_string()))?;
        Ok(Answer { best, score: None, nodes: 0, depth: 0 })
    }

    /// It is called on the main thread.
    fn load(&mut self) -> Load {
        Load { waited: system::thread_waited() + system::main_thread_waited(), ..Load::default() }
    }
}
