//! The generalized sequential probability ratio test, with bounds in normalized Elo.
//!
//! Each hypothesis fixes only the ratio of the mean lead to its standard deviation. The test compares the
//! likeliest distribution of results that has the one ratio with the likeliest that has the other.

use std::array;
use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::pentanomial::Pentanomial;
use super::scale::ELO_PER_LOGIT;
use crate::suggest::excerpt;

/// Stands in for a count of zero, so that no result is thought impossible.
const EMPTY_COUNT: f64 = 0.001;
const LARGEST_BOUND: f64 = 200.0;

/// A test of "the lead is `elo0`" against "the lead is `elo1`" with α = β = 0.05 unless they are set.
/// Its text is `elo0,elo1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    /// The ratios at which H0 and H1 are accepted.
    thresholds: (f64, f64),
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lead is nearer `elo0`.
    H0,
    /// The lead is nearer `elo1`.
    H1,
}

/// Bounds or error rates that make no test.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct SprtError(String);

fn bad_bounds(text: String) -> SprtError {
    SprtError(format!(
        "bad SPRT bounds '{text}': give ELO0,ELO1 with ELO0 below ELO1, both within ±{LARGEST_BOUND}"
    ))
}

impl Sprt {
    /// With α = β = 0.05, a test ends when its log-likelihood ratio reaches this or its negative: ln 19.
    pub const THRESHOLD: f64 = 2.944_438_979_166_440_3;

    /// The bounds are in normalized Elo, rising, and within ±200.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, SprtError> {
        let valid = -LARGEST_BOUND <= elo0 && elo0 < elo1 && elo1 <= LARGEST_BOUND;
        let thresholds = (-Self::THRESHOLD, Self::THRESHOLD);
        if valid { Ok(Self { elo0, elo1, thresholds }) } else { Err(bad_bounds(format!("{elo0},{elo1}"))) }
    }

    /// The same test with other chances of error: `alpha` of accepting H1 when H0 holds, and `beta` of
    /// the reverse. Each is above 0 and below ½.
    pub fn with_errors(self, alpha: f64, beta: f64) -> Result<Self, SprtError> {
        if let Some(rate) = [alpha, beta].into_iter().find(|&rate| !(rate > 0.0 && rate < 0.5)) {
            return Err(SprtError(format!("alpha and beta take a number above 0 and below 0.5, not {rate}")));
        }
        Ok(Self { thresholds: (libm::log(beta / (1.0 - alpha)), libm::log((1.0 - beta) / alpha)), ..self })
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn thresholds(&self) -> (f64, f64) {
        self.thresholds
    }

    /// `elo0` and `elo1`.
    pub fn bounds(&self) -> (f64, f64) {
        (self.elo0, self.elo1)
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        self.llr_of(pairs.counts(), pairs.design_effect())
    }

    /// The verdict at this ratio, or `None` while the test must go on.
    pub fn verdict(&self, llr: f64) -> Option<Verdict> {
        (llr <= self.thresholds.0 || llr >= self.thresholds.1).then_some(if llr > 0.0 {
            Verdict::H1
        } else {
            Verdict::H0
        })
    }

    /// The ratio for samples counted by their half points: three counts for single games, five for pairs.
    pub(super) fn llr_of<const N: usize>(&self, counts: [u64; N], design_effect: f64) -> f64 {
        if counts == [0; N] {
            return 0.0;
        }
        let counts = counts.map(|count| (count as f64 / design_effect).max(EMPTY_COUNT));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let ratio_per_elo = ((N / 2) as f64).sqrt() / (2.0 * ELO_PER_LOGIT);
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| likeliest(&seen, elo * ratio_per_elo));
        (0..N).map(|class| counts[class] * libm::log(alternative[class] / null[class])).sum()
    }
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Self, SprtError> {
        let number = |word: &str| word.trim().parse().ok();
        text.split_once(',')
            .and_then(|(elo0, elo1)| Self::new(number(elo0)?, number(elo1)?).ok())
            .ok_or_else(|| bad_bounds(excerpt(text)))
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.elo0, self.elo1)
    }
}

/// The distribution under which `seen` is likeliest, among those whose mean lead is `ratio` deviations.
///
/// That constraint is not linear, so it is linearised at the latest estimate until the estimate settles.
fn likeliest<const N: usize>(seen: &[f64; N], ratio: f64) -> [f64; N] {
    let leads: [f64; N] = array::from_fn(|class| class as f64 / (N - 1) as f64 - 0.5);
    let mut estimate = [1.0 / N as f64; N];
    for _ in 0..50 {
        let mean: f64 = (0..N).map(|class| estimate[class] * leads[class]).sum();
        let squares = leads.map(|lead| (lead - mean) * (lead - mean));
        let variance: f64 = (0..N).map(|class| estimate[class] * squares[class]).sum();
        let gaps = array::from_fn(|class| {
            leads[class] - ratio * (variance + squares[class]) / (2.0 * variance.sqrt())
        });
        let Some(next) = tilt_to_zero_mean(seen, &gaps) else { break };
        let settled = (0..N).all(|class| (next[class] - estimate[class]).abs() < 1e-11);
        estimate = next;
        if settled {
            break;
        }
    }
    estimate
}

/// The distribution under which `seen` is likeliest, among those that give `gaps` a mean of zero.
///
/// It is `seen / (1 + x gap)` for the one multiplier `x` that meets the constraint.
fn tilt_to_zero_mean<const N: usize>(seen: &[f64; N], gaps: &[f64; N]) -> Option<[f64; N]> {
    let (least, most) =
        gaps.iter().fold((0.0f64, 0.0f64), |(least, most), &gap| (least.min(gap), most.max(gap)));
    if least == 0.0 || most == 0.0 {
        return None;
    }
    let (mut low, mut high, mut x) = (-1.0 / most, -1.0 / least, 0.0);
    for _ in 0..200 {
        let terms = gaps.map(|gap| gap / (1.0 + x * gap));
        let mean: f64 = (0..N).map(|class| seen[class] * terms[class]).sum();
        let slope: f64 = (0..N).map(|class| seen[class] * terms[class] * terms[class]).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = x;
        let newton = x + mean / slope;
        if (newton - x).abs() <= 1e-15 * (1.0 + x.abs()) {
            break;
        }
        x = if low < newton && newton < high { newton } else { (low + high) / 2.0 };
    }
    let tilted: [f64; N] = array::from_fn(|class| seen[class] / (1.0 + x * gaps[class]));
    let total: f64 = tilted.iter().sum();
    Some(tilted.map(|chance| chance / total))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For single games, the share of draws fixes a distribution with a given ratio, so all can be tried.
    #[test]
    fn no_distribution_with_the_ratio_is_likelier() {
        for (seen, ratio) in [([0.2, 0.5, 0.3], 0.55f64), ([0.7, 0.1, 0.2], 0.5), ([0.01, 0.09, 0.9], -0.3)] {
            let with_draws = |draws: f64| {
                let lead = ratio * ((1.0 - draws) / (1.0 + ratio * ratio)).sqrt() / 2.0;
                [(1.0 - draws) / 2.0 - lead, draws, (1.0 - draws) / 2.0 + lead]
            };
            let fit = |chances: &[f64; 3]| (0..3).map(|at| seen[at] * chances[at].ln()).sum::<f64>();
            let all = (1..7000).map(|step| with_draws(f64::from(step) / 10_000.0));
            let best = all.max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap();
            let found = likeliest(&seen, ratio);
            assert!((0..3).all(|at| (found[at] - best[at]).abs() < 2e-4), "{found:?} {best:?}");
        }
    }

    #[test]
    fn gaps_of_one_sign_cannot_have_a_mean_of_zero() {
        assert_eq!([[1.0, 2.0], [-1.0, -2.0]].map(|gaps| tilt_to_zero_mean(&[0.5; 2], &gaps)), [None; 2]);
    }
}
