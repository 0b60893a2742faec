//! What a calibration aims at, written `score=0.7`, `win=0.5`, `loss=0.1` or `elo=-150`.

use std::fmt;
use std::str::FromStr;

use super::curve::{logistic, logit};
use crate::arena::record::GameRecord;
use crate::game::Outcome;
use crate::report::cell::decimal;
use crate::stats::ELO_PER_LOGIT;
use crate::suggest::{excerpt, nearest};

const LARGEST_ELO: f64 = 1200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Measure {
    Score,
    Win,
    Loss,
    Elo,
}

const MEASURES: [(&str, Measure); 4] =
    [("score", Measure::Score), ("win", Measure::Win), ("loss", Measure::Loss), ("elo", Measure::Elo)];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    measure: Measure,
    value: f64,
}

impl Target {
    fn name(self) -> &'static str {
        MEASURES[self.measure as usize].0
    }

    /// The log odds of an equal bot, alone against the rest.
    fn even_odds(seats: usize) -> f64 {
        logit(1.0 / seats as f64)
    }

    /// The mean of `result` that meets the target.
    pub(super) fn rate(self, seats: usize) -> f64 {
        match self.measure {
            Measure::Elo => logistic(self.value / ELO_PER_LOGIT + Self::even_odds(seats)),
            _ => self.value,
        }
    }

    /// What a game counts for the bot with index 0.
    pub(super) fn result(self, game: &GameRecord) -> f64 {
        match (game.outcome, self.measure) {
            (Outcome::Draw, Measure::Win | Measure::Loss) => 0.0,
            (Outcome::Draw, _) => 1.0 / game.bots.len() as f64,
            (Outcome::Win(seat), measure) => {
                f64::from((game.bots[seat.index()] == 0) != (measure == Measure::Loss))
            }
        }
    }

    /// A rate in the target's own units.
    pub(super) fn figure(self, rate: f64, seats: usize) -> String {
        match self.measure {
            Measure::Elo if rate <= 0.0 => "-∞".into(),
            Measure::Elo if rate >= 1.0 => "+∞".into(),
            Measure::Elo => decimal(ELO_PER_LOGIT * (logit(rate) - Self::even_odds(seats)), 0),
            _ => decimal(rate, 3),
        }
    }

    pub(super) fn labelled(self, rate: f64, seats: usize) -> String {
        format!("{} {}", self.name(), self.figure(rate, seats))
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, number) = text.split_once('=').ok_or("write score=X, win=X, loss=X or elo=X")?;
        let &(name, measure) =
            MEASURES.iter().find(|(known, _)| name.trim().eq_ignore_ascii_case(known)).ok_or_else(|| {
                let nearest = nearest(name, MEASURES.map(|(known, _)| known)).unwrap_or_default();
                format!("unknown target '{}'; the nearest is '{nearest}'", excerpt(name))
            })?;
        let value = match number.trim().strip_suffix('%') {
            Some(percent) if measure != Measure::Elo => percent.parse().map(|percent: f64| percent / 100.0),
            _ => number.trim().parse(),
        };
        match (value, measure) {
            (Ok(value), Measure::Elo) if value.abs() <= LARGEST_ELO => Ok(Self { measure, value }),
            (_, Measure::Elo) => Err(format!("elo takes a number within ±{LARGEST_ELO}")),
            (Ok(value @ 0.001..=0.999), _) => Ok(Self { measure, value }),
            _ => Err(format!("{name} takes a rate from 0.001 to 0.999, such as 0.7 or 70%")),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name(), (self.value * 1e6).round() / 1e6)
    }
}
