//! One game: turns, throws, clocks and forfeits.

use std::fmt::Write;
use std::time::Instant;

use arrayvec::ArrayVec;
use rand::RngCore;
use rand_chacha::ChaCha8Rng;

use super::adjudication::Agreement;
use super::openings::{self, OpeningPicker};
use super::players::{Answer, Mishap, Question};
use super::record::{Cause, Decision, Finished, Forfeit, GameRecord};
use super::schedule::Fixture;
use super::seat::SeatState;
use super::timer::Timer;
use super::{MatchConfig, SuspendDetector};
use crate::cpu::Portable;
use crate::engine::Playable;
use crate::engine::{Limits, Signals};
use crate::game::{Ending, History, MAX_SEATS, Outcome, Seat, Turn};
use crate::seed;

/// Few games are longer, so few need more memory as they go.
const USUAL_PLIES: usize = 250;

pub(super) struct Referee<'a, G: Playable> {
    config: &'a MatchConfig,
    fixture: &'a Fixture,
    states: &'a mut [SeatState<G>],
    suspends: &'a SuspendDetector,
    halt: &'a Signals,
    history: History<G>,
    start: String,
    moves: String,
    /// Each seat throws from a stream of its own, the same in every game of the group.
    sticks: ArrayVec<ChaCha8Rng, MAX_SEATS>,
    /// Moves for seats that are forfeit.
    stand_in: Option<ChaCha8Rng>,
    first_forfeit: Option<Forfeit>,
    agreement: Agreement,
    /// When the last move ended.
    mark: Instant,
}

impl<'a, G: Playable> Referee<'a, G> {
    pub(super) fn new(
        config: &'a MatchConfig,
        picker: &OpeningPicker,
        fixture: &'a Fixture,
        states: &'a mut [SeatState<G>],
        suspends: &'a SuspendDetector,
        halt: &'a Signals,
    ) -> Self {
        let opening = picker.line::<G>(fixture);
        let mut history = History::new(G::start(&config.rules));
        history.reserve(USUAL_PLIES);
        openings::set_up(&mut history, &opening, &config.rules).expect("openings are checked on loading");
        let (start, opening_moves) = openings::split(&opening);
        let mut moves = String::with_capacity(4 * USUAL_PLIES);
        moves.push_str(opening_moves);
        let throwers = &["p1 throws", "p2 throws", "p3 throws", "p4 throws"]
            [..states.len() * usize::from(G::HAS_CHANCE)];
        Self {
            sticks: throwers
                .iter()
                .map(|purpose| seed::stream(config.seed, purpose, fixture.group))
                .collect(),
            stand_in: None,
            agreement: Agreement::default(),
            first_forfeit: states.iter().find_map(|state| Some(state.fault.as_ref()?.0)),
            start: start.into(),
            mark: Instant::now(),
            config,
            fixture,
            states,
            suspends,
            halt,
            history,
            moves,
        }
    }

    /// Plays the game to its end, unless the run halts first.
    pub(super) fn play(mut self, keeps_decisions: bool) -> Result<Finished, Mishap> {
        let mut decisions = Vec::new();
        let (outcome, cause) = loop {
            // A stopped search gives a move that an undisturbed one would not.
            if self.halt.is_stopped() {
                return Err(Mishap::Halted);
            }
            if let Some(result) = self.result() {
                break result;
            }
            match self.history.position().turn() {
                Turn::Chance(seat) => {
                    let bits = self.sticks[seat.index()].next_u64();
                    self.make(self.history.position().random_move(Portable, bits));
                }
                Turn::Decide(seat) if self.states[seat.index()].fault.is_some() => {
                    let stream = || seed::stream(self.config.seed, "stand-in", self.fixture.game);
                    let bits = self.stand_in.get_or_insert_with(stream).next_u64();
                    self.make(self.history.position().random_move(Portable, bits));
                }
                Turn::Decide(seat) => {
                    let Some(Answer { best, score, nodes, depth }) = self.ask(seat)? else { continue };
                    if keeps_decisions {
                        let (position, chosen) = (self.history.position().to_string(), best.to_string());
                        let ply = self.history.moves().len() as u32 + 1;
                        decisions.push(Decision { ply, seat, position, chosen, score, depth, nodes });
                    }
                    self.make(best);
                    if let (Some(rule), Some(score)) = (&self.config.adjudication, score)
                        && self.history.ending().is_none()
                    {
                        let can_recur = self.history.position().reversible_plies() > 0;
                        self.agreement.hear(rule, (seat, self.states.len()), score, can_recur);
                    }
                }
                Turn::Over(_) => unreachable!("a game that is over has a result"),
            }
        };
        let record = GameRecord {
            game: self.fixture.game,
            group: self.fixture.group,
            bots: self.fixture.bots.clone(),
            outcome,
            cause,
            forfeits: std::array::from_fn(|seat| Some(self.states.get(seat)?.fault.as_ref()?.0)),
            plies: self.history.moves().len() as u32,
            start: self.start,
            moves: self.moves,
        };
        Ok(Finished {
            efforts: self.states.iter_mut().map(SeatState::whole_effort).collect(),
            decisions,
            forecasts: self.agreement.forecasts,
            is_timed: self.states.iter().any(|state| state.limit.is_timed()),
            ..record.into()
        })
    }

    fn make(&mut self, next: G::Move) {
        self.history.play(next);
        if !self.moves.is_empty() {
            self.moves.push(' ');
        }
        let _ = write!(self.moves, "{next}");
    }

    fn result(&self) -> Option<(Outcome, Cause)> {
        match (self.first_forfeit, self.history.ending()) {
            (None, Some(ending)) => Some((ending.outcome, Cause::Rule(ending.reason))),
            (None, None) => Some((self.agreement.forecasts.trusted(self.fixture.trust)?, Cause::Adjudicated)),
            (Some(forfeit), ending) => Some((self.outcome_with_forfeits(ending)?, Cause::Forfeit(forfeit))),
        }
    }

    /// A forfeit seat cannot win. If it finishes first, the rival nearest to winning does; among
    /// equals, the next to play.
    fn outcome_with_forfeits(&self, ending: Option<Ending>) -> Option<Outcome> {
        let seats = self.states.len();
        let standing_from = |first: usize| {
            (first..first + seats)
                .map(|at| at % seats)
                .filter(|&at| self.states[at].fault.is_none())
                .map(Seat::at)
        };
        let position = self.history.position();
        let winner = match ending.map(|ending| ending.outcome) {
            _ if standing_from(0).count() <= 1 => standing_from(0).next(),
            Some(Outcome::Win(seat)) if self.states[seat.index()].fault.is_some() => {
                standing_from(seat.index()).min_by_key(|&rival| position.distance_to_win(rival))
            }
            outcome => return outcome,
        };
        Some(winner.map_or(Outcome::Draw, Outcome::Win))
    }

    /// The seat's move, or `None` when it has just forfeited.
    fn ask(&mut self, seat: Seat) -> Result<Option<Answer<G::Move>>, Mishap> {
        let limits = &self.limits(seat);
        let state = &mut self.states[seat.index()];
        let allowance = state.allowance(self.config.margin_ms);
        let timer = allowance.map(|_| Timer::start(state.player.load(), self.suspends));
        let answer = state.player.choose(&Question {
            history: &self.history,
            start: &self.start,
            moves: &self.moves,
            limits,
            allowance,
            halt: self.halt,
        });
        let timed = timer.map(|timer| timer.read(|| state.player.load(), self.suspends));
        let now = Instant::now();
        let untimed = now - std::mem::replace(&mut self.mark, now);
        let (elapsed, spent) = timed.unwrap_or((untimed, untimed));
        let fault = match (answer, allowance) {
            (Ok(_), Some(allowance)) if spent > allowance => {
                (Forfeit::Time, format!("it took {spent:.1?}, and had {allowance:.1?} with the margin"))
            }
            (Ok(answer), _) => {
                state.charge((elapsed, spent), answer.nodes, answer.depth);
                match state.abuse_of_margin(self.config.margin_ms) {
                    None => return Ok(Some(answer)),
                    Some(cause) => (Forfeit::Time, cause),
                }
            }
            (Err(Mishap::Fault(forfeit, cause)), _) => (forfeit, cause),
            (Err(mishap), _) => return Err(mishap),
        };
        self.first_forfeit.get_or_insert(fault.0);
        state.fault = Some(fault);
        state.player.retire();
        Ok(None)
    }

    /// A mover on a clock is told every seat's time; its own stands in for a rival that has none.
    fn limits(&self, mover: Seat) -> Limits {
        let state = &self.states[mover.index()];
        let mut limits = state.limit.without_clock();
        if let Some(own) = state.clock() {
            for (seat, state) in self.states.iter().enumerate() {
                let (time, increment) = state.clock().unwrap_or(own);
                (limits.time[seat], limits.increment[seat]) = (Some(time), increment);
            }
        }
        limits
    }
}

#[cfg(test)]
mod tests;
