//! A match for users of the library.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::players::{BuiltIn, Maker, Own};
use super::pool::Pool;
use super::queue::Sink;
use super::record::Finished;
use super::schedule::{Plan, Schedule};
use super::tally::{Setup, Tally};
use super::{
    Adjudication, Arena, Bot, Error, Limit, MatchConfig, Openings, PlayedGame, Player, Result, Results,
    refuse,
};
use crate::engine::{Options, Playable};
use crate::game::Rules;
use crate::games;

/// Why a match could not be played: a bad setting, an engine that cannot be made, a lack of memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MatchError(String);

/// A round robin among two or more players, with the schedule, openings, throws and referee of
/// `yote-runner run`. Under a limit of nodes or depth, the same settings give the same games on any
/// number of threads.
///
/// ```
/// use yote_engine::arena::{Limit, Match};
/// use yote_engine::engine::{Limits, Options};
/// use yote_engine::game::{Game, History, Rules};
/// use yote_engine::yote::Position;
///
/// let first_move = |game: &History<Position>, _: &Limits| game.position().moves()[0];
/// let results = Match::new(&Rules::default())
///     .engine("ours", &Options::default())
///     .player("mine", move || first_move)
///     .games(4)
///     .limit(Limit::nodes(200))
///     .play()?;
/// assert_eq!((results.games.len(), results.record(0).wins), (4, 4));
/// assert!(results.ratings[0].elo > results.ratings[1].elo);
/// # Ok::<(), yote_engine::arena::MatchError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Match<G: Playable> {
    config: MatchConfig,
    plan: Plan,
    openings: Option<String>,
    threads: usize,
    bots: Vec<Bot>,
    makers: Vec<Maker<G>>,
}

impl<G: Playable> Match<G> {
    /// A match with no players yet: 40 games a pairing at 2,000 nodes a move, with seed 0, on one thread.
    pub fn new(rules: &Rules) -> Self {
        let (config, plan) =
            (MatchConfig::new(*rules, Limit::STANDARD, 0), Plan::round_robin(Plan::STANDARD_GAMES));
        Self { config, plan, openings: None, threads: 1, bots: Vec::new(), makers: Vec::new() }
    }

    /// Enters the built-in engine. The match's rules replace those of `options`, and its `Seed` is
    /// mixed into each game's.
    pub fn engine(self, name: &str, options: &Options) -> Self {
        let options = Options { rules: self.config.rules, ..options.clone() };
        let seed = BTreeMap::from([("Seed".into(), options.seed.to_string())]);
        self.enter(name, seed, Arc::new(move || Ok(Box::new(BuiltIn::new(&options, None)?))))
    }

    /// Enters a player of your own. `make` is called for each game that it plays at once, and after a forfeit.
    pub fn player<P: Player<G> + 'static>(
        self,
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        self.enter(name, BTreeMap::new(), Arc::new(move || Ok(Box::new(Own(make())))))
    }

    fn enter(mut self, name: &str, options: BTreeMap<String, String>, maker: Maker<G>) -> Self {
        self.bots.push(Bot { name: name.into(), options, ..Bot::default() });
        self.makers.push(maker);
        self
    }

    /// Gives the player that was entered last a limit in place of the match's.
    pub fn own_limit(mut self, limit: Limit) -> Self {
        self.bots.last_mut().into_iter().for_each(|bot| bot.limit = limit);
        self
    }

    /// How long a player may think. One that overruns a time by more than 250 ms forfeits. On one
    /// thread, so does a player of your own that takes over 1.5 times its movetime as a habit.
    pub fn limit(mut self, limit: Limit) -> Self {
        self.config.limit = limit;
        self
    }

    /// The games for each pairing or line-up, rounded up so that every player has every seat equally often.
    pub fn games(mut self, games: u64) -> Self {
        self.plan.games = games;
        self
    }

    /// Fixes the openings, the throws and the players' seeds.
    pub fn seed(mut self, seed: u64) -> Self {
        self.config.seed = seed;
        self
    }

    /// How many games to play at once.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// The first player meets the rest, who do not meet each other.
    pub fn gauntlet(mut self) -> Self {
        self.plan.gauntlet = true;
        self
    }

    /// Begins games from these lines, each a move list, a position or `POSITION moves MOVES`, or from
    /// the shipped book of this name. Otherwise Yote begins with four random placements.
    pub fn openings(mut self, lines: &str) -> Self {
        self.openings = Some(lines.into());
        self
    }

    /// Ends a game early when built-in engines in every seat have long agreed on its result, once
    /// the games that were played out have shown that their scores come true.
    pub fn adjudicate(mut self) -> Self {
        self.config.adjudication = Some(Adjudication::STANDARD);
        self
    }

    /// Plays every game.
    pub fn play(&self) -> Result<Results<G>, MatchError> {
        self.play_with(|_| ControlFlow::Continue(()))
    }

    /// The same, showing `watch` the games so far about every 20 ms, on this thread. When it breaks,
    /// the match ends with those.
    pub fn play_with(
        &self,
        mut watch: impl FnMut(&[PlayedGame<G>]) -> ControlFlow<()>,
    ) -> Result<Results<G>, MatchError> {
        self.run(&mut watch).map_err(|error| MatchError(error.to_string()))
    }

    fn run(&self, watch: Watch<'_, G>) -> Result<Results<G>> {
        let mut config = self.config.clone();
        if !games::is_played_with::<G>(&config.rules) {
            refuse!("the rules are those of {}, whose positions are of another type", config.rules.game());
        }
        Bot::validate_all(&self.bots).map_err(Error::BadInput)?;
        if let Some(lines) = &self.openings {
            config.openings = Openings::from_text(lines, &config.rules)?;
        }
        let schedule = Schedule::new(&self.plan, self.bots.len(), config.seats(), config.seed)?;
        let mut pool = Pool::new(&config, self.threads);
        pool.makers.clone_from(&self.makers);
        let mut arena = Arena::around(Box::new(pool), &config, self.threads)?;
        arena.enlist(&self.bots)?;
        let names = self.bots.iter().map(|bot| bot.name.clone()).collect();
        let tally = Tally::new(Setup { names, has_chance: G::HAS_CHANCE, ..Setup::default() });
        let mut scorer = Scorer { rules: config.rules, tally, games: Vec::new(), watch };
        match arena.stream(0..schedule.games(), &schedule, &BTreeMap::new(), &mut scorer) {
            Ok(()) | Err(Error::Interrupted) => Ok(Results::new(scorer.tally, scorer.games)),
            Err(error) => Err(error),
        }
    }
}

impl<G: Playable> fmt::Debug for Match<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("config", &self.config)
            .field("players", &self.bots)
            .finish_non_exhaustive()
    }
}

type Watch<'a, G> = &'a mut dyn FnMut(&[PlayedGame<G>]) -> ControlFlow<()>;

struct Scorer<'a, G: Playable> {
    rules: Rules,
    tally: Tally,
    games: Vec<PlayedGame<G>>,
    watch: Watch<'a, G>,
}

impl<G: Playable> Sink for Scorer<'_, G> {
    fn accept(&mut self, game: Finished) -> Result<ControlFlow<()>> {
        self.tally.add(&game.record);
        self.games.push(PlayedGame::new(game, &self.rules));
        Ok(ControlFlow::Continue(()))
    }

    fn is_interrupted(&mut self) -> bool {
        (self.watch)(&self.games).is_break()
    }
}
