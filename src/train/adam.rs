//! The Adam optimiser. It uses only exactly rounded operations, so a seeded fit repeats on any CPU.

use crate::cpu::with_cpu;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the running means of unused weights away from subnormal numbers, which are slow.
const FLOOR: f32 = 1e-30;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adam {
    pub(crate) steps: u64,
    pub(crate) momentum: Vec<f32>,
    pub(crate) variance: Vec<f32>,
}

impl Adam {
    pub(crate) fn new(weights: usize) -> Self {
        Self { steps: 0, momentum: vec![0.0; weights], variance: vec![0.0; weights] }
    }

    /// Moves `weights` down `gradient`, which it then clears. Each weight also shrinks by the
    /// fraction `rate * decay` and is kept within `limit` of zero, so that it can be quantised.
    pub(crate) fn step(
        &mut self,
        weights: &mut [f32],
        gradient: &mut [f32],
        rate: f32,
        decay: f32,
        limit: f32,
    ) {
        self.steps += 1;
        let unbiased = |decay: f32| 1.0 - libm::powf(decay, self.steps as f32);
        let stride = rate * unbiased(VARIANCE_DECAY).sqrt() / unbiased(MOMENTUM_DECAY);
        let keep = 1.0 - rate * decay;
        with_cpu!(_cpu => {
            let means = self.momentum.iter_mut().zip(&mut self.variance);
            for ((weight, slope), (momentum, variance)) in weights.iter_mut().zip(&mut *gradient).zip(means) {
                let slope = std::mem::take(slope);
                *momentum = MOMENTUM_DECAY * *momentum + (1.0 - MOMENTUM_DECAY) * slope + FLOOR;
                *variance = VARIANCE_DECAY * *variance + (1.0 - VARIANCE_DECAY) * slope * slope + FLOOR;
                let moved = *weight * keep - stride * *momentum / (variance.sqrt() + EPSILON);
                *weight = moved.clamp(-limit, limit);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_bottom_of_a_bowl_within_the_limit() {
        let (mut adam, mut weights, bottom) = (Adam::new(2), [0.0f32; 2], [0.7, -5.0]);
        for _ in 0..2000 {
            let mut gradient = [0, 1].map(|at| weights[at] - bottom[at]);
            adam.step(&mut weights, &mut gradient, 0.01, 0.0, 2.0);
        }
        assert!((weights[0] - 0.7).abs() < 1e-3 && weights[1] == -2.0, "{weights:?}");
    }
}
