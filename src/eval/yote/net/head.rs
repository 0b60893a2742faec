//! From the pooled filters to a score. All sums wrap, so that any weights give the same answer on
//! every code path.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::weights::{
    FILTERS, HIDDEN, HIDDEN_CEILING, HIDDEN_ONE, HIDDEN_WEIGHT_ONE, Head, LOGISTIC_SCALE, OUTPUT_WEIGHT_ONE,
    POOLED_ONE,
};
use crate::cpu::Cpu;

const HIDDEN_SHIFT: u32 = (POOLED_ONE * HIDDEN_WEIGHT_ONE / HIDDEN_ONE).ilog2();

impl Head {
    /// In centipieces.
    #[inline(always)]
    pub(super) fn score<C: Cpu>(&self, _: C, pooled: &[i16; FILTERS]) -> i32 {
        let sums = match (C::AVX2, C::AVX512) {
            #[cfg(target_arch = "x86_64")]
            (_, true) => self.vector_sums::<__m512i, { HIDDEN / 16 }>(
                pooled,
                #[inline(always)]
                |sum, pair, weights| {
                    // SAFETY: a `Cpu` with this flag exists only where AVX-512 does.
                    unsafe { _mm512_add_epi32(sum, _mm512_madd_epi16(_mm512_set1_epi32(pair), weights)) }
                },
            ),
            #[cfg(target_arch = "x86_64")]
            (true, _) => self.vector_sums::<__m256i, { HIDDEN / 8 }>(
                pooled,
                #[inline(always)]
                |sum, pair, weights| {
                    // SAFETY: a `Cpu` with this flag exists only where AVX2 does.
                    unsafe { _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights)) }
                },
            ),
            _ => self.hidden_sums(pooled),
        };
        let mut output = self.output_bias;
        for (sum, weight) in sums.into_iter().zip(self.output) {
            let unit = (sum >> HIDDEN_SHIFT).clamp(0, HIDDEN_CEILING * HIDDEN_ONE);
            output = output.wrapping_add(unit.wrapping_mul(weight));
        }
        (i64::from(output) * i64::from(LOGISTIC_SCALE) / i64::from(HIDDEN_ONE * OUTPUT_WEIGHT_ONE)) as i32
    }

    #[inline(always)]
    fn hidden_sums(&self, pooled: &[i16; FILTERS]) -> [i32; HIDDEN] {
        let mut sums = self.hidden_bias;
        for (&[first, second], weights) in pooled.as_chunks().0.iter().zip(&self.hidden) {
            for (sum, &[a, b]) in sums.iter_mut().zip(weights) {
                let pair = (i32::from(first) * i32::from(a)).wrapping_add(i32::from(second) * i32::from(b));
                *sum = sum.wrapping_add(pair);
            }
        }
        sums
    }

    /// `hidden_sums` in `COUNT` vectors, given how to add to one a pair of filters times its weights.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn vector_sums<V: bytemuck::Pod, const COUNT: usize>(
        &self,
        pooled: &[i16; FILTERS],
        multiply_add: impl Fn(V, i32, V) -> V,
    ) -> [i32; HIDDEN] {
        let mut sums: [V; COUNT] = bytemuck::cast(self.hidden_bias);
        // Read back from memory, where a broadcast is free; lifting pairs out of registers is not.
        let pairs: [i32; FILTERS / 2] = bytemuck::cast(*pooled);
        for (&pair, weights) in std::hint::black_box(&pairs).iter().zip(&self.hidden) {
            let weights: [V; COUNT] = bytemuck::cast(*weights);
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = multiply_add(*sum, pair, weights);
            }
        }
        bytemuck::cast(sums)
    }
}
