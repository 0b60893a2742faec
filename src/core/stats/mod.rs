//! Match statistics: Elo differences, the sequential test and rating lists. It knows no game.
//!
//! Games that share an opening are not independent, so the unit of evidence is the *group*. Every figure
//! is finite, and the same to the last bit on every machine.
//!
//! ```
//! use yote_core::stats::{Pentanomial, Sprt};
//!
//! let pairs = Pentanomial::from([3, 41, 230, 58, 6]);
//! assert_eq!(format!("{:.1} ± {:.1}", pairs.difference().elo, pairs.difference().error95), "11.8 ± 11.7");
//!
//! let test = Sprt::new(0.0, 5.0)?;
//! assert_eq!(test.verdict(test.llr(&pairs)), None);
//! # Ok::<(), yote_core::stats::SprtError>(())
//! ```

mod difference;
mod fit;
mod graph;
mod matrix;
mod pentanomial;
mod ratings;
mod samples;
mod sprt;

pub use difference::Difference;
pub use difference::Duel;
pub use pentanomial::Pentanomial;
pub use ratings::Rating;
pub use samples::Samples;
pub use samples::ordered_pairs;
pub use sprt::{Sprt, SprtError, Verdict};

/// Elo points in one unit of log odds.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The half-width of a 95% interval in standard deviations.
pub const Z95: f64 = 1.959_963_984_540_054;

/// The half-width reported where there are no games.
const UNKNOWN_ERROR: f64 = 1000.0;

/// The Elo difference at which `score`, strictly between 0 and 1, is expected.
pub(crate) fn elo_from_score(score: f64) -> f64 {
    ELO_PER_LOGIT * libm::log(score / (1.0 - score))
}

/// The least variance believed of `groups` samples, as a share of that of independent decisive games.
///
/// A run of equal groups shows no variance at all, yet the next may differ; so two groups' worth is assumed.
fn variance_floor(groups: f64) -> f64 {
    (2.0 / groups).min(1.0)
}
