//! Finds the setting at which a noisy result meets a target, assuming only that it rises or falls throughout.
//!
//! It sweeps up from the low end, which for a limit is the cheap one, until the target has been passed.
//! Then it fits a line between the nearest settings that are surely short of the target and surely beyond
//! it, and plays just either side of where the line meets the target. Nearly every game counts in the answer.

use super::curve::{Curve, Probe, dispersion, logistic, logit};
use crate::stats::Z95;
use crate::studies::Range;

/// In standard errors. It is high because the question is asked many times over.
const SURE: f64 = 3.5;
const SWEEP_STEPS: u32 = 6;
const LEAST_GROUPS: u64 = 8;

/// Maps a range to places from 0 to 1, by ratios unless it has negative numbers.
#[derive(Clone, Copy, Debug)]
struct Scale(Range);

impl Scale {
    /// What is added to a value's distance from the low end before taking its logarithm.
    fn offset(self) -> f64 {
        match self.0 {
            Range { low, .. } if low > 0.0 => low,
            range if range.low == 0.0 => range.width() / 30.0,
            range => range.width() * 1e3,
        }
    }

    fn place(self, value: f64) -> f64 {
        libm::log1p((value - self.0.low) / self.offset()) / libm::log1p(self.0.width() / self.offset())
    }

    fn value(self, place: f64) -> f64 {
        let stretch = libm::expm1(place * libm::log1p(self.0.width() / self.offset()));
        if place >= 1.0 { self.0.high } else { self.0.clamp(self.0.low + self.offset() * stretch) }
    }

    /// The value at `place`, made whole by `round` if it must be.
    fn setting(self, place: f64, round: fn(f64) -> f64) -> f64 {
        // A whole number comes back from its place a hair off, which must not round it to its neighbour.
        if self.0.whole { round((self.value(place) * 1e6).round() / 1e6) } else { self.value(place) }
    }
}

/// A rate and its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) mean: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Rate {
    fn on(curve: &Curve, place: f64) -> Self {
        let [low, mean, high] =
            [-Z95, 0.0, Z95].map(|z| logistic(curve.odds(place) + z * curve.error(place)));
        Self { mean, low, high }
    }

    /// Wilson's interval for the mean of so many independent wins or losses.
    fn of(mean: f64, games: f64) -> Self {
        let pull = Z95 * Z95 / games;
        let spread = (pull * mean * (1.0 - mean) + pull * pull / 4.0).sqrt();
        let [low, high] = [-spread, spread].map(|spread| (mean + pull / 2.0 + spread) / (1.0 + pull));
        Self { mean, low, high }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    /// Holds the value that meets the target exactly, 95 times in 100.
    pub(crate) interval: (f64, f64),
    /// The result at `value`.
    pub(crate) rate: Rate,
    /// The half-width of the result's interval, in log odds.
    pub(crate) error95: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Play {
        value: f64,
        groups: u64,
    },
    Found(Estimate),
    /// The end of the range that comes nearest.
    OutOfRange(End),
}

/// An end of the range, and the result of the games played there.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub(super) value: f64,
    pub(super) rate: Rate,
    pub(super) groups: u64,
}

pub(super) struct Finder {
    scale: Scale,
    target: f64,
    /// The half-width wanted, in log odds.
    precision: f64,
    /// In rising order of place.
    played: Vec<Probe>,
    /// The same, discounted by the design effect.
    probes: Vec<Probe>,
    design_effect: f64,
    batches: u32,
    /// 1 if the result rises with the setting and -1 if it falls, once that is known.
    direction: Option<f64>,
}

impl Finder {
    pub(super) fn new(range: Range, target: f64, precision: f64) -> Self {
        let (scale, played, probes) = (Scale(range), Vec::new(), Vec::new());
        Self { scale, target, precision, played, probes, design_effect: 1.0, batches: 0, direction: None }
    }

    /// Takes a batch, and the design effect of all the groups so far.
    pub(super) fn record(&mut self, value: f64, results: Vec<f64>, design_effect: f64) {
        self.batches += 1;
        let place = self.scale.place(value);
        let at = self.played.partition_point(|probe| probe.place < place);
        if self.played.get(at).is_none_or(|probe| probe.place != place) {
            self.played.insert(at, Probe { place, ..Probe::default() });
        }
        results.into_iter().for_each(|result| self.played[at].add(result));
        self.probes = self.played.iter().map(|probe| probe.discounted(design_effect)).collect();
        self.design_effect = design_effect;
        let trend = Curve::fit(&self.probes).trend();
        let sides = || self.probes.iter().map(|probe| probe.mean() > self.target);
        let passed = sides().any(|above| above) && sides().any(|above| !above);
        if trend.abs() >= SURE && (passed || self.batches > SWEEP_STEPS) {
            self.direction = Some(trend.signum());
        }
    }

    pub(super) fn next(&self) -> Step {
        if let Some(end) = self.unreachable_end() {
            return Step::OutOfRange(self.summary(end));
        }
        let groups = (self.groups() / 10).max(LEAST_GROUPS);
        let precise = |estimate: &Estimate| estimate.error95 <= self.precision;
        if self.direction.is_none() {
            // If the setting makes no difference and the target is met, any value will do.
            let met = |estimate: &Estimate| (estimate.rate.low..=estimate.rate.high).contains(&self.target);
            let place = f64::from(self.batches % (SWEEP_STEPS + 1)) / f64::from(SWEEP_STEPS);
            let sweep = Step::Play { value: self.scale.setting(place, f64::round), groups };
            return self.estimate().filter(|found| precise(found) && met(found)).map_or(sweep, Step::Found);
        }
        let (curve, window) = self.local_curve(SURE);
        let crossing = self.crossing(&curve, window);
        let reach = (curve.error(crossing) / curve.slope.abs()).min((window.1 - window.0) / 8.0);
        let sides = [(crossing - reach).max(window.0), (crossing + reach).min(window.1)];
        let [mut below, mut above] = sides.map(|side| self.scale.setting(side, f64::round));
        // Where whole numbers are too coarse for that, the two nearest serve: a line through two cannot misfit.
        let mut plays_below = self.batches.is_multiple_of(2);
        if below == above {
            let nearer = below;
            [below, above] = [f64::floor, f64::ceil].map(|round| self.scale.setting(crossing, round));
            // The nearer will be the answer, so it gets most of the games.
            plays_below = (nearer == below) != self.batches.is_multiple_of(4);
        }
        let value = if plays_below { below } else { above };
        self.estimate().filter(precise).map_or(Step::Play { value, groups }, Step::Found)
    }

    /// All that were recorded.
    pub(super) fn groups(&self) -> u64 {
        self.played.iter().map(|probe| probe.groups).sum::<f64>() as u64
    }

    /// Those that have been played.
    pub(super) fn ends(&self) -> impl Iterator<Item = End> {
        [0.0, 1.0].into_iter().filter_map(|place| self.end(place)).map(|end| self.summary(end))
    }

    fn summary(&self, end: &Probe) -> End {
        let rate = Rate::of(end.mean(), end.groups / dispersion(&[*end]));
        End {
            value: self.scale.setting(end.place, f64::round),
            rate,
            groups: (end.groups * self.design_effect).round() as u64,
        }
    }

    /// The best answer so far, once the target has been passed or the whole range tried.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        if self.direction.is_none() && self.end(1.0).is_none() {
            return None;
        }
        let ((curve, window), odds) = (self.local_curve(SURE), logit(self.target));
        let crossing = self.crossing(&curve, window);
        let miss = |value: f64| (curve.odds(self.scale.place(value)) - odds).abs();
        let [below, above] = [f64::floor, f64::ceil].map(|round| self.scale.setting(crossing, round));
        let value = if miss(below) <= miss(above) { below } else { above };
        // The window's own ends tend to be the luckiest probes, so their slope would narrow the interval.
        let sober = curve.with_slope_of(&self.local_curve(2.0 * SURE).0);
        let (low, high) = sober.crossing_interval(odds).unwrap_or(window);
        let [low, high] = [low.min(crossing), high.max(crossing)].map(|end| end.clamp(window.0, window.1));
        let interval = (self.scale.setting(low, f64::floor), self.scale.setting(high, f64::ceil));
        let place = self.scale.place(value);
        Some(Estimate { value, interval, rate: Rate::on(&curve, place), error95: Z95 * curve.error(place) })
    }

    fn crossing(&self, curve: &Curve, (low, high): (f64, f64)) -> f64 {
        let agrees = self.direction.is_some_and(|direction| direction * curve.slope > 0.0);
        if agrees {
            return curve.crossing(logit(self.target)).clamp(low, high);
        }
        // On a plateau the line says nothing, so head for the side where the target must be.
        let excess = (curve.odds((low + high) / 2.0) - logit(self.target)) * self.direction.unwrap_or(0.0);
        if excess == 0.0 {
            (low + high) / 2.0
        } else if excess > 0.0 {
            low
        } else {
            high
        }
    }

    /// The line through the probes within `margin` standard errors of the target, and the places that bound them.
    fn local_curve(&self, margin: f64) -> (Curve, (f64, f64)) {
        let (probes, last) = (&self.probes[..], self.probes.len() - 1);
        let (short, beyond) = self.bracket(margin);
        let window = (short.map_or(0.0, |at| probes[at].place), beyond.map_or(1.0, |at| probes[at].place));
        // A line needs two places.
        let top = beyond.unwrap_or(last).max(1).min(last);
        (Curve::fit(&probes[short.unwrap_or(0).min(top.saturating_sub(1))..=top]), window)
    }

    /// The nearest probes that are short of the target and beyond it by `margin` standard errors.
    fn bracket(&self, margin: f64) -> (Option<usize>, Option<usize>) {
        let lead =
            |from: usize, to: usize| self.direction.unwrap_or(0.0) * self.excess(&self.probes[from..=to]);
        // Probes on the target's side of a place can only understate how far that place is from it.
        let beyond = (0..self.probes.len()).find(|&to| (0..=to).any(|from| lead(from, to) > margin));
        let top = beyond.unwrap_or(self.probes.len() - 1);
        ((0..=top).rfind(|&from| (from..=top).any(|to| lead(from, to) < -margin)), beyond)
    }

    /// By how many standard errors these probes together exceed the target.
    fn excess(&self, probes: &[Probe]) -> f64 {
        let groups: f64 = probes.iter().map(|probe| probe.groups).sum();
        let mean = probes.iter().map(|probe| probe.sum).sum::<f64>() / groups;
        let spread = (self.target * (1.0 - self.target)).max(mean * (1.0 - mean));
        (mean - self.target) / (dispersion(&self.probes) * spread / groups).sqrt()
    }

    fn end(&self, place: f64) -> Option<&Probe> {
        self.probes.iter().find(|probe| probe.place == place)
    }

    /// The better end of the range, once it is sure that even that misses the target.
    fn unreachable_end(&self) -> Option<&Probe> {
        let excess = |end: &Probe| self.excess(&[*end]);
        if let Some(direction) = self.direction {
            let low = self.end(0.0).filter(|end| direction * excess(end) > SURE);
            return low.or(self.end(1.0).filter(|end| direction * excess(end) < -SURE));
        }
        let (low, high) = (self.end(0.0)?, self.end(1.0)?);
        let missed = excess(low) * excess(high) > 0.0 && excess(low).abs().min(excess(high).abs()) > SURE;
        let gap = |end: &Probe| (end.mean() - self.target).abs();
        missed.then_some(if gap(low) < gap(high) { low } else { high })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed;
    use crate::stats::ELO_PER_LOGIT;

    /// Runs a finder against pairs of games whose score is `truth` of the setting.
    fn search(range: &str, target: f64, truth: fn(f64) -> f64, run: u64) -> (Step, u64) {
        let mut rng = seed::stream(run, "calibration test", 0);
        let (mut finder, mut games) = (Finder::new(range.parse().unwrap(), target, 20.0 / ELO_PER_LOGIT), 0);
        loop {
            let Step::Play { value, groups } = finder.next() else { return (finder.next(), games) };
            let mut game = || f64::from(u8::from(seed::unit(&mut rng) < truth(value)));
            finder.record(value, (0..groups).map(|_| (game() + game()) / 2.0).collect(), 1.0);
            games += 2 * groups;
            assert!(games < 30_000, "{range} {target}, run {run}: {:?}", finder.probes);
        }
    }

    type Case = (&'static str, f64, fn(f64) -> f64);

    #[test]
    fn intervals_cover_the_truth_with_few_games_wasted() {
        let cases: [Case; 6] = [
            ("1..1000000", 0.7, |nodes| logistic(0.6 * (nodes / 3000.0).ln())),
            ("0..2000", 0.3, |noise| 0.03 + 0.6 * logistic((80.0 - noise) / 25.0)),
            ("-1.0..1.0", 0.5, |x| logistic(9.0 * (x - 0.8))),
            ("0.001..1000", 0.8, |x| 0.5 + 0.5 * logistic(2.0 * (x / 0.02).ln())),
            ("1..500", 0.55, |x| 0.45 + 0.2 * x / (x + 20.0)),
            ("1..12", 0.75, |depth| logistic(0.9 * (depth - 4.0))),
        ];
        const RUNS: u64 = 100;
        for (range, target, truth) in cases {
            let (mut values_held, mut rates_held, mut games) = (0, 0, 0);
            for run in 0..RUNS {
                let (Step::Found(found), played) = search(range, target, truth, run) else {
                    panic!("{range}, run {run}")
                };
                let [from, to] = [found.interval.0, found.interval.1].map(|end| truth(end) - target);
                values_held += u64::from(from * to <= 0.0);
                rates_held += u64::from((found.rate.low..=found.rate.high).contains(&truth(found.value)));
                games += played;
            }
            let needed = (Z95 * ELO_PER_LOGIT / 20.0).powi(2) / (target * (1.0 - target));
            let cost = games as f64 / RUNS as f64 / needed;
            println!("{range}: {values_held} and {rates_held} of {RUNS} held, {cost:.2} times the games");
            assert!(values_held.min(rates_held) >= RUNS * 88 / 100 && cost < 1.6, "{range}");
        }
    }

    #[test]
    fn a_target_beyond_the_range_is_reported_with_the_nearer_end() {
        let cases: [(Case, f64); 3] = [
            (("1..100", 0.8, |x| 0.1 + 0.005 * x), 100.0),
            (("1..100", 0.1, |x| 0.3 + 0.005 * x), 1.0),
            (("0.0..1.0", 0.9, |x| 0.7 - 0.6 * x), 0.0),
        ];
        for ((range, target, truth), end) in cases {
            let mut held = 0;
            for run in 0..20 {
                let (Step::OutOfRange(End { value, rate, .. }), games) = search(range, target, truth, run)
                else {
                    panic!("{range}, run {run}")
                };
                assert!(value == end && games < 1500, "{range}, run {run}");
                held += u32::from((rate.low..=rate.high).contains(&truth(end)));
            }
            assert!(held >= 17, "{range}: {held}");
        }
    }

    #[test]
    fn playing_every_group_over_again_adds_no_certainty() {
        let [once, thrice] = [1, 3].map(|passes| {
            let mut finder = Finder::new("1..100".parse().unwrap(), 0.5, 0.1);
            for (value, results) in [(1.0, [0.0, 0.25]), (10.0, [0.25, 0.75]), (100.0, [0.5, 1.0])] {
                finder.record(value, results.repeat(8 * passes), passes as f64);
            }
            finder.estimate().unwrap()
        });
        assert_eq!((once.value, once.interval), (thrice.value, thrice.interval));
        assert!((once.error95 - thrice.error95).abs() < 1e-9);
    }

    #[test]
    fn a_setting_that_does_nothing_ends_the_search() {
        assert!(matches!(search("1..9", 0.8, |_| 0.5, 0).0, Step::OutOfRange(_)));
        assert!(matches!(
            search("1..9", 0.5, |_| 0.5, 0).0,
            Step::Found(Estimate { interval: (1.0, 9.0), .. })
        ));
    }
}
