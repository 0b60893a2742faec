//! A turn played with only the sixteen likeliest hands, which fit one vector. It is quick and a little wrong.

use super::lanes::{LANES, Lanes, Shuffle};
use super::row::{Cells, FINE_BITS, Task};
use crate::cpu::{Cpu, with_cpu};
use crate::yut::Throw::{self, BackDo, Do, Gae, Geol, Mo, Yut};
use crate::yut::{Hand, Variant};

/// The weights of `Lanes::dot` add up to this power of two.
const WEIGHT_BITS: u32 = 15;

pub(super) struct Rough {
    back_do: bool,
    /// For each result, from the hand without it.
    using: [Shuffle; Throw::COUNT],
    /// For each result, from the hand with one more of it.
    adding: [Shuffle; Throw::COUNT],
    /// From the hand with one more of the first result and one fewer of the second.
    swapping: [[Shuffle; Throw::COUNT]; Throw::COUNT],
    odds: [Lanes; Throw::COUNT],
    /// How likely a turn is to begin with each hand, or with one like it.
    openings: Lanes,
}

fn hands(back_do: bool) -> [Hand; LANES] {
    let rarest: [&[Throw]; 2] =
        if back_do { [&[BackDo], &[Yut, BackDo]] } else { [&[Mo, Do], &[Yut, Yut, Do]] };
    #[rustfmt::skip]
    let hands: [&[Throw]; LANES] = [
        &[], &[Do], &[Gae], &[Geol], &[Yut], &[Mo], &[Yut, Do], &[Yut, Gae], &[Yut, Geol], &[Mo, Gae], &[Mo, Geol],
        &[Yut, Yut], &[Yut, Yut, Gae], &[Yut, Yut, Geol], rarest[0], rarest[1],
    ];
    hands.map(|throws| throws.iter().fold(Hand::default(), |hand, &throw| hand.with(throw)))
}

/// Adds the odds of every way to go on throwing from `hand` to the lane of the nearest of `hands`.
fn add_openings(variant: Variant, hands: &[Hand], hand: Hand, odds: f64, sums: &mut [f64; LANES]) {
    const LONGEST_RUN: u32 = 8;
    for &throw in variant.throws() {
        let (mut hand, odds) = (hand.with(throw), odds * f64::from(variant.probability(throw)));
        if throw.repeats() && hand.len() < LONGEST_RUN {
            add_openings(variant, hands, hand, odds, sums);
            continue;
        }
        while !hands.contains(&hand) {
            hand = if hand.count(Mo) > 0 { hand.without(Mo).with(Yut) } else { hand.without(Yut) };
        }
        sums.iter_mut().zip(hands).filter(|(_, lane)| **lane == hand).for_each(|(sum, _)| *sum += odds);
    }
}

impl Rough {
    pub(super) fn new(variant: Variant) -> Self {
        let hands = hands(variant.back_do);
        let lane_of = |hand: Hand| hands.iter().position(|&other| other == hand);
        let less = |hand: Hand, throw: Throw| (hand.count(throw) > 0).then(|| hand.without(throw));
        let mut sums = [0.0; LANES];
        add_openings(variant, &hands, Hand::default(), 1.0, &mut sums);
        let mut openings = sums.map(|odds| (odds * f64::from(1 << WEIGHT_BITS)) as u16);
        openings[1] += (1 << WEIGHT_BITS) - openings.iter().sum::<u16>();
        Self {
            back_do: variant.back_do,
            using: Throw::ALL.map(|used| Shuffle::new(|lane| lane_of(less(hands[lane], used)?))),
            adding: Throw::ALL.map(|added| Shuffle::new(|lane| lane_of(hands[lane].with(added)))),
            swapping: Throw::ALL.map(|added| {
                Throw::ALL.map(|used| Shuffle::new(|lane| lane_of(less(hands[lane].with(added), used)?)))
            }),
            odds: Throw::ALL.map(|throw| Lanes::odds(variant.weight(throw))),
            openings: Lanes(openings),
        }
    }

    /// Gives each free mover's chance before its throw, and fills the one layer of `kept`, if that has any.
    pub(super) fn play(&self, task: Task<'_>, cells: &mut Cells, kept: &mut [Lanes], results: &mut [u32]) {
        if self.back_do {
            with_cpu!(cpu => self.play_with::<{ Throw::COUNT }>(cpu, task, cells, kept, results));
        } else {
            with_cpu!(cpu => self.play_with::<{ Throw::COUNT - 1 }>(cpu, task, cells, kept, results));
        }
    }

    #[inline(always)]
    fn play_with<const THROWS: usize>(
        &self,
        cpu: impl Cpu,
        task: Task<'_>,
        cells: &mut Cells,
        kept: &mut [Lanes],
        results: &mut [u32],
    ) {
        task.copy_captures(0, cells);
        if self.back_do {
            // A `backdo` leads to a cell that is yet to be filled, so here it can only be used last.
            for mover in task.free() {
                cells[mover] = task.end(cpu, mover);
            }
        }
        for (mover, result) in task.free().zip(results) {
            let after: [Lanes; THROWS] = task.steps.of(mover).each_best(cpu, cells);
            let mut held = task.end(cpu, mover);
            for (after, using) in after.iter().zip(&self.using) {
                held = held.max(cpu, after.shuffled(cpu, using));
            }
            cells[mover] = held;
            *result = held.dot(cpu, self.openings) >> (WEIGHT_BITS - FINE_BITS);
            if let Some(kept) = kept.get_mut(mover) {
                *kept = self.before_throw(cpu, held, &after);
            }
        }
    }

    /// The chances with a throw due, from those with a move due and those `after` each result is used.
    #[inline(always)]
    fn before_throw<const THROWS: usize>(
        &self,
        cpu: impl Cpu,
        held: Lanes,
        after: &[Lanes; THROWS],
    ) -> Lanes {
        let mut ending = Lanes::LOST;
        for thrown in [Do, Gae, Geol].map(|throw| throw as usize) {
            let mut best = after[thrown];
            for (after, swapping) in after.iter().zip(&self.swapping[thrown]) {
                best = best.max(cpu, after.shuffled(cpu, swapping));
            }
            ending = ending.plus(cpu, best.scaled(cpu, self.odds[thrown]));
        }
        if let Some(back) = after.get(BackDo as usize) {
            ending = ending.plus(cpu, back.max(cpu, held).scaled(cpu, self.odds[BackDo as usize]));
        }
        let mut chances = Lanes::LOST;
        for _ in 0..2 {
            let mut sum = ending;
            for thrown in [Yut as usize, Mo as usize] {
                let again = after[thrown].max(cpu, chances.shuffled(cpu, &self.adding[thrown]));
                sum = sum.plus(cpu, again.scaled(cpu, self.odds[thrown]));
            }
            chances = sum;
        }
        chances
    }
}
