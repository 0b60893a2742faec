//! Sixteen chances side by side, one for each of sixteen hands. It is all integers, so every machine agrees.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[cfg(target_arch = "x86_64")]
use bytemuck::cast;
use bytemuck::{Pod, Zeroable};

use crate::cpu::Cpu;
use crate::yut::TOTAL_WEIGHT;

pub(super) const LANES: usize = 16;

/// 0 is a loss, and also stands for a move that cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub(super) [u16; LANES]);

/// Says for each lane which lane it is taken from, if any.
#[derive(Clone, Copy)]
pub(super) struct Shuffle {
    sources: [Option<u8>; LANES],
    /// AVX2 shuffles bytes within each half: these take from the same half, and from the other.
    #[cfg(target_arch = "x86_64")]
    bytes: [Lanes; 2],
}

impl Shuffle {
    pub(super) fn new(source: impl Fn(usize) -> Option<usize>) -> Self {
        let sources = std::array::from_fn(|lane| source(lane).map(|source| source as u8));
        Self {
            sources,
            #[cfg(target_arch = "x86_64")]
            bytes: [0, 1].map(|crossing| {
                Lanes(std::array::from_fn(|lane| match sources[lane] {
                    Some(source) if usize::from(source / 8) ^ (lane / 8) == crossing => {
                        u16::from_le_bytes([source % 8 * 2, source % 8 * 2 + 1])
                    }
                    _ => u16::MAX,
                }))
            }),
        }
    }
}

/// Returns the AVX2 form where `$cpu` has it.
macro_rules! with_avx2 {
    ($cpu:ty, $body:expr) => {
        #[cfg(target_arch = "x86_64")]
        if <$cpu>::AVX2 {
            // SAFETY: the caller holds a value of this type, which proves AVX2.
            return cast(unsafe { $body });
        }
    };
}

impl Lanes {
    pub(super) const LOST: Self = Self([0; LANES]);
    pub(super) const WON: Self = Self([u16::MAX; LANES]);

    /// A throw's weight, as a factor for `scaled`.
    pub(super) fn odds(weight: u32) -> Self {
        Self([(((weight << 16) + TOTAL_WEIGHT / 2) / TOTAL_WEIGHT) as u16; LANES])
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    /// Indexing would make the compiler take the whole vector apart.
    #[inline(always)]
    pub(super) fn first_four<C: Cpu>(self, _: C) -> [u16; 4] {
        with_avx2!(C, _mm256_extract_epi64(cast(self), 0));
        std::array::from_fn(|lane| self.0[lane])
    }

    /// With `value` in the first lane.
    #[inline(always)]
    pub(super) fn with_first<C: Cpu>(mut self, _: C, value: u16) -> Self {
        with_avx2!(C, _mm256_insert_epi16(cast(self), value as i16, 0));
        self.0[0] = value;
        self
    }

    #[inline(always)]
    pub(super) fn max<C: Cpu>(self, _: C, other: Self) -> Self {
        with_avx2!(C, _mm256_max_epu16(cast(self), cast(other)));
        self.zip(other, u16::max)
    }

    #[inline(always)]
    pub(super) fn plus<C: Cpu>(self, _: C, other: Self) -> Self {
        with_avx2!(C, _mm256_adds_epu16(cast(self), cast(other)));
        self.zip(other, u16::saturating_add)
    }

    /// Times `factor` / 65,536, to the nearest.
    #[inline(always)]
    pub(super) fn scaled<C: Cpu>(self, _: C, factor: Self) -> Self {
        with_avx2!(C, {
            let (value, factor) = (cast(self), cast(factor));
            let half = _mm256_srli_epi16(_mm256_mullo_epi16(value, factor), 15);
            _mm256_add_epi16(_mm256_mulhi_epu16(value, factor), half)
        });
        self.zip(factor, |value, factor| ((u32::from(value) * u32::from(factor) + (1 << 15)) >> 16) as u16)
    }

    #[inline(always)]
    pub(super) fn shuffled<C: Cpu>(self, _: C, shuffle: &Shuffle) -> Self {
        with_avx2!(C, {
            let (value, [same, other]) = (cast(self), shuffle.bytes);
            let swapped = _mm256_permute4x64_epi64(value, 0b0100_1110);
            _mm256_or_si256(_mm256_shuffle_epi8(value, cast(same)), _mm256_shuffle_epi8(swapped, cast(other)))
        });
        Self(shuffle.sources.map(|source| source.map_or(0, |source| self.0[usize::from(source) % LANES])))
    }

    /// The sum of the lanes times `weights`, which add up to 32,768.
    #[inline(always)]
    pub(super) fn dot<C: Cpu>(self, _: C, weights: Self) -> u32 {
        with_avx2!(C, {
            let signed = _mm256_xor_si256(cast(self), _mm256_set1_epi16(i16::MIN));
            let sums = _mm256_madd_epi16(signed, cast(weights));
            let sums = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
            let sums = _mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0b0100_1110));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32(sums, 1))) + (1 << 30)
        });
        self.0.iter().zip(weights.0).map(|(&value, weight)| u32::from(value) * u32::from(weight)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Portable, with_cpu};
    use crate::seed::Quick;

    #[inline(always)]
    fn every_operation(cpu: impl Cpu, a: Lanes, b: Lanes, shuffle: &Shuffle) -> ([Lanes; 5], u32, [u16; 4]) {
        let weights = Lanes(std::array::from_fn(|lane| 128 + 256 * lane as u16));
        (
            [
                a.max(cpu, b),
                a.plus(cpu, b),
                a.scaled(cpu, b),
                a.shuffled(cpu, shuffle),
                a.with_first(cpu, b.0[1]),
            ],
            a.dot(cpu, weights),
            a.first_four(cpu),
        )
    }

    #[test]
    fn vector_and_portable_code_agree() {
        let mut rng = Quick::new(1);
        for _ in 0..1000 {
            let [a, b, c] = [(); 3].map(|()| Lanes([(); LANES].map(|()| rng.next() as u16)));
            let shuffle = Shuffle::new(|lane| Some(usize::from(c.0[lane] % 20)).filter(|&from| from < LANES));
            let fast = with_cpu!(cpu => every_operation(cpu, a, b, &shuffle));
            assert_eq!(fast, every_operation(Portable, a, b, &shuffle));
        }
    }
}
