//! Vectors of 16-bit integers, for code that a compiler does not vectorise well by itself.

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::Pod;

/// Each operation works lane by lane, and wraps unless its name says otherwise.
///
/// # Safety
/// The methods may be called only where the CPU has the type's instruction set.
pub(crate) trait Shorts: Pod {
    unsafe fn splat(value: i16) -> Self;
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn sub(self, other: Self) -> Self;
    unsafe fn saturating_add(self, other: Self) -> Self;
    unsafe fn saturating_sub(self, other: Self) -> Self;
    unsafe fn mul(self, other: Self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    unsafe fn max(self, other: Self) -> Self;
    /// With its sign.
    unsafe fn high_byte(self) -> Self;
    /// Of the lanes as unsigned numbers.
    unsafe fn sixteenth(self) -> Self;
}

macro_rules! method {
    ($name:ident($($argument:tt)*) $body:expr) => {
        #[inline(always)]
        unsafe fn $name($($argument)*) -> Self {
            // SAFETY: the caller vouches for the instruction set.
            unsafe { $body }
        }
    };
}

macro_rules! shorts {
    ($vector:ty: $splat:expr, $add:expr, $sub:expr, $mul:expr, $min:expr, $max:expr;
     $saturating_add:expr, $saturating_sub:expr; $it:ident => $high_byte:expr, $sixteenth:expr) => {
        #[allow(unused_unsafe, reason = "a target's own instructions are safe")]
        impl Shorts for $vector {
            method!(splat(value: i16) $splat(value));
            method!(add(self, other: Self) $add(self, other));
            method!(sub(self, other: Self) $sub(self, other));
            method!(saturating_add(self, other: Self) $saturating_add(self, other));
            method!(saturating_sub(self, other: Self) $saturating_sub(self, other));
            method!(mul(self, other: Self) $mul(self, other));
            method!(min(self, other: Self) $min(self, other));
            method!(max(self, other: Self) $max(self, other));
            method!(high_byte(self) { let $it = self; $high_byte });
            method!(sixteenth(self) { let $it = self; $sixteenth });
        }
    };
}

#[cfg(target_arch = "x86_64")]
shorts!(__m512i: _mm512_set1_epi16, _mm512_add_epi16, _mm512_sub_epi16, _mm512_mullo_epi16, _mm512_min_epi16,
    _mm512_max_epi16; _mm512_adds_epi16, _mm512_subs_epi16;
    it => _mm512_srai_epi16::<8>(it), _mm512_srli_epi16::<4>(it));
#[cfg(target_arch = "x86_64")]
shorts!(__m256i: _mm256_set1_epi16, _mm256_add_epi16, _mm256_sub_epi16, _mm256_mullo_epi16, _mm256_min_epi16,
    _mm256_max_epi16; _mm256_adds_epi16, _mm256_subs_epi16;
    it => _mm256_srai_epi16::<8>(it), _mm256_srli_epi16::<4>(it));
#[cfg(target_arch = "x86_64")]
shorts!(__m128i: _mm_set1_epi16, _mm_add_epi16, _mm_sub_epi16, _mm_mullo_epi16, _mm_min_epi16, _mm_max_epi16;
    _mm_adds_epi16, _mm_subs_epi16; it => _mm_srai_epi16::<8>(it), _mm_srli_epi16::<4>(it));
#[cfg(target_arch = "aarch64")]
shorts!(int16x8_t: vdupq_n_s16, vaddq_s16, vsubq_s16, vmulq_s16, vminq_s16, vmaxq_s16; vqaddq_s16, vqsubq_s16;
    it => vshrq_n_s16::<8>(it), vreinterpretq_s16_u16(vshrq_n_u16::<4>(vreinterpretq_u16_s16(it))));
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
shorts!(v128: i16x8_splat, i16x8_add, i16x8_sub, i16x8_mul, i16x8_min, i16x8_max; i16x8_add_sat, i16x8_sub_sat;
    it => i16x8_shr(it, 8), u16x8_shr(it, 4));
shorts!(i16: i16::from, i16::wrapping_add, i16::wrapping_sub, i16::wrapping_mul, Ord::min, Ord::max;
    i16::saturating_add, i16::saturating_sub; it => it >> 8, (it as u16 >> 4) as i16);

/// The vector that every CPU of the target has.
#[cfg(target_arch = "x86_64")]
pub(crate) type Baseline = __m128i;
#[cfg(target_arch = "aarch64")]
pub(crate) type Baseline = int16x8_t;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) type Baseline = v128;
#[cfg(not(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
pub(crate) type Baseline = i16;
