//! The first layer. Its sums are made anew for each position: a search jumps about so much that
//! updating them would read nearly as many rows, behind branches that cannot be predicted.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256i, __m512i};

use bytemuck::{cast_slice, cast_slice_mut};

use super::inputs::Inputs;
use super::network::Net;
use super::policy::Activations;
use super::weights::{ACTIVATION_ONE, FILTER_ONE, Half, LANES, POOLED_ONE, Row};
use crate::cpu::Cpu;
use crate::cpu::shorts::{Baseline, Shorts};
use crate::yote::rules::board::SYMMETRIES;

const ACTIVATION_SHIFT: u32 = (FILTER_ONE * FILTER_ONE / ACTIVATION_ONE).ilog2();
const _: () = assert!(FILTER_ONE * FILTER_ONE / POOLED_ONE == 16, "pooling takes a sixteenth");

/// The filters' squared, clipped activations.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Filtered {
    /// Summed over the views, for the value.
    pub(super) pooled: Row,
    /// Those that the policy reads, view by view.
    views: [Half; SYMMETRIES],
}

impl Filtered {
    #[inline(always)]
    pub(super) fn activations(&self) -> Activations {
        let mut activations = [[0; _]; _];
        for (activations, Half(view)) in activations.iter_mut().zip(&self.views) {
            for lane in 0..LANES {
                // Most are small, so rounding them down would skew the ratings.
                let rounded = (view[lane] as u16).wrapping_add(1 << (ACTIVATION_SHIFT - 1));
                activations[lane] = (rounded >> ACTIVATION_SHIFT) as _;
            }
        }
        activations
    }
}

impl Net {
    /// Fills what the policy reads, and with `VALUE` what the value reads too.
    #[inline(always)]
    pub(super) fn filter<C: Cpu, const VALUE: bool>(&self, cpu: C, inputs: Inputs, filtered: &mut Filtered) {
        // SAFETY: a `Cpu` with a flag exists only where that set does.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            if C::AVX512 {
                return self.filter_with::<__m512i, 2, VALUE>(cpu, inputs, filtered);
            } else if C::AVX2 {
                return self.filter_with::<__m256i, 4, VALUE>(cpu, inputs, filtered);
            }
            self.filter_with::<Baseline, 4, VALUE>(cpu, inputs, filtered);
        }
    }

    /// Works on `COUNT` vectors of each row at a time, whose sums stay in registers.
    ///
    /// # Safety
    /// The CPU must have the instructions of `V`.
    #[inline(always)]
    pub(super) unsafe fn filter_with<V: Shorts, const COUNT: usize, const VALUE: bool>(
        &self,
        cpu: impl Cpu,
        inputs: Inputs,
        filtered: &mut Filtered,
    ) {
        let (layers, places) = (&*self.layers, self.orbits.find(cpu, inputs));
        // SAFETY: the caller vouches for the instructions.
        unsafe {
            let facts = Row {
                low: if VALUE { self.facts::<V>(inputs, |row| &row.low) } else { layers.bias.low },
                high: self.facts::<V>(inputs, |row| &row.high),
            };
            // Unrolled, the loop over the lines needs more registers than a browser finds.
            let places =
                if cfg!(target_family = "wasm") { std::hint::black_box(&places[..]) } else { &places };
            let (zero, worth) = (V::splat(0), V::splat(layers.high_byte_worth));
            for first in (0..size_of::<Half>() / size_of::<V>() / COUNT).map(|group| group * COUNT) {
                let (mut pooled_low, mut pooled_high) = ([zero; COUNT], [zero; COUNT]);
                for symmetry in 0..SYMMETRIES {
                    // Each lane as it is, and its high byte alone.
                    let (mut whole, mut high) = ([zero; COUNT], [zero; COUNT]);
                    for &place in places {
                        let row = vectors::<V>(self.orbits.row(place, symmetry));
                        for at in 0..COUNT {
                            whole[at] = whole[at].add(row[first + at]);
                            high[at] = high[at].add(row[first + at].high_byte());
                        }
                    }
                    for (at, index) in (first..first + COUNT).enumerate() {
                        let square = squared(high[at], &layers.gains.high, &facts.high, index);
                        vectors_mut(&mut filtered.views[symmetry])[index] = square;
                        pooled_high[at] = pooled_high[at].add(square.sixteenth());
                        let low = whole[at].sub(high[at].mul(worth));
                        let square = squared(low, &layers.gains.low, &facts.low, index);
                        pooled_low[at] = pooled_low[at].add(square.sixteenth());
                    }
                }
                if VALUE {
                    vectors_mut(&mut filtered.pooled.low)[first..first + COUNT].copy_from_slice(&pooled_low);
                    vectors_mut(&mut filtered.pooled.high)[first..first + COUNT]
                        .copy_from_slice(&pooled_high);
                }
            }
        }
    }

    /// The bias and the weights of the facts, summed for one `half` of the filters.
    ///
    /// # Safety
    /// The CPU must have the instructions of `V`.
    #[inline(always)]
    unsafe fn facts<V: Shorts>(&self, inputs: Inputs, half: impl Fn(&Row) -> &Half) -> Half {
        let mut sums = *half(&self.layers.bias);
        inputs.for_each_fact(
            #[inline(always)]
            |fact| {
                let terms = vectors::<V>(half(&self.layers.facts[fact]));
                for (sum, &term) in vectors_mut::<V>(&mut sums).iter_mut().zip(terms) {
                    // SAFETY: the caller vouches for them.
                    *sum = unsafe { sum.add(term) };
                }
            },
        );
        sums
    }
}

#[inline(always)]
fn vectors<V: Shorts>(half: &Half) -> &[V] {
    cast_slice(std::slice::from_ref(half))
}

#[inline(always)]
fn vectors_mut<V: Shorts>(half: &mut Half) -> &mut [V] {
    cast_slice_mut(std::slice::from_mut(half))
}

/// # Safety
/// The CPU must have the instructions of `V`.
#[inline(always)]
unsafe fn squared<V: Shorts>(board: V, gains: &Half, facts: &Half, index: usize) -> V {
    // SAFETY: the caller vouches for them.
    unsafe {
        let sum = board.mul(vectors(gains)[index]).add(vectors(facts)[index]);
        let clipped = sum.max(V::splat(0)).min(V::splat(FILTER_ONE as i16 - 1));
        clipped.mul(clipped)
    }
}
