//! When to resign, and when to offer a draw. Each game decides that for itself.

use std::fmt;
use std::time::Duration;

use super::{Clock, EngineError, Job, Search, Signals};
use crate::game::{Game, History, Seat};
use crate::protocol::{Limits, Score};

/// What a sporting player in the mover's seat would do. `Display` writes the answer to `query advice`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Play on.
    Play,
    /// Offer a draw, or accept one: the position is dead.
    Draw,
    /// Resign: against an equal, this player would save less than one such game in 50.
    Resign,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Play => "play",
            Self::Draw => "draw",
            Self::Resign => "resign",
        })
    }
}

/// The score that so many `nodes` give to `mover`, who decides next.
pub(crate) fn appraise<G: Game>(
    search: &mut dyn Search<G>,
    history: &History<G>,
    mover: Seat,
    nodes: u64,
) -> Result<Option<Score>, EngineError> {
    let host = &Signals::default();
    let clock = &Clock::start(&Limits::nodes(nodes), mover, Duration::ZERO, host);
    Ok(search.search(&Job { history, root_moves: &[], multipv: 1, threads: 1, clock }, &mut |_| {})?.score)
}
