//! The net's latest answers. A search meets many positions again: by another order of moves, in its next
//! iteration, or at the next move of the game.

use bytemuck::Zeroable;

use super::inputs::Inputs;
use crate::cpu::prefetch;
use crate::seed::mix;
use crate::yote::Position;

/// 512 KiB of each. Larger caches hit more often, and lose as much by waiting for memory.
const SCORES: usize = 1 << 16;
const POLICIES: usize = 1 << 12;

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
    /// Each holds a score in its low 16 bits, under 48 bits of the inputs' hash.
    scores: Box<[u64; SCORES]>,
    policies: Box<[Rated; POLICIES]>,
}

/// A position's place among so many. It is much quicker to find than the hash, so that the load starts early.
#[inline(always)]
fn place(position: &Position, places: usize) -> usize {
    let boards = u64::from(position.us()) << 32 | u64::from(position.them());
    let hands = u64::from(position.our_hand()) << 8 | u64::from(position.their_hand());
    let key = boards ^ hands.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (key.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - places.ilog2())) as usize
}

#[inline(always)]
fn hash(inputs: Inputs) -> u64 {
    let [us, them, rest] = bytemuck::cast::<_, [u32; 3]>(inputs).map(u64::from);
    mix((us << 32 | them) ^ rest.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Cache {
    pub(super) fn new() -> Self {
        Self { scores: bytemuck::zeroed_box(), policies: bytemuck::zeroed_box() }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position) {
        prefetch(&self.scores[place(position, SCORES)]);
        prefetch(&self.policies[place(position, POLICIES)]);
    }

    /// The score of `position`, from `work` unless it is remembered.
    #[inline(always)]
    pub(super) fn score(&mut self, position: &Position, work: impl FnOnce(Inputs) -> i16) -> i16 {
        let (slot, inputs) = (&mut self.scores[place(position, SCORES)], Inputs::of(position));
        let hash = hash(inputs);
        if (*slot ^ hash) >> 16 != 0 {
            *slot = hash & !0xffff | u64::from(work(inputs) as u16);
        }
        *slot as i16
    }

    /// Likewise its ratings.
    #[inline(always)]
    pub(super) fn ratings(
        &mut self,
        position: &Position,
        work: impl FnOnce(Inputs, &mut Ratings),
    ) -> &Ratings {
        let (slot, inputs) = (&mut self.policies[place(position, POLICIES)], Inputs::of(position));
        let hash = hash(inputs);
        if std::mem::replace(&mut slot.hash, hash) != hash {
            work(inputs, &mut slot.ratings);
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
