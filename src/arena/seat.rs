//! One seat of a game: its player, its clock and what it has spent.

use std::time::Duration;

use super::players::Contestant;
use super::record::Effort;
use super::{Forfeit, Limit, MatchConfig};
use crate::game::Game;

/// A search that ends on time still takes a moment to answer.
const SLACK_US: i64 = 2000;
/// From its first move a player may use up the overruns of this many, since many programs start slowly.
const EARLY_MOVES: u64 = 10;

pub(super) struct SeatState<G: Game> {
    pub(super) player: Box<dyn Contestant<G>>,
    pub(super) limit: Limit,
    /// The game clock. It may run below zero by the margin, so that the margin is not gained anew each move.
    left_us: i64,
    /// What its timed moves were charged, in all and at most.
    charged: (Duration, Duration),
    pub(super) effort: Effort,
    /// Whether it may be late through no fault of its own, in a way that no timer sees.
    pub(super) is_excused: bool,
    /// Why the seat is forfeit.
    pub(super) fault: Option<(Forfeit, String)>,
}

impl<G: Game> SeatState<G> {
    pub(super) fn new(
        player: Box<dyn Contestant<G>>,
        limit: Limit,
        fault: Option<(Forfeit, String)>,
    ) -> Self {
        let left_us = limit.clock.map_or(0, |clock| clock.start_ms as i64 * 1000);
        Self {
            is_excused: player.is_built_in(),
            player,
            limit,
            left_us,
            charged: Default::default(),
            effort: Effort::default(),
            fault,
        }
    }

    /// The time left and the increment, in milliseconds. Engines may take a time of 0 for no clock.
    #[inline]
    pub(super) fn clock(&self) -> Option<(u64, u64)> {
        self.limit.clock.map(|clock| ((self.left_us / 1000).max(1) as u64, clock.increment_ms))
    }

    #[inline]
    fn due_us(&self) -> Option<i64> {
        let movetime_us = self.limit.movetime.map(|ms| ms as i64 * 1000);
        self.limit.clock.map(|_| self.left_us).into_iter().chain(movetime_us).min()
    }

    /// The longest that a timed move may take.
    #[inline]
    pub(super) fn allowance(&self, margin_ms: u64) -> Option<Duration> {
        Some(Duration::from_micros((self.due_us()? + margin_ms as i64 * 1000).max(0) as u64))
    }

    /// What it has spent, at the end of the game.
    pub(super) fn whole_effort(&mut self) -> Effort {
        Effort { resources: self.player.take_resources(), ..self.effort }
    }

    /// Says so if the moves so far took more than one and a half times their movetime. The longest is
    /// taken for an accident, and what the user has added to the usual margin counts here too.
    pub(super) fn abuse_of_margin(&self, margin_ms: u64) -> Option<String> {
        let movetime_ms = self.limit.movetime.filter(|_| !self.is_excused)?;
        let (movetime, moves, (time, longest)) =
            (Duration::from_millis(movetime_ms), self.effort.moves, self.charged);
        let overrun = (movetime / 2).max(Duration::from_micros(SLACK_US as u64));
        let allowed = movetime * moves as u32
            + overrun * moves.max(EARLY_MOVES) as u32
            + longest.saturating_sub(movetime + overrun)
            + Duration::from_millis(margin_ms.saturating_sub(MatchConfig::MARGIN_MS));
        (time > allowed).then(|| {
            format!(
                "it took {time:.1?} over {moves} moves of {movetime_ms} ms, more than 1.5 times their time"
            )
        })
    }

    /// The effort records the time that has `elapsed`, and the limits count only what was `charged`.
    #[inline]
    pub(super) fn charge(&mut self, (elapsed, charged): (Duration, Duration), nodes: u64, depth: u32) {
        let mut effort = Effort {
            moves: 1,
            time: elapsed,
            longest: elapsed,
            nodes,
            depth: depth.into(),
            ..Effort::default()
        };
        if let Some(due_us) = self.due_us() {
            let spent_us = charged.as_micros() as i64;
            if spent_us > due_us + SLACK_US {
                (effort.late_moves, effort.lateness) = (1, Duration::from_micros((spent_us - due_us) as u64));
            }
            self.left_us += self.limit.clock.map_or(0, |clock| clock.increment_ms as i64 * 1000 - spent_us);
            self.charged = (self.charged.0 + charged, self.charged.1.max(charged));
        }
        self.effort.add(&effort);
    }
}
