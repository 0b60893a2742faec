//! Ranking placements and steps all at once. Each has a fixed slot, so the work is a few vector sums, and no
//! move is ever listed.

use arrayvec::ArrayVec;

use crate::cpu::Cpu;
use crate::cpu::lanes::{LANES, Lanes};
use crate::yote::Move;
use crate::yote::rules::move_set::{BySlot, MoveSet, SLOTS, move_in, slot};

const VECTORS: usize = SLOTS / LANES;

/// A rank's low bits hold its vector's number, so that one maximum finds both.
const NUMBER_BITS: i16 = 15;
const ABSENT: i16 = i16::MIN;
/// The lowest rank of a move that is present.
const LOWEST: i16 = ABSENT + NUMBER_BITS + 1;
/// The most that the policy gap takes off a rank, which leaves room for the history in 16 bits.
const MOST_PENALTY: i16 = 19_000;
/// A slot with a wider gap holds no legal move.
const WIDEST_GAP: i16 = i16::MAX / 2;

/// How far the policy rates each quiet move below the best.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct PolicyGaps(pub(super) BySlot);

impl PolicyGaps {
    /// From what `rate` writes into the slots of the legal moves.
    #[inline(always)]
    pub(super) fn find(&mut self, cpu: impl Cpu, rate: impl FnOnce(&mut BySlot)) {
        self.0 = [i16::MIN; _];
        rate(&mut self.0);
        let mut tops = part(cpu, &self.0, 0);
        for vector in 1..VECTORS {
            tops = tops.max(part(cpu, &self.0, vector));
        }
        let top = Lanes::splat(cpu, tops.highest().0);
        for ratings in self.0.as_chunks_mut().0 {
            *ratings = top.saturating_sub(Lanes::new(cpu, *ratings)).0;
        }
    }
}

#[inline(always)]
fn part<C: Cpu>(cpu: C, all: &BySlot, vector: usize) -> Lanes<C> {
    Lanes::new(cpu, all.as_chunks().0[vector])
}

/// Empty until it is filled in place: in WebAssembly, moving or zeroing this much is a slow call.
pub(super) struct RankedQuiets<C> {
    cpu: C,
    ranks: ArrayVec<Lanes<C>, VECTORS>,
}

impl<C: Cpu> RankedQuiets<C> {
    #[inline(always)]
    pub(super) fn new(cpu: C) -> Self {
        Self { cpu, ranks: ArrayVec::new() }
    }

    /// Ranks the legal moves by the sum of their `statistics`, less `weight` times their gap.
    #[inline(always)]
    pub(super) fn fill_by_policy(&mut self, gaps: &PolicyGaps, statistics: [&BySlot; 3], weight: i16) {
        let cpu = self.cpu;
        let (most, weight) = (Lanes::splat(cpu, MOST_PENALTY / weight), Lanes::splat(cpu, weight));
        self.ranks.clear();
        for vector in 0..VECTORS {
            let gaps = part(cpu, &gaps.0, vector);
            let ranks = self.sum(statistics, vector).sub(gaps.min(most).mul(weight));
            self.push(ranks, vector, self.above(gaps, WIDEST_GAP));
        }
    }

    /// Ranks `moves` by the sum of their `statistics` and the bonus of each set that they are in.
    #[inline(always)]
    pub(super) fn fill_by_sets(
        &mut self,
        moves: MoveSet,
        statistics: [&BySlot; 3],
        bonuses: [(MoveSet, i16); 2],
    ) {
        let (cpu, [(first, first_bonus), (second, second_bonus)]) = (self.cpu, bonuses);
        // Given constants, the compiler would take the vectors apart.
        let to_sign = Lanes::new(cpu, *std::hint::black_box(&TO_SIGN));
        self.ranks.clear();
        for vector in 0..VECTORS {
            let first = self.members(first, vector, to_sign).mul(Lanes::splat(cpu, -first_bonus));
            let second = self.members(second, vector, to_sign).mul(Lanes::splat(cpu, -second_bonus));
            let ranks = self.sum(statistics, vector).saturating_add(first.add(second));
            self.push(ranks, vector, self.members(moves, vector, to_sign).add(Lanes::splat(cpu, 1)));
        }
    }

    /// Raises the rank of `mv`, if it is here.
    #[inline(always)]
    pub(super) fn raise(&mut self, mv: Move, bonus: i16) {
        let slot = slot(mv);
        let rank = &mut self.ranks[slot / LANES].0[slot % LANES];
        if *rank != ABSENT {
            *rank = rank.saturating_add(bonus) & !NUMBER_BITS | (slot / LANES) as i16;
        }
    }

    /// Drops the moves whose gap is above `most`.
    #[inline(always)]
    pub(super) fn keep_within(&mut self, gaps: &PolicyGaps, most: i16) {
        if self.ranks.is_full() {
            for vector in 0..VECTORS {
                let dropped = self.above(part(self.cpu, &gaps.0, vector), most);
                self.ranks[vector] = self.without(self.ranks[vector], dropped);
            }
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Move> {
        let all = self.ranks.first_chunk_mut::<VECTORS>()?;
        let mut tops = all[0];
        for &ranks in &all[1..] {
            tops = tops.max(ranks);
        }
        let (rank, lane) = tops.highest();
        if rank == ABSENT {
            return None;
        }
        let vector = (rank & NUMBER_BITS) as usize;
        all[vector].0[lane] = ABSENT;
        Some(move_in(vector * LANES + lane))
    }

    #[inline(always)]
    fn sum(&self, [first, second, third]: [&BySlot; 3], vector: usize) -> Lanes<C> {
        part(self.cpu, first, vector).add(part(self.cpu, second, vector)).add(part(self.cpu, third, vector))
    }

    /// -1 in each lane whose move is in the set, and 0 in the others.
    #[inline(always)]
    fn members(&self, set: MoveSet, vector: usize, to_sign: Lanes<C>) -> Lanes<C> {
        let bits = (set.0[vector / 2] >> (vector % 2 * LANES)) as i16;
        Lanes::splat(self.cpu, bits).mul(to_sign).high_byte().high_byte()
    }

    /// 1 in each lane whose gap is above `most`, and 0 in the others.
    #[inline(always)]
    fn above(&self, gaps: Lanes<C>, most: i16) -> Lanes<C> {
        let cpu = self.cpu;
        gaps.sub(Lanes::splat(cpu, most)).max(Lanes::splat(cpu, 0)).min(Lanes::splat(cpu, 1))
    }

    /// Makes the lanes that have 1 in `dropped` absent: one more than the highest number wraps to the lowest.
    #[inline(always)]
    fn without(&self, ranks: Lanes<C>, dropped: Lanes<C>) -> Lanes<C> {
        ranks.min(dropped.add(Lanes::splat(self.cpu, i16::MAX)))
    }

    #[inline(always)]
    fn push(&mut self, ranks: Lanes<C>, vector: usize, dropped: Lanes<C>) {
        let cpu = self.cpu;
        let high_bits =
            ranks.max(Lanes::splat(cpu, LOWEST)).sixteenth().mul(Lanes::splat(cpu, NUMBER_BITS + 1));
        self.ranks.push(self.without(high_bits.add(Lanes::splat(cpu, vector as i16)), dropped));
    }
}

/// What moves each lane's bit of a set into the lane's sign.
static TO_SIGN: [i16; LANES] = {
    let (mut factors, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        factors[lane] = 1 << (LANES - 1 - lane);
        lane += 1;
    }
    factors
};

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
                let mut ranked = RankedQuiets::new(Portable);
                ranked.fill_by_sets(MoveSet::legal(&position), [&[0; SLOTS]; 3], [(hanging, 0); 2]);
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
