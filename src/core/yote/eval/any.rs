//! Any evaluation behind one type, so that each search is compiled once and not once for each.

use super::Evaluator;
use crate::cpu::{self, Cpu, Portable};
use crate::yote::Position;
use crate::yote::rules::move_set::BySlot;

/// An evaluation bound to the best instruction set of this machine.
pub type AnyEvaluator = Box<dyn Erased>;

/// The methods of `Evaluator`, with the instruction set built in.
pub trait Erased: Send + Sync {
    fn evaluate(&mut self, position: &Position) -> i32;
    fn prefetch(&self, position: &Position);
    fn has_policy(&self) -> bool;
    fn rate_quiets(&mut self, position: &Position, ratings: &mut BySlot);
    fn rate_removals(&mut self, position: &Position, ratings: &mut [i16; 32]);
    fn reseed(&mut self, seed: u64);
    fn duplicate(&self) -> Box<dyn Erased>;
}

impl<C: Cpu, E: Evaluator> Erased for (C, E) {
    fn evaluate(&mut self, position: &Position) -> i32 {
        let (cpu, evaluator) = (self.0, &mut self.1);
        cpu.run(
            #[inline(always)]
            move || evaluator.evaluate(cpu, position),
        )
    }

    fn prefetch(&self, position: &Position) {
        self.1.prefetch(self.0, position);
    }

    fn has_policy(&self) -> bool {
        self.1.has_policy()
    }

    fn rate_quiets(&mut self, position: &Position, ratings: &mut BySlot) {
        let (cpu, evaluator) = (self.0, &mut self.1);
        cpu.run(
            #[inline(always)]
            move || evaluator.rate_quiets(cpu, position, ratings),
        );
    }

    fn rate_removals(&mut self, position: &Position, ratings: &mut [i16; 32]) {
        let (cpu, evaluator) = (self.0, &mut self.1);
        cpu.run(
            #[inline(always)]
            move || evaluator.rate_removals(cpu, position, ratings),
        );
    }

    fn reseed(&mut self, seed: u64) {
        self.1.reseed(seed);
    }

    fn duplicate(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }
}

impl<E: Evaluator> From<E> for AnyEvaluator {
    fn from(evaluator: E) -> Self {
        match cpu::fast().map(|fast| (fast, fast.wider())) {
            Some((_, Some(wide))) => Box::new((wide, evaluator)),
            Some((fast, None)) => Box::new((fast, evaluator)),
            None => Box::new((Portable, evaluator)),
        }
    }
}

impl Clone for AnyEvaluator {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}
