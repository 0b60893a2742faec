//! The net's latest answers. A search meets many positions again: by another order of moves, in its next
//! iteration, or at the next move of the game.

use bytemuck::Zeroable;

use super::inputs::{Inputs, clock};
use crate::cpu::{Cpu, prefetch};
use crate::yote::Position;

/// 512 KiB of each. Larger caches hit more often, and lose as much by waiting for memory.
const SCORES: usize = 1 << 16;
const POLICIES: usize = 1 << 12;
/// With AVX-512 the net is so quick that only this part of them, which stays in the core's own cache, pays.
const WIDE_SHARE: usize = 4;
/// The high bits of a hash, which choose the place of a score on every CPU.
const PLACE_BITS: u32 = (SCORES / WIDE_SHARE).ilog2();

/// The ratings of a position's quiet moves, in the order of their slots. There are at most 58: eleven pieces
/// leave 19 squares to place on, and have no more than 39 steps.
pub(super) type Ratings = [i16; 60];

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Rated {
    hash: u64,
    ratings: Ratings,
}

pub(super) struct Cache {
    /// Each holds a score in its low 16 bits, under the 48 bits of the hash that follow the `PLACE_BITS`.
    scores: Box<[u64; SCORES]>,
    policies: Box<[Rated; POLICIES]>,
}

/// Of all that the net's inputs come from. It is much quicker to find than they are, so that the load starts early.
#[inline(always)]
fn hash(position: &Position) -> u64 {
    let boards = u64::from(position.us()) << 32 | u64::from(position.them());
    let [ours, theirs, clock, rules] =
        [position.our_hand(), position.their_hand(), clock(position), position.rules().bits()].map(u64::from);
    // Shifts of whole bytes would become one load of what was just stored apart, which stalls.
    let rest = ours | theirs << 7 | clock << 14 | rules << 21;
    (boards ^ rest.wrapping_mul(0x9e37_79b9_7f4a_7c15)).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

#[inline(always)]
fn place<C: Cpu>(_: C, hash: u64, places: usize) -> usize {
    let places = if C::AVX512 { places / WIDE_SHARE } else { places };
    (hash >> (64 - places.ilog2())) as usize
}

impl Cache {
    pub(super) fn new() -> Self {
        Self { scores: bytemuck::zeroed_box(), policies: bytemuck::zeroed_box() }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cpu: impl Cpu, position: &Position) {
        let hash = hash(position);
        prefetch(&self.scores[place(cpu, hash, SCORES)]);
        prefetch(&self.policies[place(cpu, hash, POLICIES)]);
    }

    /// The score of `position`, from `work` unless it is remembered.
    #[inline(always)]
    pub(super) fn score(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        work: impl FnOnce(Inputs) -> i16,
    ) -> i16 {
        let hash = hash(position);
        let (slot, tag) = (&mut self.scores[place(cpu, hash, SCORES)], hash << PLACE_BITS & !0xffff);
        if *slot & !0xffff != tag {
            *slot = tag | u64::from(work(Inputs::of(position)) as u16);
        }
        *slot as i16
    }

    /// Likewise its ratings.
    #[inline(always)]
    pub(super) fn ratings(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        work: impl FnOnce(Inputs, &mut Ratings),
    ) -> &Ratings {
        let hash = hash(position);
        let slot = &mut self.policies[place(cpu, hash, POLICIES)];
        if std::mem::replace(&mut slot.hash, hash) != hash {
            work(Inputs::of(position), &mut slot.ratings);
        }
        &slot.ratings
    }
}

/// A copy starts empty, which gives the same answers.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::new()
    }
}
