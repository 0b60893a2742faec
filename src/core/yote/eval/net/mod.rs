//! The learned evaluation: an integer net that values a position and rates its moves.
//!
//! The same filters look at the board under each of its four symmetries and their activations are
//! summed, so mirrored positions score exactly alike and every training position counts four times.

mod cache;
mod filters;
mod head;
pub mod inputs;
mod network;
mod orbits;
pub mod policy;
#[cfg(test)]
mod tests;
pub mod weights;

use std::sync::Arc;

use cache::Cache;
use filters::Filtered;
use inputs::Inputs;
pub use network::Net;
use policy::{Activations, Tactics};
use weights::LEAD_BONUS;

use super::{Evaluator, MAX_EVAL, RATING_ONE};
use crate::cpu::Cpu;
use crate::yote::Position;
use crate::yote::rules::board::{SQUARES, squares};
use crate::yote::rules::move_set::{BySlot, MoveSet, SLOTS};

/// The rating of a removal from the hand, which the policy does not learn: that of an ordinary choice.
const UNSEEN_REMOVAL: i16 = -2 * RATING_ONE as i16;

#[derive(Clone)]
pub struct NetEvaluator {
    net: Arc<Net>,
    cache: Cache,
    latest: Latest,
}

impl NetEvaluator {
    pub fn new(net: Arc<Net>) -> Self {
        Self {
            net,
            cache: Cache::new(),
            latest: Latest { inputs: None, filtered: bytemuck::Zeroable::zeroed() },
        }
    }
}

/// What the filters last saw. A search asks for the policy right after the value.
#[derive(Clone)]
struct Latest {
    inputs: Option<Inputs>,
    filtered: Filtered,
}

impl Latest {
    #[inline(always)]
    fn activations(&mut self, cpu: impl Cpu, net: &Net, inputs: Inputs) -> Activations {
        if self.inputs.replace(inputs) != Some(inputs) {
            net.filter::<_, false>(cpu, inputs, &mut self.filtered);
        }
        self.filtered.activations()
    }
}

impl Net {
    #[inline(always)]
    fn score(&self, cpu: impl Cpu, inputs: Inputs, filtered: &mut Filtered) -> i16 {
        self.filter::<_, true>(cpu, inputs, filtered);
        let learned = self.layers.heads[inputs.stage()].score(cpu, bytemuck::cast_ref(&filtered.pooled));
        (learned + LEAD_BONUS * inputs.lead()).clamp(-MAX_EVAL, MAX_EVAL) as i16
    }
}

impl Evaluator for NetEvaluator {
    const LOGISTIC_SCALE: i32 = weights::LOGISTIC_SCALE;

    #[inline(always)]
    fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        let score = self.cache.score(
            cpu,
            position,
            #[inline(always)]
            |inputs| {
                self.latest.inputs = Some(inputs);
                self.net.score(cpu, inputs, &mut self.latest.filtered)
            },
        );
        score.into()
    }

    #[inline(always)]
    fn prefetch(&self, cpu: impl Cpu, position: &Position) {
        self.cache.prefetch(cpu, position);
    }

    fn has_policy(&self) -> bool {
        self.net.has_policy
    }

    #[inline(always)]
    fn rate_quiets(&mut self, cpu: impl Cpu, position: &Position, ratings: &mut BySlot) {
        let moves = MoveSet::legal(position);
        let listed = self.cache.ratings(
            cpu,
            position,
            #[inline(always)]
            |inputs, listed| {
                let (activations, tactics) =
                    (self.latest.activations(cpu, &self.net, inputs), Tactics::of(position));
                let (policy, mut at) = (&self.net.layers.policies[inputs.stage()], 0);
                moves.for_each_slot(
                    #[inline(always)]
                    |slot| {
                        listed[at] =
                            policy.rate(cpu, &activations, slot, policy.case_bias[tactics.case(slot)]);
                        at += 1;
                    },
                );
            },
        );
        moves.spread(cpu, listed, ratings);
    }

    #[inline(always)]
    fn rate_removals(&mut self, cpu: impl Cpu, position: &Position, ratings: &mut [i16; 32]) {
        let inputs = Inputs::of(position);
        let activations = self.latest.activations(cpu, &self.net, inputs);
        let policy = &self.net.layers.policies[inputs.stage()];
        ratings[SQUARES..].fill(UNSEEN_REMOVAL);
        for square in squares(position.them()) {
            ratings[square.index()] = policy.rate(cpu, &activations, SLOTS + square.index(), 0);
        }
    }
}
