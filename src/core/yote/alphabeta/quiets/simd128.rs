//! The twin of `portable` for WebAssembly, where the compiler would build each mask a lane at a
//! time. The bench count holds the two equal.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{ABSENT, BySlot, LOWEST, MoveSet, NUMBER_BITS, Ranks, VECTORS};

/// Each lane's bit, in the two halves of a vector.
const LANE_BITS: [v128; 2] = [
    u16x8(1, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7),
    u16x8(1 << 8, 1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15),
];

#[inline(always)]
pub(super) fn rank(
    vector: usize,
    moves: MoveSet,
    statistics: [&BySlot; 3],
    bonuses: [(MoveSet, i16); 2],
) -> Ranks {
    // Given constants, the compiler sees through the masks and takes them apart again.
    let lane_bits = std::hint::black_box(&LANE_BITS);
    let mut ranks = [i16x8_splat(0); 2];
    for (half, ranks) in ranks.iter_mut().enumerate() {
        let bits = lane_bits[half];
        let lanes = |set: MoveSet| i16x8_eq(v128_and(u16x8_splat(super::bits(set, vector)), bits), bits);
        let bonus = |(set, bonus)| v128_and(lanes(set), i16x8_splat(bonus));
        let learned = |table: usize| cast(statistics[table].as_chunks::<8>().0[2 * vector + half]);
        let rank = i16x8_add_sat(
            i16x8_add(i16x8_add(learned(0), learned(1)), learned(2)),
            i16x8_add(bonus(bonuses[0]), bonus(bonuses[1])),
        );
        let high_bits = v128_and(i16x8_max(rank, i16x8_splat(LOWEST)), i16x8_splat(!NUMBER_BITS));
        let packed = v128_or(high_bits, i16x8_splat(vector as i16));
        *ranks = v128_bitselect(packed, i16x8_splat(ABSENT), lanes(moves));
    }
    Ranks(cast(ranks))
}

#[inline(always)]
pub(super) fn highest(all: &[Ranks; VECTORS]) -> i32 {
    let [mut low, mut high]: [v128; 2] = cast(all[0].0);
    for ranks in &all[1..] {
        let [next_low, next_high] = cast(ranks.0);
        (low, high) = (i16x8_max(low, next_low), i16x8_max(high, next_high));
    }
    let mut top = i16x8_max(low, high);
    top = i16x8_max(top, i32x4_shuffle::<2, 3, 0, 1>(top, top));
    top = i16x8_max(top, i32x4_shuffle::<1, 0, 3, 2>(top, top));
    top = i16x8_max(top, i16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(top, top));
    let holders = i8x16_bitmask(i8x16_narrow_i16x8(i16x8_eq(low, top), i16x8_eq(high, top)));
    i32::from(i16x8_extract_lane::<0>(top)) << 4 | (holders | 1).ilog2() as i32
}
