//! Chooses between portable code and popcnt, BMI2 and AVX2 at run time. Both give identical results.

use std::sync::OnceLock;

/// An instruction set that this machine is known to have.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Whether AVX2 intrinsics may be called.
    const AVX2: bool;

    /// Compiles `work` for this instruction set. Only inlined code is reached, so mark the closure
    /// and its hot callees `#[inline(always)]`, and call this again inside a recursive function.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The `n`th lowest set bit of `bits`, counting from 0, or 0 when there are too few.
    fn nth_bit(self, bits: u64, n: u32) -> u64;

    /// The bits of `bits` that `mask` selects, packed together.
    fn gather(self, bits: u32, mask: u32) -> u32;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Cpu for Portable {
    const AVX2: bool = false;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // A real call, as on the fast path: it ends the inlining of recursive functions.
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        call(work)
    }

    #[inline(always)]
    fn nth_bit(self, mut bits: u64, n: u32) -> u64 {
        for _ in 0..n {
            bits &= bits.wrapping_sub(1);
        }
        bits & bits.wrapping_neg()
    }

    #[inline(always)]
    fn gather(self, bits: u32, mut mask: u32) -> u32 {
        let mut packed = 0;
        for place in 0..mask.count_ones() {
            packed |= (bits >> mask.trailing_zeros() & 1) << place;
            mask &= mask - 1;
        }
        packed
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Fast;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) type Fast = Portable;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_pdep_u64, _pext_u32};

    /// Proof of popcnt, LZCNT, BMI1, BMI2 and AVX2: only `detect` makes one.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Fast(());

    pub(super) fn detect() -> Option<Fast> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Fast(()))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    impl super::Cpu for Fast {
        const AVX2: bool = true;

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            // SAFETY: `self` proves the features.
            unsafe { call(work) }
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
    }
}

/// The fast instruction set, unless the machine lacks it or `YOTE_PORTABLE` is set.
pub(crate) fn fast() -> Option<Fast> {
    static FAST: OnceLock<Option<Fast>> = OnceLock::new();
    *FAST.get_or_init(|| {
        #[cfg(target_arch = "x86_64")]
        if std::env::var_os("YOTE_PORTABLE").is_none() {
            return x86::detect();
        }
        None
    })
}

/// Evaluates `$body`, compiled for the best instruction set, with `$cpu` bound to it.
macro_rules! with_cpu {
    ($cpu:ident => $body:expr) => {
        match $crate::cpu::fast() {
            Some($cpu) => $crate::cpu::Cpu::run(
                $cpu,
                #[inline(always)]
                || $body,
            ),
            None => {
                let $cpu = $crate::cpu::Portable;
                $crate::cpu::Cpu::run($cpu, || $body)
            }
        }
    };
}
pub(crate) use with_cpu;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Quick;

    #[test]
    fn both_instruction_sets_pick_the_same_bits() {
        let mut rng = Quick::new(1);
        for _ in 0..2000 {
            let (bits, mask, n) = (rng.next(), rng.next() as u32, rng.below(40));
            let best = with_cpu!(cpu => (cpu.nth_bit(bits, n), cpu.gather(bits as u32, mask)));
            assert_eq!(best, (Portable.nth_bit(bits, n), Portable.gather(bits as u32, mask)));
        }
        assert_eq!((Portable.nth_bit(0b10110, 2), Portable.gather(0b10010, 0b10110)), (0b10000, 0b101));
    }
}
