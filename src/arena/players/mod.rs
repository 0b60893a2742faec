//! The built-in engine, outside ones and a library user's own, behind one trait.

mod built_in;
mod causes;
mod outside;
mod own;
mod random;

use std::fmt::Display;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub(super) use built_in::BuiltIn;
pub(crate) use causes::{CONFINED, UNHEARD};
pub(crate) use outside::Outside;
pub(super) use own::Own;
pub use own::{Player, PlayerError};

use super::openings::STARTPOS;
use super::record::Resources;
use super::timer::Load;
use super::{Bot, Declared, Forfeit, MatchConfig, Sandbox, SuspendDetector};
use crate::engine::{EngineError, Limits, OptionError, Playable, Score, SearchName, Signals};
use crate::game::{Game, History};
use crate::search::Random;
use crate::system::{self, Cores};

/// Why a player did not do what was asked.
#[derive(Clone, Debug)]
pub(crate) enum Mishap {
    /// With a clause that says what happened.
    Fault(Forfeit, String),
    /// The run cannot go on, and no bot loses by it. With the whole message.
    Host(String),
    /// The run is ending, and the game counts for nothing.
    Halted,
}

impl Mishap {
    pub(super) fn broken(cause: impl ToString) -> Self {
        Self::Fault(Forfeit::Crash, cause.to_string())
    }

    fn lack_of(what: impl Display) -> Self {
        Self::Host(format!("this machine is short of {what}: lower --threads or the bots' Hash"))
    }
}

impl From<EngineError> for Mishap {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Memory(_) => Self::lack_of(format_args!("memory ({error})")),
            _ => Self::broken(error),
        }
    }
}

impl From<OptionError> for Mishap {
    fn from(error: OptionError) -> Self {
        match error {
            OptionError::Memory(lack) => EngineError::Memory(lack).into(),
            _ => Self::broken(error),
        }
    }
}

/// What a player is started with.
#[derive(Clone, Copy)]
pub(crate) struct Host<'a> {
    pub(crate) config: &'a MatchConfig,
    pub(crate) suspends: &'a Arc<SuspendDetector>,
    pub(crate) sandbox: &'a Sandbox,
    /// Those of a confined bot.
    pub(crate) cores: &'a [usize],
}

/// A request for a move.
pub(crate) struct Question<'a, G: Game> {
    pub(crate) history: &'a History<G>,
    /// The history as text: `startpos` or a position, and the moves.
    pub(crate) start: &'a str,
    pub(crate) moves: &'a str,
    pub(crate) limits: &'a Limits,
    /// The longest that a timed move may take.
    pub(crate) allowance: Option<Duration>,
    pub(crate) halt: &'a Signals,
}

impl<G: Game> Question<'_, G> {
    fn position_command(&self) -> String {
        let fen = if self.start == STARTPOS { "" } else { "fen " };
        let mark = if self.moves.is_empty() { "" } else { " moves " };
        ["position ", fen, self.start, mark, self.moves].concat()
    }
}

/// A legal move, with what the search said of itself.
pub(crate) struct Answer<M> {
    pub(crate) best: M,
    pub(crate) score: Option<Score>,
    pub(crate) nodes: u64,
    pub(crate) depth: u32,
}

impl<M: Copy + Eq + Display> Answer<M> {
    #[inline]
    fn if_legal<G: Game<Move = M>>(self, game: &History<G>) -> Result<Self, Mishap> {
        let mut is_legal = false;
        game.position().for_each_move(|legal| is_legal |= legal == self.best);
        match is_legal {
            true => Ok(self),
            false => {
                Err(Mishap::Fault(Forfeit::Illegal, format!("it played the illegal move {}", self.best)))
            }
        }
    }
}

/// A player as the referee sees it.
pub(crate) trait Contestant<G: Game>: Send {
    /// Forgets the last game. `seed` has 31 bits, which any engine can read.
    fn new_game(&mut self, game: u64, seed: u32, halt: &Signals) -> Result<(), Mishap>;

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, Mishap>;

    /// Asked before and after each timed move.
    fn load(&mut self) -> Load {
        Load { waited: system::thread_waited(), ..Load::default() }
    }

    /// Whether it is this program's own search, which is late only when the machine is slow.
    fn is_built_in(&self) -> bool {
        false
    }

    /// What its processes have used since this was last asked.
    fn take_resources(&mut self) -> Option<Resources> {
        None
    }

    /// Keeps a confined player on these cores.
    fn pin(&mut self, _cores: &[usize]) {}

    /// Whether a confined player could read a folder that was made after it began.
    fn can_read(&self, _folder: &Path) -> bool {
        false
    }

    /// What was last said to and by the player.
    fn transcript(&self) -> String {
        String::new()
    }

    /// The memory that it holds, where that is known.
    fn mebibytes(&self) -> usize {
        0
    }

    /// Ends the work of a player that has forfeited, while the game goes on.
    fn retire(&mut self) {}

    /// Tells the player that it is about to be dropped.
    fn dismiss(&mut self) {}
}

/// The options that an outside bot declares, if it gets that far.
pub(crate) fn declared_by(bot: &Bot, config: &MatchConfig) -> Option<Declared> {
    let (mut sandbox, suspends) = (Sandbox::of(config, 1), &SuspendDetector::start());
    sandbox.admit(bot).ok().filter(|()| bot.is_program())?;
    let cores = sandbox.confines().then(|| Cores::claim(bot.threads()));
    let cores = cores.as_ref().map_or(&[][..], |cores| cores.first(bot.threads()));
    let mut engine = Outside::spawn(bot, Host { config, suspends, sandbox: &sandbox, cores }, None).ok()?;
    engine.greet(&Signals::default()).ok()?;
    Some(std::mem::take(&mut engine.handshake.options))
}

pub(crate) type Maker<G> = Arc<dyn Fn() -> Result<Box<dyn Contestant<G>>, Mishap> + Send + Sync>;

/// A player for `bot`, set up for the rules. Its dialogue is copied to `log`.
pub(crate) fn start<G: Playable>(
    bot: &Bot,
    host: Host<'_>,
    halt: &Signals,
    log: Option<File>,
) -> Result<Box<dyn Contestant<G>>, Mishap> {
    if bot.function {
        let make = bot.code.as_ref().and_then(|code| code.maker.downcast_ref::<Maker<G>>());
        return make.ok_or_else(|| Mishap::broken("it is a Python function, so give it to match() again"))?();
    } else if bot.is_program() {
        return Ok(Box::new(Outside::start(bot, host, halt, log)?));
    }
    let options = bot.engine_options(&host.config.rules)?;
    if options.search == SearchName::Random && log.is_none() {
        return Ok(Box::new(Random::new(options.seed)));
    }
    Ok(Box::new(BuiltIn::new(&options, log.map(|file| BuiltIn::<G>::log_for(&bot.name, file)))?))
}
