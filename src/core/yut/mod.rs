//! Yut Nori, for two to four players and with every rule option.

// A module uses only those above it. The blank lines keep rustfmt from sorting them.

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod eval;

#[doc(hidden)]
pub mod solution;

#[doc(hidden)]
pub mod expectimax;

mod levels;
mod perfect;

mod advice;
mod evaluation;

mod engine;

pub(crate) use rules::RULE_OPTIONS;
#[doc(hidden)]
pub use rules::Variant;
pub use rules::{Customs, Hand, TOTAL_WEIGHT, Team};
pub use rules::{Location, Move, Parts, Position, Throw};
