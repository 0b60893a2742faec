//! The instruction sets of x86-64.

use std::arch::x86_64::{__cpuid, _pdep_u64};

use super::{Cpu, Portable};

/// Proof of popcnt, LZCNT, BMI1, BMI2 and AVX2: only `detect` makes one.
#[derive(Clone, Copy, Debug)]
pub struct Fast {
    is_wide: bool,
    has_slow_pdep: bool,
}

/// Proof of those and of AVX-512 F, BW, DQ, VL, VNNI and VBMI2.
#[derive(Clone, Copy, Debug)]
pub struct Wide(Fast);

pub(super) fn detect() -> Option<Fast> {
    let is_fast = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    // VBMI2 also marks the CPUs that keep their clock speed under AVX-512.
    let is_wide = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vnni")
        && is_x86_feature_detected!("avx512vbmi2");
    #[allow(unused_unsafe, reason = "newer compilers know that it is safe")]
    // SAFETY: every x86-64 processor has CPUID.
    let (vendor, version) = unsafe { (__cpuid(0), __cpuid(1)) };
    is_fast.then_some(Fast { is_wide, has_slow_pdep: has_slow_pdep(vendor.ebx.to_le_bytes(), version.eax) })
}

/// AMD before Zen 3, and Hygon's copy of Zen 1, run PDEP in microcode, at hundreds of cycles.
fn has_slow_pdep(vendor: [u8; 4], version: u32) -> bool {
    const ZEN_3: u32 = 0x19;
    let family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
    matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn call_fast<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(
    enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vnni,avx512vbmi2"
)]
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
        if self.has_slow_pdep {
            return Portable.nth_bit(bits, n);
        }
        // SAFETY: `self` proves BMI2.
        unsafe { _pdep_u64(1u64.wrapping_shl(n), bits) }
    }

    #[inline(always)]
    fn wider(self) -> Option<Wide> {
        self.is_wide.then_some(Wide(self))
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
    fn wider(self) -> Option<Wide> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::has_slow_pdep;

    #[test]
    fn only_amd_before_zen_3_avoids_pdep() {
        let (zen_1, zen_2, zen_3, skylake) = (0x0080_0f11, 0x0087_0f10, 0x00a0_0f11, 0x0005_06e3);
        assert!(has_slow_pdep(*b"Auth", zen_1) && has_slow_pdep(*b"Auth", zen_2));
        assert!(!has_slow_pdep(*b"Auth", zen_3) && !has_slow_pdep(*b"Genu", skylake));
    }
}
