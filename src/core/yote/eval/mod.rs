//! Evaluations of Yote.

mod any;
mod blurred;
mod classical;
pub mod net;
mod wdl;

pub(crate) use any::AnyEvaluator;
pub(crate) use blurred::{Blur, Blurred, share_of_blunders};
pub use classical::Classical;
pub use net::{Net, NetEvaluator};
pub(crate) use wdl::wdl;

use super::rules::move_set::BySlot;
use crate::cpu::Cpu;
pub use crate::search::RATING_ONE;
use crate::yote::Position;

/// No evaluation reaches this, so that proven results rank above every guess.
pub(crate) const MAX_EVAL: i32 = 10_000;

/// Per-thread state that values positions; each search thread clones its own.
pub trait Evaluator: Clone + Send + Sync + 'static {
    /// The score, in centipieces, at which the mover's expected result is 1 / (1 + 1/e), or 73%.
    const LOGISTIC_SCALE: i32;

    /// The value for the mover, in centipieces, of a position whose game is not over. It depends on
    /// the position alone.
    fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32;

    /// Says that `position` is soon to be evaluated, so that what is remembered of it has time to arrive.
    fn prefetch(&self, _: impl Cpu, _: &Position) {}

    /// Whether it rates moves. If not, the two methods below leave the ratings as they are.
    fn has_policy(&self) -> bool {
        false
    }

    /// Rates each legal placement and step by about the logarithm of its chance of being the best of them, within
    /// 16 units either way.
    fn rate_quiets(&mut self, _: impl Cpu, _: &Position, _ratings: &mut BySlot) {}

    /// Likewise rates each enemy piece, by its square, as the one for a jump to remove.
    fn rate_removals(&mut self, _: impl Cpu, _: &Position, _ratings: &mut [i16; 32]) {}

    /// Starts a new game. Only an evaluation with noise has a use for the seed.
    fn reseed(&mut self, _seed: u64) {}
}
