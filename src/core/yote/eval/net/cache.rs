//! The net's latest scores. A search meets many positions again, by another order of moves or in
//! its next iteration.

use super::inputs::Inputs;
use crate::seed::mix;

/// 64 KiB. A larger cache hits a little more often, but drives the weights out of the core's own.
const SLOTS: usize = 1 << 13;

/// Each slot holds a score in its low 16 bits, under 48 bits of the inputs' hash.
pub(super) struct Cache(Box<[u64; SLOTS]>);

impl Cache {
    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// The score of `inputs`, from `work` unless it is remembered.
    #[inline(always)]
    pub(super) fn score(&mut self, inputs: Inputs, work: impl FnOnce() -> i16) -> i16 {
        let [us, them, rest] = bytemuck::cast::<_, [u32; 3]>(inputs);
        let boards = u64::from(us) << 32 | u64::from(them);
        let key = boards ^ u64::from(rest).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        // One multiplication picks the slot, so that the load starts early.
        let slot = &mut self.0[(key.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - SLOTS.ilog2())) as usize];
        let hash = mix(key);
        if (*slot ^ hash) >> 16 != 0 {
            *slot = hash & !0xffff | u64::from(work() as u16);
        }
        *slot as i16
    }
}

/// A copy starts empty, which gives the same scores.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::new()
    }
}
