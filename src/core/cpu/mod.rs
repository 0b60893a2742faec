//! Chooses between portable code, AVX2 with popcnt and BMI2, and AVX-512 at run time. Portable code
//! uses the vectors that its target always has: SSE2, NEON or simd128. All give identical results.

pub(crate) mod lanes;
pub(crate) mod layer;
pub(crate) mod shorts;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

/// An instruction set that this machine is known to have.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86-64 code reads the flags"))]
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Whether AVX2 intrinsics may be called.
    const AVX2: bool;
    /// Whether AVX-512 F, BW, VNNI and VBMI2 intrinsics may be called.
    const AVX512: bool = false;

    /// Compiles `work` for this instruction set. Only inlined code is reached, so mark the closure
    /// and its hot callees `#[inline(always)]`, and call this again inside a recursive function.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The `n`th lowest set bit of `bits`, counting from 0, or 0 when there are too few.
    fn nth_bit(self, bits: u64, n: u32) -> u64;

    /// AVX-512, where this set is the step below it and the machine has it. It pays only in long
    /// runs of vector code, so those ask for it, and the rest is not compiled a third time.
    fn wider(self) -> Option<Wide>;
}

#[derive(Clone, Copy, Debug)]
pub struct Portable;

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
        if n >= bits.count_ones() {
            return 0;
        }
        for _ in 0..n {
            bits &= bits.wrapping_sub(1);
        }
        bits & bits.wrapping_neg()
    }

    #[inline(always)]
    fn wider(self) -> Option<Wide> {
        None
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Fast, Wide};
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use {Portable as Fast, Portable as Wide};

/// The fast instruction set, unless the machine lacks it or `YOTE_PORTABLE` is set.
pub fn fast() -> Option<Fast> {
    static FAST: OnceLock<Option<Fast>> = OnceLock::new();
    *FAST.get_or_init(|| {
        #[cfg(target_arch = "x86_64")]
        if std::env::var_os("YOTE_PORTABLE").is_none() {
            return x86::detect();
        }
        None
    })
}

/// Starts to fetch what is soon to be read. WebAssembly has no such instruction, and a real load costs more
/// than it saves.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect on memory, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Evaluates `$body`, compiled for the best instruction set, with `$cpu` bound to it.
#[macro_export]
#[doc(hidden)]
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
pub use with_cpu;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Quick;

    #[test]
    fn both_instruction_sets_pick_the_same_bits() {
        let mut rng = Quick::new(1);
        for _ in 0..2000 {
            let (bits, n) = (rng.next(), rng.below(40));
            assert_eq!(with_cpu!(cpu => cpu.nth_bit(bits, n)), Portable.nth_bit(bits, n));
        }
        assert_eq!(Portable.nth_bit(0b10110, 2), 0b10000);
    }
}
