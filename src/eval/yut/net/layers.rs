//! The weights for one number of players, and the forward pass in integers.

use bytemuck::{Pod, Zeroable};

use super::inputs::Input;
use crate::cpu::Cpu;
use crate::eval::yut::softmax::SCORE_BITS;
use crate::game::MAX_SEATS;

/// The neurons of the first and second layers. Both are rectified.
pub(crate) const WIDE: usize = 128;
pub(crate) const NARROW: usize = 32;

/// Weights and activations are in units of 2^-11.
pub(crate) const UNIT_BITS: u32 = 11;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [i16; WIDE]);

/// Everything after the first layer.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    /// By pair of wide neurons, then by narrow neuron, which is the order that `vpmaddwd` wants.
    pub(crate) narrow: [[[i16; 2]; NARROW]; WIDE / 2],
    pub(crate) narrow_bias: [i16; NARROW],
    /// A score for each seat, in doublings of its odds.
    pub(crate) score: [[i16; NARROW]; MAX_SEATS],
    /// Only the first `MAX_SEATS` count; the rest keep the alignment.
    pub(crate) score_bias: [i16; NARROW],
}

#[derive(Clone, Debug)]
pub(crate) struct Layers {
    pub(crate) rows: Vec<Row>,
    pub(crate) head: Box<Head>,
}

impl Layers {
    /// Sums wrap or saturate in the same way on both paths, so that any weights at all give one result.
    #[inline(always)]
    pub(super) fn scores<C: Cpu>(&self, _: C, inputs: &[Input]) -> [i32; MAX_SEATS] {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: a `C` exists, which proves AVX2.
            return self.finish(unsafe { self.narrow_sums_avx2(inputs) });
        }
        self.finish(self.narrow_sums(inputs))
    }

    #[inline(always)]
    fn finish(&self, sums: [i32; NARROW]) -> [i32; MAX_SEATS] {
        let mut narrow = [0; NARROW];
        for ((neuron, sum), bias) in narrow.iter_mut().zip(sums).zip(self.head.narrow_bias) {
            *neuron = ((sum >> UNIT_BITS) + i32::from(bias)).clamp(0, i16::MAX.into()) as i16;
        }
        let mut scores = [0; MAX_SEATS];
        for (seat, score) in scores.iter_mut().enumerate() {
            let mut sum = i32::from(self.head.score_bias[seat]) << UNIT_BITS;
            for (&neuron, &weight) in narrow.iter().zip(&self.head.score[seat]) {
                sum = sum.wrapping_add(i32::from(neuron) * i32::from(weight));
            }
            *score = sum >> (2 * UNIT_BITS - SCORE_BITS);
        }
        scores
    }

    fn narrow_sums(&self, inputs: &[Input]) -> [i32; NARROW] {
        let mut wide = [0i16; WIDE];
        for input in inputs {
            for (neuron, &weight) in wide.iter_mut().zip(&self.rows[usize::from(input.row)].0) {
                let share = (i32::from(weight) * i32::from(input.strength) + (1 << 14)) >> 15;
                *neuron = neuron.saturating_add(share as i16);
            }
        }
        let mut sums = [0i32; NARROW];
        for (pair, weights) in wide.chunks_exact(2).zip(&self.head.narrow) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let product = |at: usize| i32::from(pair[at].max(0)) * i32::from(weights[at]);
                *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
            }
        }
        sums
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn narrow_sums_avx2(&self, inputs: &[Input]) -> [i32; NARROW] {
        use std::arch::x86_64::*;

        use bytemuck::{cast, cast_ref};

        let zero = _mm256_setzero_si256();
        let mut wide = [zero; WIDE / 16];
        for input in inputs {
            let row: &[__m256i; WIDE / 16] = cast_ref(&self.rows[usize::from(input.row)]);
            let strength = _mm256_set1_epi16(input.strength);
            for (neurons, &weights) in wide.iter_mut().zip(row) {
                *neurons = _mm256_adds_epi16(*neurons, _mm256_mulhrs_epi16(weights, strength));
            }
        }
        for neurons in &mut wide {
            *neurons = _mm256_max_epi16(*neurons, zero);
        }
        // Hidden from the optimiser, which would shuffle each pair out of a register, at twice the cost of a load.
        let pairs: &[i32; WIDE / 2] = std::hint::black_box(cast_ref(&wide));
        let weights: &[[__m256i; NARROW / 8]; WIDE / 2] = cast_ref(&self.head.narrow);
        let mut sums = [zero; NARROW / 8];
        for (&pair, weights) in pairs.iter().zip(weights) {
            let pair = _mm256_set1_epi32(pair);
            for (sums, &weights) in sums.iter_mut().zip(weights) {
                *sums = _mm256_add_epi32(*sums, _mm256_madd_epi16(pair, weights));
            }
        }
        cast(sums)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngCore;

    use super::*;
    use crate::cpu::{Portable, with_cpu};
    use crate::seed::Quick;

    #[test]
    fn both_instruction_sets_give_the_same_scores_for_any_weights() {
        let mut rng = Quick::new(1);
        for shift in 0..8 {
            let mut layers = Layers { rows: vec![Row::zeroed(); 50], head: Box::new(Head::zeroed()) };
            rng.fill_bytes(bytemuck::bytes_of_mut(&mut *layers.head));
            layers
                .rows
                .iter_mut()
                .flat_map(|row| &mut row.0)
                .for_each(|weight| *weight = rng.next() as i16 >> shift);
            let input = |row| Input { row, strength: rng.below(1 << 15) as i16 };
            let inputs: Vec<Input> = (0..50).map(input).collect();
            assert_eq!(with_cpu!(cpu => layers.scores(cpu, &inputs)), layers.scores(Portable, &inputs));
        }
    }
}
