//! Ends a game early when the bots' own scores have long agreed on its result, if the audit trusts them.

use serde::{Deserialize, Serialize};

use crate::engine::Score;
use crate::game::{Outcome, Seat};

/// Scores are the protocol's `cp`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Adjudication {
    /// A draw needs this many scores in a row, with no placement or capture, none further from 0 than
    /// `draw_score`. With 0 there is none.
    pub(crate) draw_plies: u32,
    pub(crate) draw_score: u32,
    /// A win needs this many in a row that give one seat `win_score`, or in Yut Nori `win_chance`.
    pub(crate) win_plies: u32,
    pub(crate) win_score: u32,
    pub(crate) win_chance: f64,
}

impl Adjudication {
    pub(crate) const STANDARD: Self =
        Self { draw_plies: 24, draw_score: 10, win_plies: 8, win_score: 400, win_chance: 0.995 };

    pub(super) fn validate(&self) -> Result<(), String> {
        if self.win_score <= self.draw_score {
            return Err(format!(
                "--win-score {} is not above --draw-score {}",
                self.win_score, self.draw_score
            ));
        }
        match self.win_chance > 0.5 && self.win_chance <= 1.0 {
            true => Ok(()),
            false => {
                Err(format!("--win-chance takes a number above 0.5 and up to 1, not {}", self.win_chance))
            }
        }
    }

    /// The result that one score foresees.
    fn forecast(&self, mover: Seat, score: Score, seats: usize) -> Option<Outcome> {
        let won = |is_ours| {
            Some(Outcome::Win(if is_ours { mover } else { Seat::at(usize::from(mover == Seat::P1)) }))
        };
        match score {
            // To the thousandth, as the protocol carries it, so that an engine is judged alike in and out of process.
            Score::Chances(chances) => crate::protocol::per_mille(&chances)
                .take(seats)
                .position(|chance| f64::from(chance) / 1000.0 >= self.win_chance)
                .map(|seat| Outcome::Win(Seat::at(seat))),
            _ if seats > 2 => None,
            Score::Mate(plies) => won(plies > 0),
            Score::Centipieces(value) if value.unsigned_abs() >= self.win_score => won(value > 0),
            Score::Centipieces(value) => (value.unsigned_abs() <= self.draw_score).then_some(Outcome::Draw),
            _ => None,
        }
    }
}

/// The results that may end a game early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trust {
    pub(crate) wins: bool,
    pub(crate) draws: bool,
}

impl Trust {
    pub(crate) const NONE: Self = Self { wins: false, draws: false };
}

/// What the scores of a game have agreed on at some time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Forecasts {
    /// The first, if there were several.
    pub(crate) winner: Option<Seat>,
    pub(crate) draw: bool,
    /// Whether they agreed on a draw for half as long.
    pub(crate) early_draw: bool,
}

impl Forecasts {
    /// The result with which the game ends now, if any.
    pub(super) fn trusted(self, trust: Trust) -> Option<Outcome> {
        let win = self.winner.filter(|_| trust.wins).map(Outcome::Win);
        win.or((self.draw && trust.draws).then_some(Outcome::Draw))
    }
}

/// The run of scores that agree.
#[derive(Default)]
pub(super) struct Agreement {
    pub(super) forecasts: Forecasts,
    outcome: Option<Outcome>,
    scores: u32,
    /// A bit for each seat that has a score in the run. No bot can end a game alone.
    voices: u8,
}

impl Agreement {
    /// Takes the score of a move. `can_recur` says whether the move made no progress, in a game that can be drawn.
    pub(super) fn hear(
        &mut self,
        rule: &Adjudication,
        (mover, seats): (Seat, usize),
        score: Score,
        can_recur: bool,
    ) {
        let outcome =
            rule.forecast(mover, score, seats).filter(|&outcome| can_recur || outcome != Outcome::Draw);
        if outcome != self.outcome {
            (self.outcome, self.scores, self.voices) = (outcome, 0, 0);
        }
        self.scores += 1;
        self.voices |= 1 << mover.index();
        let is_unanimous = self.voices.count_ones() as usize == seats;
        let has_lasted = |plies: u32| is_unanimous && (1..=self.scores).contains(&plies);
        match outcome {
            Some(Outcome::Win(seat)) if has_lasted(rule.win_plies) => {
                _ = self.forecasts.winner.get_or_insert(seat)
            }
            Some(Outcome::Draw) => {
                self.forecasts.draw |= has_lasted(rule.draw_plies);
                self.forecasts.early_draw |= has_lasted(rule.draw_plies.div_ceil(2));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply at which the scores, each from its mover's side, end the game. `None` is a silent move.
    fn ending(scores: &[Option<i32>], progress_at: usize) -> Option<(usize, Outcome)> {
        let rule =
            Adjudication { draw_plies: 4, draw_score: 10, win_plies: 3, win_score: 300, win_chance: 1.0 };
        let mut agreement = Agreement::default();
        scores.iter().enumerate().find_map(|(ply, score)| {
            let score = Score::Centipieces((*score)?);
            agreement.hear(&rule, (Seat::at(ply % 2), 2), score, ply != progress_at);
            assert_eq!(agreement.forecasts.trusted(Trust::NONE), None);
            Some((ply, agreement.forecasts.trusted(Trust { wins: true, draws: true })?))
        })
    }

    #[test]
    fn a_game_ends_only_when_both_bots_have_long_agreed() {
        let both = |scores: &[i32], progress_at| {
            ending(&Vec::from_iter(scores.iter().copied().map(Some)), progress_at)
        };
        assert_eq!(both(&[11, 0, 10, -10, 3], 9), Some((4, Outcome::Draw)));
        assert_eq!(both(&[0; 9], 2), Some((6, Outcome::Draw)));
        assert_eq!(both(&[-300, 299, -300, 300, -900], 3), Some((4, Outcome::Win(Seat::P2))));
        assert_eq!(both(&[900; 9], 9), None);
        assert_eq!(ending(&[Some(900), None].repeat(9), 99), None);
    }

    #[test]
    fn a_game_keeps_its_first_forecast_of_each_kind() {
        let rule = Adjudication { draw_plies: 4, win_plies: 2, ..Adjudication::STANDARD };
        let mut agreement = Agreement::default();
        for (ply, score) in [0, 0, 900, -900, -900, 900].into_iter().enumerate() {
            agreement.hear(&rule, (Seat::at(ply % 2), 2), Score::Centipieces(score), true);
        }
        assert_eq!(agreement.forecasts, Forecasts { winner: Some(Seat::P1), draw: false, early_draw: true });
    }
}
