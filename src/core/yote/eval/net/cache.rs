//! The net's latest answers. A search meets many positions again: by another order of moves, in its next
//! iteration, or at the next move of the game.

use bytemuck::Zeroable;

use super::inputs::{Inputs, clock};
use crate::cpu::{Cpu, prefetch};
use crate::yote::Position;

/// 512 KiB of each. Larger caches hit more often, and lose as much by waiting for memory.
const SCORES: usize = 1 << 15;
const POLICIES: usize = 1 << 12;
/// With AVX-512 the net is so quick that only this part of them, which stays in the core's own cache, pays.
const WIDE_SHARE: usize = 4;

/// The ratings of a position's quiet moves, in the order of their slots. There are at most 58: eleven pieces
/// leave 19 squares to place on, and have no more than 39 steps.
pub(super) type Ratings = [i16; 58];

/// All that the net's inputs come from, and quicker to find than they are. With only a hash of it, an answer
/// could depend on earlier games, and on the size of the cache.
#[derive(Clone, Copy, PartialEq, Zeroable)]
#[repr(C, packed(4))]
struct Key {
    boards: u64,
    rest: u32,
}

impl Key {
    #[inline(always)]
    fn of(position: &Position) -> Self {
        let [ours, theirs, clock, rules] =
            [position.our_hand(), position.their_hand(), clock(position), position.rules().bits()]
                .map(u32::from);
        Self {
            boards: u64::from(position.us()) << 32 | u64::from(position.them()),
            // Shifts of whole bytes would become one load of what was just stored apart, which stalls.
            rest: ours | theirs << 7 | clock << 14 | rules << 21,
        }
    }

    /// Its place among so many.
    #[inline(always)]
    fn place<C: Cpu>(self, _: C, places: usize) -> usize {
        let places = if C::AVX512 { places / WIDE_SHARE } else { places };
        let hash = self.boards ^ u64::from(self.rest).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - places.ilog2())) as usize
    }
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(16))]
struct Scored {
    key: Key,
    score: i16,
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Rated {
    key: Key,
    ratings: Ratings,
}

pub(super) struct Cache {
    scores: Box<[Scored; SCORES]>,
    policies: Box<[Rated; POLICIES]>,
}

impl Cache {
    pub(super) fn new() -> Self {
        Self { scores: bytemuck::zeroed_box(), policies: bytemuck::zeroed_box() }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cpu: impl Cpu, position: &Position) {
        let key = Key::of(position);
        prefetch(&self.scores[key.place(cpu, SCORES)]);
        prefetch(&self.policies[key.place(cpu, POLICIES)]);
    }

    /// The score of `position`, from `work` unless it is remembered.
    #[inline(always)]
    pub(super) fn score(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        work: impl FnOnce(Inputs) -> i16,
    ) -> i16 {
        let key = Key::of(position);
        let slot = &mut self.scores[key.place(cpu, SCORES)];
        if slot.key != key {
            *slot = Scored { key, score: work(Inputs::of(position)) };
        }
        slot.score
    }

    /// Likewise its ratings.
    #[inline(always)]
    pub(super) fn ratings(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        work: impl FnOnce(Inputs, &mut Ratings),
    ) -> &Ratings {
        let key = Key::of(position);
        let slot = &mut self.policies[key.place(cpu, POLICIES)];
        if slot.key != key {
            slot.key = key;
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
