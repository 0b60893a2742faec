//! `query`: what a front end asks so that it needs no rules of its own.

use std::fmt::Display;
use std::time::Duration;

use super::handler::CommandHandler;
use super::inbox::{Caller, Task};
use crate::engine::Playable;
use crate::engine::core::advice;
use crate::game::{Game, Seat, Turn};
use crate::protocol::{Query, Refusal, listing};
use crate::search::Host;

/// How long `isready` and `quit` wait for a perft. Scripts end with them, and want the count first.
const PERFT_PATIENCE: Duration = Duration::from_secs(1);
/// A perft this shallow takes about a millisecond, and runs unwatched.
const UNWATCHED_DEPTH: u32 = 4;

fn response(answer: impl Display) -> String {
    format!("response {answer}")
}

fn response_or_none(answer: Option<impl Display>) -> String {
    answer.map_or_else(|| response("none"), response)
}

impl<G: Playable> CommandHandler<G> {
    pub(super) fn query(&mut self, query: Query, caller: Caller<'_>) {
        match self.answer(query, caller) {
            Ok(line) => self.output.write(&line),
            Err(error) => self.refuse(Refusal::Query, error),
        }
    }

    fn answer(&mut self, query: Query, caller: Caller<'_>) -> Result<String, String> {
        let position = *self.history.position();
        let legal = |text: &str| position.parse_move(text).map_err(|error| error.to_string());
        Ok(match query {
            Query::P1Turn => {
                response(matches!(position.turn(), Turn::Decide(Seat::P1) | Turn::Chance(Seat::P1)))
            }
            Query::GameOver => response(self.gave_up || self.history.ending().is_some()),
            Query::Result => response_or_none(self.history.ending().map(|ending| ending.outcome)),
            Query::Reason => response_or_none(self.history.ending().map(|ending| ending.reason)),
            Query::Turn => match position.turn() {
                Turn::Decide(seat) => response(seat),
                Turn::Chance(seat) => response(format!("{seat} throw")),
                Turn::Over(_) => response("none"),
            },
            Query::Moves => listing("response", position.moves()),
            Query::Move(text) => response(position.describe(legal(&text)?)),
            Query::Origin(text) => response_or_none(position.origin(legal(&text)?)),
            Query::Board => {
                let pieces =
                    |seat| position.places(seat).into_iter().map(move |place| format!("{place}:{seat}"));
                listing("response", (0..position.seats()).map(Seat::at).flat_map(pieces))
            }
            Query::Advice if self.position_refused => {
                return Err("there is no 'advice': the last position or moves command was refused".into());
            }
            Query::Advice => {
                response(advice(&self.settings.options, &self.history).map_err(|error| error.to_string())?)
            }
            Query::Odds => self.odds()?,
            Query::Repetitions => response(self.history.repetitions()),
            Query::Fen => response(position),
            Query::Perft(depth) => {
                response(self.perft(depth, caller).ok_or("'perft' was cut short by quit")?)
            }
        })
    }

    /// The odds of the throw that is due, or else of the game's first.
    fn odds(&self) -> Result<String, String> {
        let throwing = [*self.history.position(), self.start()]
            .into_iter()
            .find(|position| matches!(position.turn(), Turn::Chance(_)))
            .ok_or_else(|| {
                format!("there are no 'odds': {} has no throws", self.settings.options.rules.game())
            })?;
        let odds = throwing.moves().into_iter().map(|throw| format!("{throw} {}", throwing.weight(throw)));
        Ok(listing("response", odds))
    }

    fn perft(&mut self, depth: u32, caller: Caller<'_>) -> Option<u64> {
        let position = *self.history.position();
        let (inbox, clock) = match caller {
            Caller::Blocked(host) => return watched_perft(&position, depth, &mut || !host.should_stop()),
            Caller::Threaded { inbox, signals } => (inbox, signals),
        };
        let (started, mut long) = (clock.now(), false);
        let leaves = watched_perft(&position, depth, &mut || {
            self.notice_stop();
            if !long && clock.now() > started + PERFT_PATIENCE {
                long = true;
                inbox.begin(Task::Perft);
            }
            !inbox.is_abandoned()
        });
        inbox.end();
        leaves
    }
}

/// Perft that gives up as soon as `go_on` says so.
fn watched_perft<G: Game>(position: &G, depth: u32, go_on: &mut dyn FnMut() -> bool) -> Option<u64> {
    if depth <= UNWATCHED_DEPTH {
        return Some(position.perft(depth));
    }
    position.moves().into_iter().try_fold(0, |leaves, mv| {
        go_on().then_some(())?;
        Some(leaves + watched_perft(&position.play(mv), depth - 1, go_on)?)
    })
}
