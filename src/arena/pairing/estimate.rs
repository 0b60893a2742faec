//! What is known of the order of many bots, and which games would settle it most.

use rand::RngCore;

use crate::arena::lineups::Lineup;
use crate::arena::tally::Record;
use crate::seed;
use crate::stats::{ELO_PER_LOGIT, Samples, ordered_pairs};

/// How much is known of an entrant before its first game, as the inverse of a variance in log odds.
const PRIOR_INFORMATION: f64 = 0.3;

/// Strengths are in log odds.
pub(super) struct Estimate {
    strengths: Vec<f64>,
    /// The inverse of each strength's variance.
    information: Vec<f64>,
    /// How many places a bot would move for each unit by which its strength is wrong.
    crowding: Vec<f64>,
    pub(super) groups: Vec<u64>,
}

impl Estimate {
    pub(super) fn new(
        bots: usize,
        seats: usize,
        played: &[Lineup],
        versus: impl Fn(usize, usize) -> Record,
    ) -> Self {
        // Each bot draws once with one more player, which keeps the first ratings finite and connected.
        let mut samples = Samples::new(bots as u16 + 1);
        (0..bots).for_each(|bot| samples.add_group(&[bot, bots], &[0, 0], 1));
        for (a, b) in ordered_pairs(bots).filter(|(a, b)| a < b) {
            let Record { wins, draws, losses } = versus(a, b);
            // With more seats, a draw between two is a third bot's win.
            let counts = [wins, losses, if seats == 2 { draws } else { 0 }];
            let scale = (wins + draws + losses).div_ceil(u16::MAX.into()).max(1);
            let [wins, losses, draws] = counts.map(|count| (count / scale) as u16);
            samples.add_group(&[a, b], &[wins, losses], draws);
        }
        let strengths =
            samples.ratings(Some(bots))[..bots].iter().map(|rating| rating.elo / ELO_PER_LOGIT).collect();
        let mut estimate = Self {
            strengths,
            information: vec![PRIOR_INFORMATION; bots],
            crowding: Vec::new(),
            groups: vec![0; bots],
        };
        played.iter().for_each(|lineup| estimate.count(lineup));
        let closeness = |a: usize, b: usize| {
            let (gap, variance) = (
                estimate.strengths[a] - estimate.strengths[b],
                1.0 / estimate.information[a] + 1.0 / estimate.information[b],
            );
            let weight = if a == b { 0.1 } else { libm::exp(-gap * gap / (2.0 * variance)) };
            weight / variance.sqrt()
        };
        estimate.crowding = (0..bots).map(|a| (0..bots).map(|b| closeness(a, b)).sum()).collect();
        estimate
    }

    pub(super) fn count(&mut self, lineup: &Lineup) {
        let weight =
            |bot: u16| libm::exp(self.strengths[usize::from(bot)] - self.strengths[usize::from(lineup[0])]);
        let total: f64 = lineup.iter().map(|&bot| weight(bot)).sum();
        for &bot in lineup {
            let chance = weight(bot) / total;
            self.information[usize::from(bot)] += lineup.len() as f64 * chance * (1.0 - chance);
            self.groups[usize::from(bot)] += 1;
        }
    }

    /// How much one more even game would lessen the squared error of a bot's rank.
    pub(super) fn need(&self, bot: usize) -> f64 {
        let share = self.crowding[bot] / self.information[bot];
        share * share
    }

    /// Draws an opponent for the first of `lineup`: most likely one of its strength that also needs games.
    /// `reach` is the variance of the gap between them.
    pub(super) fn opponent(&self, lineup: &Lineup, reach: f64, rng: &mut impl RngCore) -> usize {
        let weight = |bot: usize| {
            let gap = self.strengths[bot] - self.strengths[usize::from(lineup[0])];
            // The second part finds the nearest opponents of a bot that stands alone.
            self.need(bot) * (libm::exp(-gap * gap / (2.0 * reach)) + 0.001 * libm::exp(-gap.abs()))
        };
        let others = (0..self.strengths.len()).filter(|&bot| !lineup.contains(&(bot as u16)));
        let weights = Vec::from_iter(others.map(|bot| (bot, weight(bot))));
        let mut ticket = seed::unit(rng) * weights.iter().map(|(_, weight)| weight).sum::<f64>();
        let drawn = weights.iter().find(|(_, weight)| {
            ticket -= weight;
            ticket < 0.0
        });
        drawn.unwrap_or(&weights[0]).0
    }
}
