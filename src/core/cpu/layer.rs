//! The arithmetic that both nets spend their time in, for each instruction set. Sums wrap or
//! saturate alike everywhere, so any weights at all give one result.

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[allow(unused_imports, reason = "a target with no vector code casts nothing")]
use bytemuck::cast;

use super::Cpu;

/// The outputs of a dense layer.
pub(crate) const UNITS: usize = 32;

/// What two neighbouring inputs give each unit, in the order that multiply-add instructions want.
pub(crate) type PairWeights = [[i16; 2]; UNITS];

/// Adds each input times its weights to `sums`. `SPARSE` says that many pairs of inputs are zero.
#[inline(always)]
#[allow(unreachable_code, reason = "each target returns from its own branch")]
pub(crate) fn dense<C: Cpu, const SPARSE: bool>(
    _: C,
    sums: [i32; UNITS],
    inputs: &[i16],
    weights: &[PairWeights],
) -> [i32; UNITS] {
    let pairs = inputs.as_chunks::<2>().0;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a `Cpu` with a flag exists only where that set does, and SSE2 is part of x86-64.
    return unsafe {
        if C::AVX512 {
            dense_avx512(sums, pairs, weights)
        } else if C::AVX2 {
            in_vectors::<__m256i, { UNITS / 8 }>(
                sums,
                pairs,
                weights,
                #[inline(always)]
                |sum, pair, weights| {
                    _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights))
                },
            )
        } else {
            in_vectors::<__m128i, { UNITS / 4 }>(sums, pairs, weights, |sum, pair, weights| {
                _mm_add_epi32(sum, _mm_madd_epi16(_mm_set1_epi32(pair), weights))
            })
        }
    };
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return if SPARSE {
        sparse_simd128(sums, pairs, weights)
    } else {
        in_vectors::<v128, { UNITS / 4 }>(sums, pairs, weights, |sum, pair, weights| {
            i32x4_add(sum, i32x4_dot_i16x8(i32x4_splat(pair), weights))
        })
    };
    #[cfg(target_arch = "aarch64")]
    return dense_neon(sums, pairs, weights);
    dense_scalar(sums, pairs, weights)
}

#[inline(always)]
fn dense_scalar(mut sums: [i32; UNITS], pairs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; UNITS] {
    for (&[first, second], weights) in pairs.iter().zip(weights) {
        for (sum, &[a, b]) in sums.iter_mut().zip(weights) {
            let pair = (i32::from(first) * i32::from(a)).wrapping_add(i32::from(second) * i32::from(b));
            *sum = sum.wrapping_add(pair);
        }
    }
    sums
}

/// The fused multiply-add is slow to give its result, so four pairs at a time go into sums of their own.
///
/// # Safety
/// The CPU must have AVX-512 with VNNI.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn dense_avx512(sums: [i32; UNITS], pairs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; UNITS] {
    let mut sums: [[__m512i; 2]; 4] = cast([sums, [0; UNITS], [0; UNITS], [0; UNITS]]);
    // Read back from memory, where a broadcast is free; lifting pairs out of registers is not.
    let pairs = &std::hint::black_box(pairs)[..weights.len()];
    let ((fours, last_pairs), (weights, last_weights)) = (pairs.as_chunks::<4>(), weights.as_chunks::<4>());
    // SAFETY: the caller vouches for the instructions.
    unsafe {
        for (pairs, weights) in fours.iter().zip(weights) {
            for at in 0..4 {
                let (pair, weights) =
                    (_mm512_set1_epi32(cast(pairs[at])), cast::<_, [__m512i; 2]>(weights[at]));
                sums[at] = [
                    _mm512_dpwssd_epi32(sums[at][0], pair, weights[0]),
                    _mm512_dpwssd_epi32(sums[at][1], pair, weights[1]),
                ];
            }
        }
        let [a, b, c, d] = sums;
        let low = _mm512_add_epi32(_mm512_add_epi32(a[0], b[0]), _mm512_add_epi32(c[0], d[0]));
        let high = _mm512_add_epi32(_mm512_add_epi32(a[1], b[1]), _mm512_add_epi32(c[1], d[1]));
        dense_scalar(cast([low, high]), last_pairs, last_weights)
    }
}

/// `dense` in `COUNT` vectors, given how to add to one a pair of inputs times its weights.
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
fn in_vectors<V: bytemuck::Pod, const COUNT: usize>(
    sums: [i32; UNITS],
    pairs: &[[i16; 2]],
    weights: &[PairWeights],
    multiply_add: impl Fn(V, i32, V) -> V,
) -> [i32; UNITS] {
    let mut sums: [V; COUNT] = cast(sums);
    // Read back from memory, where a broadcast is free; lifting pairs out of registers is not.
    let pairs = &std::hint::black_box(pairs)[..weights.len()];
    for (&pair, weights) in pairs.iter().zip(weights) {
        // Each vector is read as it is used, or together they would push a sum out of its register.
        for (sum, weights) in sums.iter_mut().zip(weights.chunks_exact(UNITS / COUNT)) {
            *sum =
                multiply_add(*sum, cast(pair), bytemuck::pod_read_unaligned(bytemuck::cast_slice(weights)));
        }
    }
    cast(sums)
}

/// With vectors this narrow it pays to pass over the pairs that are zero.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn sparse_simd128(sums: [i32; UNITS], pairs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; UNITS] {
    let mut sums: [v128; UNITS / 4] = cast(sums);
    for (pairs, weights) in pairs[..weights.len()].chunks(64).zip(weights.chunks(64)) {
        let mut live = u64::MAX >> (64 - pairs.len());
        for (at, &four) in pairs.as_chunks::<4>().0.iter().enumerate() {
            live ^= u64::from(i32x4_bitmask(i32x4_eq(cast(four), i32x4_splat(0)))) << (4 * at);
        }
        while live != 0 {
            let at = live.trailing_zeros() as usize;
            live &= live - 1;
            // SAFETY: `live` has no bit beyond the length of either.
            let (pair, weights) = unsafe { (*pairs.get_unchecked(at), weights.get_unchecked(at)) };
            for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks::<4>().0) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(i32x4_splat(cast(pair)), cast(weights)));
            }
        }
    }
    cast(sums)
}

/// NEON does not add a pair's products as it makes them, so they are kept apart until the end.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn dense_neon(sums: [i32; UNITS], pairs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; UNITS] {
    let mut halves: [[int32x4_t; 2]; UNITS / 4] = bytemuck::Zeroable::zeroed();
    let mut sums: [int32x4_t; UNITS / 4] = cast(sums);
    // SAFETY: NEON is part of AArch64.
    unsafe {
        for (&pair, weights) in pairs.iter().zip(weights) {
            let pair = vreinterpretq_s16_s32(vdupq_n_s32(cast(pair)));
            for ([low, high], weights) in halves.iter_mut().zip(cast::<_, [int16x8_t; UNITS / 4]>(*weights)) {
                *low = vmlal_s16(*low, vget_low_s16(pair), vget_low_s16(weights));
                *high = vmlal_high_s16(*high, pair, weights);
            }
        }
        for (sum, [low, high]) in sums.iter_mut().zip(halves) {
            *sum = vaddq_s32(*sum, vpaddq_s32(low, high));
        }
    }
    cast(sums)
}

/// The sum of each unit times its weight. Compilers take so short a loop apart, and then use no vectors.
#[inline(always)]
#[allow(unreachable_code, reason = "each target returns from its own branch")]
pub(crate) fn dot(units: &[i16; UNITS], weights: &[i16; UNITS]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE2 is part of x86-64.
    return unsafe {
        let (units, weights): ([__m128i; UNITS / 8], [__m128i; UNITS / 8]) = (cast(*units), cast(*weights));
        let mut sums = _mm_setzero_si128();
        for (units, weights) in units.into_iter().zip(weights) {
            sums = _mm_add_epi32(sums, _mm_madd_epi16(units, weights));
        }
        cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
    };
    dot_scalar(units, weights)
}

#[inline(always)]
fn dot_scalar(units: &[i16; UNITS], weights: &[i16; UNITS]) -> i32 {
    let products = units.iter().zip(weights).map(|(&unit, &weight)| i32::from(unit) * i32::from(weight));
    products.fold(0, i32::wrapping_add)
}

/// An input of `dot_bytes`. WebAssembly has no quick product of bytes, so there it is widened once for all rows.
#[cfg(target_arch = "wasm32")]
pub(crate) type ByteInput = i16;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) type ByteInput = u8;

/// The sum over the rows of each input, which is below 128, times its weight. `WIDTH` is a multiple of 32.
#[inline(always)]
#[allow(unreachable_code, reason = "each target returns from its own branch")]
pub(crate) fn dot_bytes<C: Cpu, const WIDTH: usize>(
    _: C,
    inputs: &[[ByteInput; WIDTH]; 4],
    weights: [&[i8; WIDTH]; 4],
) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if C::AVX512 && WIDTH.is_multiple_of(64) {
        // SAFETY: a `Cpu` with this flag exists only where AVX-512 with VNNI does.
        return unsafe {
            let mut sums = _mm512_setzero_si512();
            for row in 0..4 {
                for part in 0..WIDTH / 64 {
                    let inputs = cast(inputs[row].as_chunks::<64>().0[part]);
                    sums = _mm512_dpbusd_epi32(sums, inputs, cast(weights[row].as_chunks::<64>().0[part]));
                }
            }
            _mm512_reduce_add_epi32(sums)
        };
    }
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        // SAFETY: a `Cpu` with this flag exists only where AVX2 does.
        return unsafe {
            let mut sums = _mm256_setzero_si256();
            for row in 0..4 {
                for part in 0..WIDTH / 32 {
                    let inputs = cast(inputs[row].as_chunks::<32>().0[part]);
                    let pairs = _mm256_maddubs_epi16(inputs, cast(weights[row].as_chunks::<32>().0[part]));
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            let sums = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let sums = _mm_add_epi32(sums, _mm_shuffle_epi32::<0b01_00_11_10>(sums));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32::<1>(sums)))
        };
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return {
        let mut sums = [i32x4_splat(0); 4];
        for part in 0..WIDTH / 8 {
            for row in 0..4 {
                // SAFETY: it reads the eight bytes that are borrowed.
                let weights =
                    unsafe { i16x8_load_extend_i8x8(weights[row].as_chunks::<8>().0[part].as_ptr()) };
                let products = i32x4_dot_i16x8(cast(inputs[row].as_chunks::<8>().0[part]), weights);
                sums[row] = i32x4_add(sums[row], products);
            }
        }
        cast::<_, [i32; 4]>(i32x4_add(i32x4_add(sums[0], sums[1]), i32x4_add(sums[2], sums[3])))
            .into_iter()
            .sum()
    };
    dot_bytes_scalar(inputs, weights)
}

// On x86-64 only CPUs without AVX2 get here, and they are not worth a copy in each caller.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
fn dot_bytes_scalar<const WIDTH: usize>(inputs: &[[ByteInput; WIDTH]; 4], weights: [&[i8; WIDTH]; 4]) -> i32 {
    let mut sum = 0;
    for (inputs, weights) in inputs.iter().zip(weights) {
        for at in 0..WIDTH {
            sum += i32::from(inputs[at]) * i32::from(weights[at]);
        }
    }
    sum
}

/// Adds `weights` times `fraction`, which counts 2^-15ths and is not negative, to `sums`, saturating.
#[inline(always)]
#[allow(unreachable_code, reason = "each target returns from its own branch")]
pub(crate) fn add_scaled<C: Cpu>(_: C, sums: [i16; 16], weights: [i16; 16], fraction: i16) -> [i16; 16] {
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        // SAFETY: a `Cpu` with this flag exists only where AVX2 does.
        return cast(unsafe {
            _mm256_adds_epi16(cast(sums), _mm256_mulhrs_epi16(cast(weights), _mm256_set1_epi16(fraction)))
        });
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return {
        let (sums, weights): ([v128; 2], [v128; 2]) = (cast(sums), cast(weights));
        cast([0, 1].map(|at| i16x8_add_sat(sums[at], i16x8_q15mulr_sat(weights[at], i16x8_splat(fraction)))))
    };
    #[cfg(target_arch = "aarch64")]
    return {
        let (sums, weights): ([int16x8_t; 2], [int16x8_t; 2]) = (cast(sums), cast(weights));
        // SAFETY: NEON is part of AArch64.
        cast([0, 1].map(|at| unsafe { vqaddq_s16(sums[at], vqrdmulhq_n_s16(weights[at], fraction)) }))
    };
    add_scaled_scalar(sums, weights, fraction)
}

#[inline(always)]
fn add_scaled_scalar(mut sums: [i16; 16], weights: [i16; 16], fraction: i16) -> [i16; 16] {
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum = sum.saturating_add(((i32::from(weight) * i32::from(fraction) + (1 << 14)) >> 15) as i16);
    }
    sums
}

#[cfg(test)]
mod tests {
    use rand::RngCore;

    use super::*;
    use crate::cpu::{Portable, with_cpu};
    use crate::seed::Quick;

    fn random<T: bytemuck::Pod>(rng: &mut Quick) -> T {
        let mut value = T::zeroed();
        rng.fill_bytes(bytemuck::bytes_of_mut(&mut value));
        value
    }

    #[test]
    fn vector_code_equals_scalar_code_for_any_weights() {
        let mut rng = Quick::new(1);
        for _ in 0..200 {
            let (sums, inputs, weights): (_, [i16; 8], [PairWeights; 4]) =
                (random(&mut rng), random(&mut rng), random(&mut rng));
            let expected = dense_scalar(sums, inputs.as_chunks().0, &weights);
            assert_eq!(with_cpu!(cpu => dense::<_, false>(cpu, sums, &inputs, &weights)), expected);
            assert_eq!(dense::<_, true>(Portable, sums, &inputs, &weights), expected);

            let (units, weights) = (random(&mut rng), random(&mut rng));
            assert_eq!(dot(&units, &weights), dot_scalar(&units, &weights));

            let (inputs, rows): ([[u8; 64]; 4], [[i8; 64]; 4]) = (random(&mut rng), random(&mut rng));
            let (inputs, rows) = (inputs.map(|row| row.map(|input| input % 128)), rows.each_ref());
            assert_eq!(with_cpu!(cpu => dot_bytes(cpu, &inputs, rows)), dot_bytes_scalar(&inputs, rows));

            let (sums, weights, fraction) = (random(&mut rng), random(&mut rng), rng.below(1 << 15) as i16);
            let expected = add_scaled_scalar(sums, weights, fraction);
            assert_eq!(with_cpu!(cpu => add_scaled(cpu, sums, weights, fraction)), expected);
        }
    }
}
