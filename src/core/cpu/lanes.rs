//! Sixteen 16-bit integers, worked on in the vectors of a `Cpu` with no unsafe code in the caller.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::marker::PhantomData;

use bytemuck::cast;

use super::Cpu;
use super::shorts::{Baseline, Shorts};

pub(crate) const LANES: usize = 16;
const BASELINE_VECTORS: usize = size_of::<[i16; LANES]>() / size_of::<Baseline>();

/// It takes a `C` to make one, which proves the instructions. The operations are those of `Shorts`.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Lanes<C>(pub(crate) [i16; LANES], PhantomData<C>);

macro_rules! operations {
    ($($name:ident($($other:ident)?)),*) => {$(
        #[inline(always)]
        pub(crate) fn $name(self $(, $other: Self)?) -> Self {
            #[cfg(target_arch = "x86_64")]
            if C::AVX2 {
                // SAFETY: a `Cpu` with this flag exists only where AVX2 does.
                let lanes = unsafe { <__m256i as Shorts>::$name(cast(self.0) $(, cast($other.0))?) };
                return Self(cast(lanes), PhantomData);
            }
            let mut vectors: [Baseline; BASELINE_VECTORS] = cast(self.0);
            $(let $other: [Baseline; BASELINE_VECTORS] = cast($other.0);)?
            for at in 0..BASELINE_VECTORS {
                // SAFETY: every CPU of the target has these vectors.
                vectors[at] = unsafe { Shorts::$name(vectors[at] $(, $other[at])?) };
            }
            Self(cast(vectors), PhantomData)
        }
    )*};
}

impl<C: Cpu> Lanes<C> {
    #[inline(always)]
    pub(crate) fn new(_: C, lanes: [i16; LANES]) -> Self {
        Self(lanes, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn splat(cpu: C, value: i16) -> Self {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: a `Cpu` with this flag exists only where AVX2 does.
            return Self::new(cpu, cast(unsafe { __m256i::splat(value) }));
        }
        // SAFETY: every CPU of the target has these vectors.
        Self::new(cpu, cast([unsafe { Baseline::splat(value) }; BASELINE_VECTORS]))
    }

    operations!(add(other), sub(other), mul(other), min(other), max(other));
    operations!(saturating_add(other), saturating_sub(other), high_byte(), sixteenth());

    /// The highest value, and the last lane that holds it.
    #[inline(always)]
    #[allow(unreachable_code, reason = "each target returns from its own branch")]
    pub(crate) fn highest(self) -> (i16, usize) {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: a `Cpu` with this flag exists only where AVX2 does.
            return unsafe {
                // There is an instruction only for the least of unsigned numbers, so the order is turned round.
                let turned = _mm256_xor_si256(cast(self.0), _mm256_set1_epi16(i16::MAX));
                let halves =
                    _mm_min_epu16(_mm256_castsi256_si128(turned), _mm256_extracti128_si256::<1>(turned));
                let least = _mm_minpos_epu16(halves);
                let holders =
                    _mm256_movemask_epi8(_mm256_cmpeq_epi16(turned, _mm256_broadcastw_epi16(least)));
                (_mm_cvtsi128_si32(least) as i16 ^ i16::MAX, (holders as u32 | 1).ilog2() as usize / 2)
            };
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return {
            let [low, high]: [v128; 2] = cast(self.0);
            let mut top = i16x8_max(low, high);
            top = i16x8_max(top, i32x4_shuffle::<2, 3, 0, 1>(top, top));
            top = i16x8_max(top, i32x4_shuffle::<1, 0, 3, 2>(top, top));
            top = i16x8_max(top, i16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(top, top));
            let holders = i8x16_bitmask(i8x16_narrow_i16x8(i16x8_eq(low, top), i16x8_eq(high, top)));
            (i16x8_extract_lane::<0>(top), (holders | 1).ilog2() as usize)
        };
        let mut best = i32::MIN;
        for (lane, &value) in self.0.iter().enumerate() {
            best = best.max(i32::from(value) << LANES.ilog2() | lane as i32);
        }
        ((best >> LANES.ilog2()) as i16, best as usize % LANES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Portable, with_cpu};
    use crate::seed::Quick;

    fn agrees_with_single_numbers(cpu: impl Cpu, [a, b]: [[i16; LANES]; 2]) {
        let (first, second) = (Lanes::new(cpu, a), Lanes::new(cpu, b));
        let each = |operation: fn(i16, i16) -> i16| std::array::from_fn(|at| operation(a[at], b[at]));
        assert_eq!(first.saturating_add(second).0, each(i16::saturating_add));
        assert_eq!(first.saturating_sub(second).0, each(i16::saturating_sub));
        assert_eq!(Some(first.highest()), a.into_iter().zip(0..).max());
    }

    #[test]
    fn both_instruction_sets_agree_with_single_numbers() {
        let mut rng = Quick::new(1);
        for round in 0..500 {
            // Few bits make ties.
            let lanes = [(); 2].map(|()| [(); LANES].map(|()| (rng.next() as i16) << (round % 16)));
            agrees_with_single_numbers(Portable, lanes);
            with_cpu!(cpu => agrees_with_single_numbers(cpu, lanes));
        }
    }
}
