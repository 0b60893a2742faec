//! Match statistics: Elo differences, the sequential test and rating lists. It knows no game.
//!
//! Games that share an opening are not independent, so the unit of evidence is the *group*. Every figure
//! is finite, and the same to the last bit on every machine.
//!
//! ```
//! # use yote_core as yote_engine;
//! use yote_engine::stats::{Pentanomial, Sprt};
//!
//! let pairs = Pentanomial::from([3, 41, 230, 58, 6]);
//! assert_eq!(format!("{:.1} ± {:.1}", pairs.difference().elo, pairs.difference().error95), "11.8 ± 11.7");
//!
//! let test = Sprt::new(0.0, 5.0)?;
//! assert_eq!(test.verdict(test.llr(&pairs)), None);
//! # Ok::<(), yote_engine::stats::SprtError>(())
//! ```

// A module uses only those above it. The blank lines keep rustfmt from sorting them.

mod graph;
mod matrix;
mod scale;
mod seen;

mod dependence;
mod difference;

mod pentanomial;
mod samples;

mod fit;
mod sprt;

mod ratings;
mod sequential;

pub use difference::Difference;
pub use pentanomial::Pentanomial;
pub use ratings::Rating;
pub use samples::Samples;
pub use sprt::{Sprt, SprtError, Verdict};
#[doc(hidden)]
pub use {
    dependence::Dependence,
    difference::Duel,
    samples::ordered_pairs,
    scale::{ELO_PER_LOGIT, Z95},
    seen::{Overlap, Seen},
    sequential::Sequential,
};
