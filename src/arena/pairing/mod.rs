//! Chooses a league's next groups: a round robin among few entrants, and among many the games that
//! settle the order most.

mod estimate;
mod list;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use estimate::Estimate;
pub(crate) use list::Pairings;
use rand::RngCore;

use super::lineups::{self, Lineup};
use super::tally::Record;
use crate::seed;

/// With more line-ups than this, which are those of 20 entrants at two seats, pairings follow the ratings.
const MOST_IN_ROUND_ROBIN: u64 = 190;
const MOST_GROUPS_AT_ONCE: u64 = 10_000;
/// However clear an entrant's place is, it plays this share of an average entrant's games.
const LEAST_SHARE: f64 = 0.25;

/// What decides the next groups of a league.
pub(crate) struct Pairer<'a> {
    /// The bots that are in the league now, in ascending order.
    pub(crate) present: &'a [usize],
    pub(crate) seats: usize,
    /// The groups that a round robin would give each line-up.
    pub(crate) rounds: u64,
    pub(crate) seed: u64,
}

impl Pairer<'_> {
    /// Whether every line-up plays equally often.
    fn is_round_robin(&self) -> bool {
        lineups::count(self.present.len(), self.seats) <= MOST_IN_ROUND_ROBIN
    }

    /// How many groups the present bots play in all. Among many, each gets as many games as if it
    /// played a round robin at two seats.
    pub(crate) fn groups(&self) -> u64 {
        let lineups = lineups::count(self.present.len(), if self.is_round_robin() { self.seats } else { 2 });
        lineups.saturating_mul(self.rounds)
    }

    /// The groups to play after `played`; none once the league is complete. `versus` gives one bot's
    /// results against another, both by their places in `present`.
    pub(crate) fn next(&self, played: &Pairings, versus: impl Fn(usize, usize) -> Record) -> Vec<Lineup> {
        let place = |bot: &u16| self.present.binary_search(&usize::from(*bot)).ok().map(|at| at as u16);
        let among: Vec<Lineup> =
            played.0.iter().filter_map(|lineup| lineup.iter().map(place).collect()).collect();
        let chosen = match self.is_round_robin() {
            true => self.round_robin(&among),
            false => self.by_ratings(
                &among,
                versus,
                &mut seed::stream(self.seed, "pairings", played.0.len() as u64),
            ),
        };
        chosen
            .iter()
            .map(|lineup| lineup.iter().map(|&at| self.present[usize::from(at)] as u16).collect())
            .collect()
    }

    /// Round by round, so that a newcomer first catches up with the others.
    fn round_robin(&self, played: &[Lineup]) -> Vec<Lineup> {
        if self.present.len() < self.seats {
            return Vec::new();
        }
        let mut counts = HashMap::<&Lineup, u64>::new();
        played.iter().for_each(|lineup| *counts.entry(lineup).or_default() += 1);
        let (all, count) = (lineups::all(self.present.len(), self.seats), |lineup: &Lineup| {
            counts.get(lineup).copied().unwrap_or(0)
        });
        let first = all.iter().map(count).min().unwrap_or(0);
        let due =
            (first..self.rounds).flat_map(|round| all.iter().filter(move |lineup| count(lineup) <= round));
        due.take(MOST_GROUPS_AT_ONCE as usize).cloned().collect()
    }

    fn by_ratings(
        &self,
        played: &[Lineup],
        versus: impl Fn(usize, usize) -> Record,
        rng: &mut impl RngCore,
    ) -> Vec<Lineup> {
        let bots = self.present.len();
        let mut estimate = Estimate::new(bots, self.seats, played, versus);
        let left = self.groups().saturating_sub(played.len() as u64);
        // The ratings are fitted again whenever they may have moved much, which is soon for a newcomer.
        let least = estimate.groups.iter().min().copied().unwrap_or(0);
        let batch =
            (least * bots as u64 / 4).min(played.len() as u64 / 10).clamp(bots as u64, MOST_GROUPS_AT_ONCE);
        // Among neighbours alone, the fit would stretch the scale and the intervals would miss. The more
        // games there are, the closer the opponents may be.
        let reach = 3.5 / (self.rounds as f64).sqrt();
        let mut chosen = Vec::new();
        while (chosen.len() as u64) < batch {
            let total = (played.len() + chosen.len()).min(self.groups() as usize);
            let due = LEAST_SHARE * (total * self.seats) as f64 / bots as f64;
            let behind = (0..bots)
                .min_by_key(|&bot| estimate.groups[bot])
                .filter(|&bot| (estimate.groups[bot] as f64) < due);
            let neediest = || (0..bots).max_by(|&a, &b| estimate.need(a).total_cmp(&estimate.need(b)));
            let Some(first) = behind.or_else(|| neediest().filter(|_| (chosen.len() as u64) < left)) else {
                break;
            };
            let mut lineup = Lineup::from_iter([first as u16]);
            while lineup.len() < self.seats {
                lineup.push(estimate.opponent(&lineup, reach, rng) as u16);
            }
            lineup.sort_unstable();
            estimate.count(&lineup);
            chosen.push(lineup);
        }
        chosen
    }
}
