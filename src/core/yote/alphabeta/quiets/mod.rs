//! Ranking placements and steps all at once. Each has a fixed slot, so the work is a few vector sums, and no
//! move is ever listed.

#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "simd128.rs")]
#[cfg_attr(not(all(target_arch = "wasm32", target_feature = "simd128")), path = "portable.rs")]
mod vectors;

use arrayvec::ArrayVec;

use crate::yote::Move;
use crate::yote::rules::move_set::{BySlot, MoveSet, SLOTS, move_in, slot};

const LANES: usize = 16;
const VECTORS: usize = SLOTS / LANES;

/// A rank's low bits hold its vector's number, so that one maximum finds both.
const NUMBER_BITS: i16 = 15;
const ABSENT: i16 = i16::MIN;
/// The lowest rank of a move that is present.
const LOWEST: i16 = ABSENT + NUMBER_BITS + 1;

#[inline(always)]
fn packed(rank: i16, vector: usize) -> i16 {
    rank.max(LOWEST) & !NUMBER_BITS | vector as i16
}

/// A bit for each lane of this vector whose move is in the set.
#[inline(always)]
fn bits(set: MoveSet, vector: usize) -> u16 {
    (set.0[vector / 2] >> (vector % 2 * LANES)) as u16
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Ranks([i16; LANES]);

/// Empty until it is filled in place: in WebAssembly, moving or zeroing this much is a slow call.
pub(super) struct RankedQuiets(ArrayVec<Ranks, VECTORS>);

impl RankedQuiets {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Ranks `moves` by the sum of their `statistics` and the bonus of each set that they are in.
    #[inline(always)]
    pub(super) fn fill(&mut self, moves: MoveSet, statistics: [&BySlot; 3], bonuses: [(MoveSet, i16); 2]) {
        self.0.clear();
        for vector in 0..VECTORS {
            self.0.push(vectors::rank(vector, moves, statistics, bonuses));
        }
    }

    /// Raises the rank of `mv`, if it is here.
    #[inline(always)]
    pub(super) fn raise(&mut self, mv: Move, bonus: i32) {
        let slot = slot(mv);
        let rank = &mut self.0[slot / LANES].0[slot % LANES];
        if *rank != ABSENT {
            *rank = packed(
                (i32::from(*rank) + bonus).clamp(i16::MIN.into(), i16::MAX.into()) as i16,
                slot / LANES,
            );
        }
    }

    /// Drops the moves whose gap is above `most`.
    #[inline(always)]
    pub(super) fn keep_within(&mut self, gaps: &BySlot, most: i16) {
        let Some(all) = self.0.first_chunk_mut::<VECTORS>() else { return };
        for (Ranks(ranks), &gaps) in all.iter_mut().zip(gaps.as_chunks::<LANES>().0) {
            let mut kept = *ranks;
            for lane in 0..LANES {
                kept[lane] = if gaps[lane] > most { ABSENT } else { kept[lane] };
            }
            *ranks = kept;
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Move> {
        let all = self.0.first_chunk_mut::<VECTORS>()?;
        let best = vectors::highest(all);
        // The low byte is the vector's number and the lane: the slot.
        let slot = usize::from(best as u8);
        if best >> 4 == i32::from(ABSENT) {
            return None;
        }
        all[slot / LANES].0[slot % LANES] = ABSENT;
        Some(move_in(slot))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;
    use crate::game::{Game, Internals, Rules};
    use crate::seed::Quick;
    use crate::yote::Position;

    #[test]
    fn the_sets_agree_with_playing_each_move() {
        let mut rng = Quick::new(5);
        for game in ["yote", "yote-phased"].repeat(60) {
            let mut position = Position::start(&game.parse::<Rules>().unwrap());
            while position.ending().is_none() && position.quiet() < 30 {
                let (hanging, threatening) = (MoveSet::hanging(&position), MoveSet::threatening(&position));
                let mut ranked = RankedQuiets::new();
                ranked.fill(MoveSet::legal(&position), [&[0; SLOTS]; 3], [(hanging, 0); 2]);
                let mut popped: Vec<Move> = std::iter::from_fn(|| ranked.pop()).collect();
                position.for_each_quiet_move(|mv| {
                    assert_eq!(move_in(slot(mv)), mv);
                    popped.swap_remove(popped.iter().position(|&other| other == mv).unwrap());
                    let child = position.play(mv);
                    if position.threatened() == 0 || hanging.has(slot(mv)) {
                        assert_eq!(hanging.has(slot(mv)), child.targets() != 0, "{mv} in {position}");
                    }
                    if position.targets() == 0 && !position.must_place() {
                        assert_eq!(threatening.has(slot(mv)), child.threatened() != 0, "{mv} in {position}");
                    }
                });
                assert_eq!(popped, []);
                position = position.play(position.random_move(Portable, rng.next()));
            }
        }
    }
}
