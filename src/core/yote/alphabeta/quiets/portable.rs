//! The vector work of ranking, as plain loops that the compiler turns into vector code.

use super::{ABSENT, BySlot, LANES, MoveSet, Ranks, VECTORS, bits, packed};

/// All ones in each lane of this vector whose move is in the set.
#[inline(always)]
fn lanes(set: MoveSet, vector: usize) -> [i16; LANES] {
    let bits = bits(set, vector);
    let mut lanes = [0; LANES];
    for (lane, mask) in lanes.iter_mut().enumerate() {
        *mask = -i16::from(bits & 1 << lane != 0);
    }
    lanes
}

#[inline(always)]
pub(super) fn rank(
    vector: usize,
    moves: MoveSet,
    statistics: [&BySlot; 3],
    bonuses: [(MoveSet, i16); 2],
) -> Ranks {
    let mut ranks = [0; LANES];
    let (present, first, second) =
        (lanes(moves, vector), lanes(bonuses[0].0, vector), lanes(bonuses[1].0, vector));
    for lane in 0..LANES {
        let slot = vector * LANES + lane;
        let learned = statistics[0][slot].wrapping_add(statistics[1][slot]).wrapping_add(statistics[2][slot]);
        let rank =
            learned.saturating_add((first[lane] & bonuses[0].1).wrapping_add(second[lane] & bonuses[1].1));
        ranks[lane] = packed(rank, vector) & present[lane] | ABSENT & !present[lane];
    }
    Ranks(ranks)
}

/// The highest rank, above four bits for the last lane that holds it.
#[inline(always)]
pub(super) fn highest(all: &[Ranks; VECTORS]) -> i32 {
    let mut tops = all[0].0;
    for Ranks(ranks) in &all[1..] {
        for lane in 0..LANES {
            tops[lane] = tops[lane].max(ranks[lane]);
        }
    }
    let mut best = i32::MIN;
    for (lane, &top) in tops.iter().enumerate() {
        best = best.max(i32::from(top) << 4 | lane as i32);
    }
    best
}
