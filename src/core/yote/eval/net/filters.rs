//! The first layer. Its sums are made anew for each position: a search jumps about so much that
//! updating them would read nearly as many rows, behind branches that cannot be predicted.

use std::hint::black_box;

use super::inputs::{Inputs, LINES};
use super::network::Net;
use super::orbits::View;
use super::policy::Activations;
use super::weights::{ACTIVATION_ONE, FILTER_ONE, FILTERS, Half, LANES, POOLED_ONE, Row};
use crate::cpu::Cpu;
use crate::yote::rules::board::SYMMETRIES;

const POOLED_SHIFT: u32 = (FILTER_ONE * FILTER_ONE / POOLED_ONE).ilog2();
const ACTIVATION_SHIFT: u32 = (FILTER_ONE * FILTER_ONE / ACTIVATION_ONE).ilog2();

/// Runs `$body` for each lane, a vector at a time. The count of vectors is hidden from the compiler, which
/// would unroll them all and run out of registers. No iterator: unless the whole program is one unit, its
/// calls stay and nothing is vectorised.
macro_rules! for_lanes {
    ($cpu:ty, $lane:ident => $body:block) => {
        let width = if <$cpu>::AVX512 { 32 } else { 16 };
        let (mut first, end) = (0, black_box(LANES));
        while first < end {
            let mut offset = 0;
            while offset < width {
                let $lane = first / width % (LANES / width) * width + offset;
                $body
                offset += 1;
            }
            first += width;
        }
    };
}

impl Net {
    /// Each filter's squared, clipped activation, summed over the views.
    #[inline(always)]
    pub(super) fn pooled<C: Cpu>(&self, _: C, inputs: Inputs) -> [i16; FILTERS] {
        let (places, mut facts, gains) = (self.orbits.find(inputs), self.weights.bias, &self.weights.gains);
        self.add_facts(inputs, &mut facts.low, |row| &row.low);
        self.add_facts(inputs, &mut facts.high, |row| &row.high);
        let mut pooled = [[0i16; LANES]; 2];
        for symmetry in 0..SYMMETRIES {
            let view = &black_box(self.orbits.view(places, symmetry));
            for_lanes!(C, lane => {
                let [whole, high] = sums(view, lane);
                let low = whole.wrapping_sub(high.wrapping_mul(self.weights.high_byte_worth));
                let low = squared(low, gains.low.0[lane], facts.low.0[lane]);
                let high = squared(high, gains.high.0[lane], facts.high.0[lane]);
                pooled[0][lane] = pooled[0][lane].wrapping_add((low >> POOLED_SHIFT) as i16);
                pooled[1][lane] = pooled[1][lane].wrapping_add((high >> POOLED_SHIFT) as i16);
            });
        }
        bytemuck::cast(pooled)
    }

    /// The activations that the policy reads, view by view.
    #[inline(always)]
    pub(super) fn activations<C: Cpu>(&self, _: C, inputs: Inputs) -> Activations {
        let (places, mut facts, gains) =
            (self.orbits.find(inputs), self.weights.bias.high, &self.weights.gains);
        self.add_facts(inputs, &mut facts, |row| &row.high);
        let mut activations = [[0; _]; _];
        for (symmetry, activations) in activations.iter_mut().enumerate() {
            let view = &black_box(self.orbits.view(places, symmetry));
            for_lanes!(C, lane => {
                let high = squared(sums(view, lane)[1], gains.high.0[lane], facts.0[lane]);
                // Most are small, so rounding them down would skew the ratings.
                activations[lane] = (high.wrapping_add(1 << (ACTIVATION_SHIFT - 1)) >> ACTIVATION_SHIFT) as u8;
            });
        }
        activations
    }

    /// Adds the inputs that all views share to `sums`.
    #[inline(always)]
    fn add_facts(&self, inputs: Inputs, sums: &mut Half, half: impl Fn(&Row) -> &Half) {
        inputs.for_each_fact(
            #[inline(always)]
            |fact| {
                let (mut new, Half(terms), mut lane) = (sums.0, *half(&self.weights.facts[fact]), 0);
                while lane < LANES {
                    new[lane] = new[lane].wrapping_add(terms[lane]);
                    lane += 1;
                }
                sums.0 = new;
            },
        );
    }
}

/// The sum of one lane as it is, and of its high bytes alone.
#[inline(always)]
fn sums(view: &View<'_>, lane: usize) -> [i16; 2] {
    let (mut whole, mut high, mut line) = (0i16, 0i16, 0);
    while line < LINES {
        whole = whole.wrapping_add(view[line].0[lane]);
        high = high.wrapping_add(view[line].0[lane] >> 8);
        line += 1;
    }
    [whole, high]
}

#[inline(always)]
fn squared(board: i16, gain: i16, facts: i16) -> u16 {
    let clipped = board.wrapping_mul(gain).wrapping_add(facts).clamp(0, FILTER_ONE as i16 - 1) as u16;
    clipped.wrapping_mul(clipped)
}
