//! Ends a game early when the bots' own scores have long agreed on its result.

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
        Self { draw_plies: 30, draw_score: 10, win_plies: 8, win_score: 400, win_chance: 0.995 };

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

/// The run of scores that agree.
#[derive(Default)]
pub(super) struct Agreement {
    outcome: Option<Outcome>,
    scores: u32,
    /// A bit for each seat that has a score in the run. No bot can end a game alone.
    voices: u8,
}

impl Agreement {
    /// Takes the score of a move, and gives the result once it is agreed. `can_recur` says whether the
    /// move made no progress, in a game that can be drawn.
    pub(super) fn hear(
        &mut self,
        rule: &Adjudication,
        (mover, seats): (Seat, usize),
        score: Score,
        can_recur: bool,
    ) -> Option<Outcome> {
        let outcome =
            rule.forecast(mover, score, seats).filter(|&outcome| can_recur || outcome != Outcome::Draw);
        if outcome != self.outcome {
            *self = Self { outcome, ..Self::default() };
        }
        self.scores += 1;
        self.voices |= 1 << mover.index();
        let needed = if outcome? == Outcome::Draw { rule.draw_plies } else { rule.win_plies };
        outcome.filter(|_| (1..=self.scores).contains(&needed) && self.voices.count_ones() as usize == seats)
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
            Some((ply, agreement.hear(&rule, (Seat::at(ply % 2), 2), score, ply != progress_at)?))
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
}
