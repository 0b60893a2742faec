//! The instruction sets of x86-64.

use std::arch::x86_64::{_pdep_u64, _pext_u32};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Cpu;

/// Proof of popcnt, LZCNT, BMI1, BMI2 and AVX2: only `detect` makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fast(());

/// Proof of those and of AVX-512 F, BW, DQ and VL.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide(Fast);

static IS_WIDE: AtomicBool = AtomicBool::new(false);

pub(super) fn detect() -> Option<Fast> {
    let is_fast = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    // VBMI2 is not used: it marks the CPUs that keep their clock speed under AVX-512.
    let is_wide = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2");
    IS_WIDE.store(is_wide, Relaxed);
    is_fast.then_some(Fast(()))
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn call_fast<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
fn call_wide<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Cpu for Fast {
    const AVX2: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves the features.
        unsafe { call_fast(work) }
    }

    #[inline(always)]
    fn nth_bit(self, bits: u64, n: u32) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pdep_u64(1u64.wrapping_shl(n), bits) }
    }

    #[inline(always)]
    fn gather(self, bits: u32, mask: u32) -> u32 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u32(bits, mask) }
    }

    #[inline(always)]
    fn wider(self) -> Option<Wide> {
        IS_WIDE.load(Relaxed).then_some(Wide(self))
    }
}

impl Cpu for Wide {
    const AVX2: bool = true;
    const AVX512: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves the features.
        unsafe { call_wide(work) }
    }

    #[inline(always)]
    fn nth_bit(self, bits: u64, n: u32) -> u64 {
        self.0.nth_bit(bits, n)
    }

    #[inline(always)]
    fn gather(self, bits: u32, mask: u32) -> u32 {
        self.0.gather(bits, mask)
    }

    #[inline(always)]
    fn wider(self) -> Option<Wide> {
        None
    }
}
