//! What matches at a few settings say about the result at any setting.
//!
//! A *place* is a setting mapped to 0..1, and a *result* is a group's rate from 0 to 1.

use crate::stats::Z95;

/// The groups played at one place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Probe {
    pub(super) place: f64,
    pub(super) groups: f64,
    pub(super) sum: f64,
    pub(super) squares: f64,
}

impl Probe {
    pub(super) fn add(&mut self, result: f64) {
        self.groups += 1.0;
        self.sum += result;
        self.squares += result * result;
    }

    /// The independent groups that would tell as much.
    pub(super) fn discounted(&self, design_effect: f64) -> Self {
        let [groups, sum, squares] = [self.groups, self.sum, self.squares].map(|sum| sum / design_effect);
        Self { place: self.place, groups, sum, squares }
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum / self.groups
    }
}

pub(super) fn logit(rate: f64) -> f64 {
    libm::log(rate / (1.0 - rate))
}

pub(super) fn logistic(odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-odds))
}

/// A group's variance as a share of `rate (1 - rate)`. A few groups of two independent games are assumed first.
pub(super) fn dispersion(probes: &[Probe]) -> f64 {
    let (mut seen, mut most) = (1.0, 2.0);
    for probe in probes {
        seen += probe.squares - probe.sum * probe.mean();
        most += (probe.groups - 1.0).max(0.0) * probe.mean() * (1.0 - probe.mean());
    }
    seen / most
}

/// A straight line through the log odds of the results, by logistic regression.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    /// The place where the data weigh most. There, the errors of level and slope are independent.
    centre: f64,
    level: f64,
    level_variance: f64,
    pub(super) slope: f64,
    slope_variance: f64,
}

impl Curve {
    pub(super) fn fit(probes: &[Probe]) -> Self {
        // A tenth of an even group at each place keeps the line finite when results are all or nothing.
        let softened = |probe: &Probe| (probe.sum + 0.05) / (probe.groups + 0.1);
        let mut odds: Vec<f64> = probes.iter().map(|probe| logit(softened(probe).clamp(0.1, 0.9))).collect();
        let mut curve =
            Self { centre: 0.0, level: 0.0, level_variance: 0.0, slope: 0.0, slope_variance: 0.0 };
        for _ in 0..20 {
            let point = |(probe, &odds): (&Probe, &f64)| {
                let rate = logistic(odds).clamp(1e-6, 1.0 - 1e-6);
                let spread = rate * (1.0 - rate);
                (
                    probe.place,
                    odds + ((softened(probe) - rate) / spread).clamp(-4.0, 4.0),
                    probe.groups * spread,
                )
            };
            curve =
                Self::through(&probes.iter().zip(&odds).map(point).collect::<Vec<_>>(), dispersion(probes));
            odds = probes.iter().map(|probe| curve.odds(probe.place)).collect();
        }
        curve
    }

    /// The weighted least-squares line through places, log odds and weights.
    fn through(points: &[(f64, f64, f64)], dispersion: f64) -> Self {
        let sum = |term: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|&(x, y, weight)| weight * term(x, y)).sum::<f64>()
        };
        let weight = sum(&|_, _| 1.0);
        let (centre, level) = (sum(&|x, _| x) / weight, sum(&|_, y| y) / weight);
        let width = sum(&|x, _| (x - centre) * (x - centre)).max(1e-18);
        let slope = sum(&|x, y| (x - centre) * (y - level)) / width;
        Self { centre, level, level_variance: dispersion / weight, slope, slope_variance: dispersion / width }
    }

    pub(super) fn with_slope_of(self, other: &Self) -> Self {
        Self { slope: other.slope, slope_variance: other.slope_variance, ..self }
    }

    pub(super) fn odds(&self, place: f64) -> f64 {
        self.level + self.slope * (place - self.centre)
    }

    /// The standard error of `odds`.
    pub(super) fn error(&self, place: f64) -> f64 {
        (self.level_variance + self.slope_variance * (place - self.centre) * (place - self.centre)).sqrt()
    }

    /// The slope in standard errors.
    pub(super) fn trend(&self) -> f64 {
        self.slope / self.slope_variance.sqrt()
    }

    /// Where the line has these log odds.
    pub(super) fn crossing(&self, odds: f64) -> f64 {
        if self.slope == 0.0 { self.centre } else { self.centre + (odds - self.level) / self.slope }
    }

    /// Fieller's 95% interval for `crossing`; `None` when the line may be flat.
    pub(super) fn crossing_interval(&self, odds: f64) -> Option<(f64, f64)> {
        let gap = odds - self.level;
        let sure_slope = self.slope * self.slope - Z95 * Z95 * self.slope_variance;
        let spread = Z95 * (self.slope_variance * gap * gap + self.level_variance * sure_slope).sqrt();
        let end = |spread: f64| self.centre + (gap * self.slope + spread) / sure_slope;
        (sure_slope > 0.0).then(|| (end(-spread), end(spread)))
    }
}
