//! Game pairs counted by their total score.

use super::difference::{Difference, Duel};
use super::scale::{ELO_PER_LOGIT, variance_floor};

/// How many pairs of games gave the first player 0, ½, 1, 1½ and 2 points.
///
/// The pairs of a match also know how far they repeat each other, so that repeats add no certainty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pentanomial {
    counts: [u64; 5],
    design_effect: f64,
}

// The design effect is never NaN.
impl Eq for Pentanomial {}

impl Default for Pentanomial {
    fn default() -> Self {
        Self::from([0; 5])
    }
}

impl From<[u64; 5]> for Pentanomial {
    /// Pairs that are independent.
    fn from(counts: [u64; 5]) -> Self {
        Self { counts, design_effect: 1.0 }
    }
}

impl Pentanomial {
    /// Counts one more pair.
    ///
    /// # Panics
    /// If `half_points` is more than 4.
    pub fn add(&mut self, half_points: usize) {
        self.counts[half_points] += 1;
    }

    /// The five counts, from two losses to two wins.
    pub fn counts(&self) -> [u64; 5] {
        self.counts
    }

    /// How many of the pairs are worth one independent pair.
    pub fn design_effect(&self) -> f64 {
        self.design_effect
    }

    #[doc(hidden)]
    pub fn with_design_effect(self, design_effect: f64) -> Self {
        Self { design_effect, ..self }
    }

    /// The number of pairs.
    pub fn pairs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The first player's share of the points; ½ when there are none.
    pub fn score(&self) -> f64 {
        if self.pairs() == 0 { 0.5 } else { self.mean(|score| score) }
    }

    /// The first player's lead.
    pub fn difference(&self) -> Difference {
        let mut duel = Duel::default();
        for (score, count) in self.classes() {
            duel.add(2.0 * score, 2.0 - 2.0 * score, count);
        }
        duel.with_design_effect(self.design_effect).difference()
    }

    /// The lead measured against the spread of the results. The games needed to show it fall with its square.
    pub fn normalized_elo(&self) -> f64 {
        if self.pairs() == 0 {
            return 0.0;
        }
        let mean = self.score();
        let per_game = 2.0 * self.mean(|score| (score - mean) * (score - mean));
        let floor = 0.25 * variance_floor(self.pairs() as f64 / self.design_effect);
        let variance = if per_game > 0.0 { per_game } else { floor };
        2.0 * ELO_PER_LOGIT * (mean - 0.5) / variance.sqrt()
    }

    fn mean(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        self.classes().map(|(score, count)| count * of_score(score)).sum::<f64>() / self.pairs() as f64
    }

    /// Each score from 0 to 1 with its count.
    fn classes(&self) -> impl Iterator<Item = (f64, f64)> {
        (0u8..).zip(self.counts).map(|(half_points, count)| (f64::from(half_points) / 4.0, count as f64))
    }
}
