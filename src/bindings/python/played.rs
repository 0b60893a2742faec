//! The history of whichever game.

use crate::game::History;
use crate::{yote, yut};

#[derive(Clone)]
pub(super) enum Played {
    Yote(History<yote::Position>),
    Yut(History<yut::Position>),
}

/// Evaluates `$body` with `$history` naming the history inside `$played`, whichever the game.
macro_rules! each_game {
    ($played:expr, $history:ident => $body:expr) => {
        match $played {
            $crate::python::played::Played::Yote($history) => $body,
            $crate::python::played::Played::Yut($history) => $body,
        }
    };
}
pub(super) use each_game;
