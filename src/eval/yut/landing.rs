//! The chance that a player can land on a station in one turn, to capture or to stack.

use std::sync::LazyLock;

use crate::game::{Finish, Seat};
use crate::yut::Throw::{self, BackDo, Do, Gae, Geol, Mo, Yut};
use crate::yut::board::{HOME, PLACES, Place, destination};
use crate::yut::{Position, Team, Variant};

/// Odds are out of this.
pub(super) const CERTAIN: i16 = i16::MAX;

/// The ways that a turn's throwing can go, each a bit in a `Runs`. After two repeats the rest is ignored.
const RUNS: [&[Throw]; 16] = [
    &[Do],
    &[Gae],
    &[Geol],
    &[BackDo],
    &[Yut, Do],
    &[Yut, Gae],
    &[Yut, Geol],
    &[Yut, BackDo],
    &[Mo, Do],
    &[Mo, Gae],
    &[Mo, Geol],
    &[Mo, BackDo],
    &[Yut, Yut],
    &[Yut, Mo],
    &[Mo, Yut],
    &[Mo, Mo],
];

type Runs = u16;

/// The index in `Tables::runs` for an empty hand.
const NOTHING_HELD: usize = Throw::COUNT;

struct Tables {
    /// The runs that let one piece land on a station, by held result and origin; one list a finish rule.
    runs: [Vec<[[Runs; PLACES]; PLACES]>; 2],
    /// The odds of a set of runs, by `BackDo`, for its low and its high byte.
    odds: [[[i16; 256]; 2]; 2],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables {
    runs: [Finish::Reach, Finish::Pass].map(|finish| {
        let hands = Throw::ALL.map(Some).into_iter().chain([None]);
        hands.map(|held| std::array::from_fn(|from| runs_from(from as Place, held, finish))).collect()
    }),
    odds: [false, true].map(|back_do| [&RUNS[..8], &RUNS[8..]].map(|runs| odds_of_sets(runs, back_do))),
});

fn runs_from(from: Place, held: Option<Throw>, finish: Finish) -> [Runs; PLACES] {
    let mut runs = [0; PLACES];
    for (bit, run) in RUNS.iter().enumerate() {
        let results: Vec<Throw> = run.iter().copied().chain(held).collect();
        visit_landings(from, &results, 0, finish, &mut |to| runs[usize::from(to)] |= 1 << bit);
    }
    runs
}

/// Visits where a piece can stop by any of the results whose bits are not in `used`, in any order.
fn visit_landings(from: Place, results: &[Throw], used: u8, finish: Finish, visit: &mut impl FnMut(Place)) {
    for (at, &throw) in results.iter().enumerate().filter(|(at, _)| used >> at & 1 == 0) {
        let to = destination(from, throw, finish);
        if to != HOME && to != from {
            visit(to);
            visit_landings(to, results, used | 1 << at, finish, visit);
        }
    }
}

fn odds_of_sets(runs: &[&[Throw]], back_do: bool) -> [i16; 256] {
    let variant = Variant { back_do, ..Variant::default() };
    let odds =
        |run: &[Throw]| run.iter().fold(f32::from(CERTAIN), |odds, &throw| odds * variant.probability(throw));
    std::array::from_fn(|set| {
        (0..8).filter(|bit| set >> bit & 1 == 1).map(|bit| odds(runs[bit]) as i16).sum()
    })
}

#[inline(always)]
fn joined(mut runs: [Runs; PLACES], by_origin: &[[Runs; PLACES]; PLACES], team: Team) -> [Runs; PLACES] {
    for from in team.stations() {
        let more = by_origin[usize::from(from) % PLACES];
        for to in 0..PLACES {
            runs[to] |= more[to];
        }
    }
    runs
}

/// Where one player can land in its next turn, or in this one with a held result as well.
pub(super) struct Landings {
    runs: [Runs; PLACES],
    odds: &'static [[i16; 256]; 2],
}

impl Landings {
    #[inline(always)]
    pub(super) fn of(position: &Position, seat: Seat) -> Self {
        let (tables, variant) = (&*TABLES, position.variant());
        let by_held = &tables.runs[variant.finish as usize];
        let team = position.team(seat);
        let mut runs = joined([0; PLACES], &by_held[NOTHING_HELD], team);
        if seat == position.mover() {
            for held in position.hand().kinds() {
                runs = joined(runs, &by_held[held as usize], team);
            }
        }
        Self { runs, odds: &tables.odds[usize::from(variant.back_do)] }
    }

    #[inline(always)]
    pub(super) fn odds(&self, station: Place) -> i16 {
        let [low, high] = self.runs[usize::from(station) % PLACES].to_le_bytes();
        self.odds[0][usize::from(low)] + self.odds[1][usize::from(high)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    fn chance(text: &str, station: Place) -> f64 {
        let position = Position::parse(text, &"yut Pieces=2".parse().unwrap()).unwrap();
        f64::from(Landings::of(&position, Seat::P1).odds(station)) / f64::from(CERTAIN)
    }

    #[test]
    fn a_run_counts_once_however_many_pieces_it_serves() {
        // Station 3 takes a geol from 0 or a gae from 1, thrown at once or after one yut or mo.
        let expected = 432.0 / 625.0 * (1.0 + 97.0 / 625.0);
        assert!((chance("0,1/3,h 1 - throw", 3) - expected).abs() < 1e-3);
    }

    #[test]
    fn a_held_result_lands_for_certain_and_only_for_the_mover() {
        assert!(chance("0,h/4,h 1 yut throw", 4) > 0.999);
        assert!(chance("0,h/4,h 2 yut throw", 4) < 0.15);
    }
}
