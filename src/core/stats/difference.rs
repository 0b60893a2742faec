//! The Elo difference between two players, from the groups in which they met.

use super::scale::{ELO_PER_LOGIT, UNKNOWN_ERROR, Z95, elo_from_score, variance_floor};

/// How much stronger one player is than another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// On the standard scale, where 400 points are odds of ten to one.
    pub elo: f64,
    /// The half-width of the 95% interval; 1000 when there are no games.
    pub error95: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
    /// Whether one side took every point, so that a drawn game was added to keep `elo` finite.
    pub prior: bool,
}

/// Sums over groups of the points that two players took, and of their products.
#[derive(Clone, Copy, Debug, Default)]
pub struct Duel {
    groups: f64,
    /// Each group counted as often as its design effect.
    effects: f64,
    ours: f64,
    theirs: f64,
    ours_squared: f64,
    theirs_squared: f64,
    product: f64,
}

impl Duel {
    /// Counts `groups` independent groups that each gave these points.
    pub fn add(&mut self, ours: f64, theirs: f64, groups: f64) {
        self.add_dependent(ours, theirs, groups, 1.0);
    }

    pub(super) fn add_dependent(&mut self, ours: f64, theirs: f64, groups: f64, design_effect: f64) {
        self.groups += groups;
        self.effects += groups * design_effect;
        self.ours += groups * ours;
        self.theirs += groups * theirs;
        self.ours_squared += groups * ours * ours;
        self.theirs_squared += groups * theirs * theirs;
        self.product += groups * ours * theirs;
    }

    /// The same groups, with this design effect.
    pub fn with_design_effect(self, design_effect: f64) -> Self {
        Self { effects: self.groups * design_effect, ..self }
    }

    pub fn difference(&self) -> Difference {
        self.independent().plain_difference()
    }

    /// The half-width of the 95% interval of our share of the points.
    pub fn share_error95(&self) -> f64 {
        let duel = self.independent();
        let points = (duel.ours + duel.theirs).max(1.0);
        Z95 * duel.scatter(duel.ours / points).max(0.0).sqrt() / points
    }

    /// The independent groups that would give the same score with the same certainty.
    fn independent(&self) -> Self {
        let effect = (self.effects / self.groups.max(1.0)).max(1.0);
        Self {
            groups: self.groups / effect,
            effects: self.groups / effect,
            ours: self.ours / effect,
            theirs: self.theirs / effect,
            ours_squared: self.ours_squared / effect,
            theirs_squared: self.theirs_squared / effect,
            product: self.product / effect,
        }
    }

    fn plain_difference(&self) -> Difference {
        if self.ours + self.theirs == 0.0 {
            return Difference { elo: 0.0, error95: UNKNOWN_ERROR, los: 0.5, prior: false };
        }
        let prior = self.ours == 0.0 || self.theirs == 0.0;
        let added = if prior { 0.5 } else { 0.0 };
        let points = self.ours + self.theirs + 2.0 * added;
        let share = (self.ours + added) / points;
        let independent = points * share * (1.0 - share);
        let scatter = if prior { independent } else { self.scatter(share) };
        let deviation = scatter.max(independent * variance_floor(self.groups)).sqrt() / points;
        Difference {
            elo: elo_from_score(share),
            error95: half_width(share, Z95 * deviation),
            los: 0.5 * libm::erfc((0.5 - share) / (deviation * std::f64::consts::SQRT_2)),
            prior,
        }
    }

    /// The sum over groups of the squared gap between our points and `share` of the two players' points.
    fn scatter(&self, share: f64) -> f64 {
        let rest = 1.0 - share;
        rest * rest * self.ours_squared - 2.0 * share * rest * self.product
            + share * share * self.theirs_squared
    }
}

/// Half the Elo range of `share ± margin`. Near 0 or 1 that range runs away, and the slope is used instead.
fn half_width(share: f64, margin: f64) -> f64 {
    if 2.0 * margin < share.min(1.0 - share) {
        (elo_from_score(share + margin) - elo_from_score(share - margin)) / 2.0
    } else {
        ELO_PER_LOGIT * margin / (share * (1.0 - share))
    }
}
