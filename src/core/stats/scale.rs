//! The Elo scale, and the constants of every interval.

/// Elo points in one unit of log odds.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The half-width of a 95% interval in standard deviations.
pub const Z95: f64 = 1.959_963_984_540_054;

/// The half-width reported where there are no games.
pub(super) const UNKNOWN_ERROR: f64 = 1000.0;

/// The Elo difference at which `score`, strictly between 0 and 1, is expected.
pub(super) fn elo_from_score(score: f64) -> f64 {
    ELO_PER_LOGIT * libm::log(score / (1.0 - score))
}

/// The least variance believed of `groups` samples, as a share of that of independent decisive games.
///
/// A run of equal groups shows no variance at all, yet the next may differ; so two groups' worth is assumed.
pub(super) fn variance_floor(groups: f64) -> f64 {
    (2.0 / groups).min(1.0)
}
