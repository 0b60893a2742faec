//! Yote, in both variants and with every house rule.

// A module uses only those above it. The blank lines keep rustfmt from sorting them.

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod tablebase;

#[doc(hidden)]
pub mod alphabeta;

pub(crate) mod mcts;
mod solved_root;

mod levels;

mod evaluation;

mod engine;

pub(crate) use rules::RULE_OPTIONS;
#[doc(hidden)]
pub use rules::{HouseRules, PIECES};
pub use rules::{Move, Parts, Position, Removal, Square};
