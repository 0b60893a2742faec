//! Why an engine cannot be made, or cannot search.

use thiserror::Error;

use super::SearchName;
use crate::game::GameName;
use crate::search::OutOfMemory;

/// Why an engine cannot be made, or cannot search.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineError {
    /// The option `Search` does not go with the game.
    #[error("Search={search} does not play {game}")]
    UnsuitedSearch {
        /// The search that was asked for.
        search: SearchName,
        /// The game that was asked for.
        game: GameName,
    },
    /// The options name a game whose positions are not of the engine's type.
    #[error("the options are for {0}, which this type of engine does not play: set Game")]
    WrongGame(GameName),
    /// The position has other rules than the engine's options.
    #[error("the position has other rules than the engine's options")]
    WrongRules,
    /// No seat is about to decide.
    #[error("there is no move to choose: the game is over, or a throw is due")]
    NoDecision,
    /// A move to choose among is not legal.
    #[error("'{0}' is not a legal move here")]
    IllegalMove(String),
    /// Nothing would end the search.
    #[error("the search would never end: give it a limit")]
    Endless,
    /// The machine cannot give `Hash`.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The machine cannot give `Threads`, for this reason.
    #[error("cannot start the search's threads, so lower Threads: {0}")]
    Threads(String),
    /// Any other clash of options, or a file that cannot be used, in a full message.
    #[error("{0}")]
    Other(String),
}
