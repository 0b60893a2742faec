//! The textbook leaf evaluator: one uniformly random game.

use std::marker::PhantomData;

use super::{LeafEvaluator, Value};
use crate::cpu::Cpu;
use crate::game::{Game, Outcome, Turn};
use crate::seed::Quick;

/// `Rollout::<Duel>::new()` for Yote, `Rollout::<Shares>::new()` for Yut Nori.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rollout<V>(PhantomData<V>);

impl<V> Rollout<V> {
    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }
}

impl<G: Game, V: Value> LeafEvaluator<G> for Rollout<V> {
    type Value = V;

    const SAMPLES: bool = true;

    fn exploration(&self) -> f32 {
        0.7
    }

    #[inline(always)]
    fn value(&mut self, cpu: impl Cpu, position: &G, rng: &mut Quick) -> V {
        let mut position = *position;
        loop {
            match position.turn() {
                Turn::Over(ending) => return V::exact(ending.outcome),
                _ if position.quiet_limit_reached() => return V::exact(Outcome::Draw),
                _ => position = position.play(position.random_move(cpu, rng.next())),
            }
        }
    }
}
