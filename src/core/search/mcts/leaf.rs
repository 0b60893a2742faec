//! What the search asks of an evaluation.

use super::{Proof, Value};
use crate::cpu::Cpu;
use crate::game::{Game, Seat};
use crate::seed::Quick;

/// Values the leaves of the tree. Each thread clones its own.
///
/// Mark the methods `#[inline(always)]`, so that they are compiled for `cpu`. To keep results the
/// same on every machine, take `exp` and `ln` from libm.
pub(crate) trait LeafEvaluator<G: Game>: Clone + Send + 'static {
    /// `Duel` for two seats and scores in centipieces; `Shares` for winning chances.
    type Value: Value;

    /// How far a node's value leans from the mean of its children, at 0, to the best one, at 1.
    const MINIMAX: f32 = 0.8;

    /// Whether `value` is one noisy sample. The search is then textbook UCT: one leaf evaluated in a
    /// simulation, and plain means. Otherwise a simulation evaluates the children of its leaf.
    const SAMPLES: bool = false;

    /// The default of the option `Exploration`, for values that run from 0 to 1.
    fn exploration(&self) -> f32;

    /// The value of a position whose game is not over; a decision or a throw may be due.
    fn value(&mut self, cpu: impl Cpu, position: &G, rng: &mut Quick) -> Self::Value;

    /// Like `value`, but the caller drops a position that is no better for `seat` than `floor`, so
    /// an evaluator that sees this early may say `None`.
    #[inline(always)]
    fn value_above(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        rng: &mut Quick,
        _seat: Seat,
        _floor: Self::Value,
    ) -> Option<Self::Value> {
        Some(self.value(cpu, position, rng))
    }

    /// May give each of `moves` its policy gap: how far the policy rates it below the best, in 256ths of a
    /// unit of log-odds. Where only the best `few` are wanted, it may also leave out the unlikely ones.
    #[inline(always)]
    fn rate(&mut self, _position: &G, _moves: &mut Vec<(G::Move, u16)>, _few: bool) {}

    /// The result of a position whose game is not over, where it is known without search.
    #[inline(always)]
    fn proof(&mut self, _cpu: impl Cpu, _position: &G) -> Option<Proof> {
        None
    }
}
