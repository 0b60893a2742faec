//! The engine under test, and the positions that it is shown.

use std::sync::Arc;

use crate::arena::openings::STARTPOS;
use crate::arena::players::{Contestant, Host, Mishap, Outside, Question};
use crate::arena::{Assist, Bot, Limit, MatchConfig, Sandbox, SuspendDetector};
use crate::cpu::Portable;
use crate::game::{Game, History, Turn};
use crate::search::Signals;
use crate::seed::Quick;
use crate::system::Cores;

/// So that a check takes seconds.
pub(crate) const SMALL_LIMIT: Limit = Limit::nodes(200);

pub(super) type Verdict<T = ()> = Result<T, Mishap>;

pub(super) struct Checker<'a, G: Game> {
    pub(super) bot: &'a Bot,
    pub(super) config: &'a MatchConfig,
    /// Positions from the first decision of a game to its last.
    pub(super) samples: Vec<History<G>>,
    pub(super) halt: Signals,
    /// Known once the engine has been greeted.
    pub(super) is_assisted: bool,
    suspends: Arc<SuspendDetector>,
    sandbox: Sandbox,
    cores: Option<Cores>,
    engine: Option<Outside>,
}

/// Decisions spread over seeded random games, and each game's poorest and richest in moves.
fn samples<G: Game>(config: &MatchConfig) -> Vec<History<G>> {
    const GAMES: u64 = 2;
    const SPREAD: usize = 5;
    let mut samples = Vec::new();
    for seed in 0..GAMES {
        let (mut game, mut rng, mut decisions) =
            (History::new(G::start(&config.rules)), Quick::new(seed), Vec::new());
        while game.ending().is_none() {
            if let Turn::Decide(_) = game.position().turn() {
                decisions.push(game.clone());
            }
            game.play(game.position().random_move(Portable, rng.next()));
        }
        let choices = |game: &&History<G>| game.position().moves().len();
        let spread = decisions.iter().step_by(decisions.len().div_ceil(SPREAD) | 1);
        let extremes =
            [decisions.iter().min_by_key(choices), decisions.iter().max_by_key(choices), decisions.last()];
        samples.extend(spread.chain(extremes.into_iter().flatten()).cloned());
    }
    samples
}

impl<'a, G: Game> Checker<'a, G> {
    pub(super) fn new(bot: &'a Bot, config: &'a MatchConfig, sandbox: Sandbox) -> Self {
        Self {
            bot,
            config,
            samples: samples(config),
            halt: Signals::default(),
            is_assisted: false,
            suspends: SuspendDetector::start(),
            cores: sandbox.confines().then(|| Cores::claim(bot.threads())),
            sandbox,
            engine: None,
        }
    }

    /// Starts a new process, as far as its handshake.
    pub(super) fn greet(&mut self) -> Verdict {
        self.engine = None;
        let cores = self.cores.as_ref().map_or(&[][..], |cores| cores.first(self.bot.threads()));
        let host = Host { config: self.config, suspends: &self.suspends, sandbox: &self.sandbox, cores };
        let engine = self.engine.insert(Outside::spawn(self.bot, host, None)?);
        engine.greet(&self.halt)?;
        self.is_assisted = self.bot.assist == Assist::On || !engine.assist.is_off();
        Ok(())
    }

    /// The engine, started and set up again if the last trial ended it.
    pub(super) fn engine(&mut self) -> Verdict<(&mut Outside, &Signals)> {
        if self.engine.is_none() {
            self.greet()?;
            self.configure()?;
        }
        Ok((self.engine.as_mut().expect("it has just been started"), &self.halt))
    }

    pub(super) fn configure(&mut self) -> Verdict {
        let (bot, rules) = (self.bot, self.config.rules);
        self.engine().and_then(|(engine, halt)| engine.configure(bot, &rules, halt))
    }

    /// Ends an engine whose state is in doubt, and gives its dialogue.
    pub(super) fn abandon(&mut self) -> String {
        self.engine.take().map(|engine| engine.client.transcript()).unwrap_or_default()
    }

    pub(super) fn new_game(&mut self) -> Verdict {
        self.engine().and_then(|(engine, halt)| Contestant::<G>::new_game(engine, 0, 1, halt))
    }

    /// The limit that the bot would have in a run.
    pub(super) fn usual_limit(&self) -> Limit {
        self.bot.limit_or(self.config.limit)
    }

    /// The sample with the most moves.
    pub(super) fn richest(&self) -> History<G> {
        let richest = self.samples.iter().max_by_key(|game| game.position().moves().len());
        richest.expect("every game has a decision").clone()
    }

    /// Has `talk` put `game` before the engine under `limit`, as the referee would.
    pub(super) fn pose<T>(
        &mut self,
        game: &History<G>,
        limit: Limit,
        talk: impl FnOnce(&mut Outside, &Question<'_, G>) -> Verdict<T>,
    ) -> Verdict<T> {
        let is_start = *game.start() == G::start(&self.config.rules);
        let start = &if is_start { STARTPOS.into() } else { game.start().to_string() };
        let moves = &game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let Limit { movetime, clock, .. } = limit;
        let mut limits = limit.without_clock();
        for (seat, clock) in (0..self.config.seats()).zip(clock.iter().cycle()) {
            (limits.time[seat], limits.increment[seat]) = (Some(clock.start_ms), clock.increment_ms);
        }
        let due_ms = clock.map(|clock| clock.start_ms).into_iter().chain(movetime).min();
        let allowance = due_ms.map(|ms| std::time::Duration::from_millis(ms + self.config.margin_ms));
        let (engine, halt) = self.engine()?;
        talk(engine, &Question { history: game, start, moves, limits: &limits, allowance, halt })
    }

    /// The engine's legal move in `game`.
    pub(super) fn ask(&mut self, game: &History<G>, limit: Limit) -> Verdict<G::Move> {
        self.pose(game, limit, |engine, question| Ok(engine.choose(question)?.best))
    }
}

impl<G: Game> Drop for Checker<'_, G> {
    fn drop(&mut self) {
        self.engine.iter_mut().for_each(|engine| engine.client.dismiss());
    }
}
