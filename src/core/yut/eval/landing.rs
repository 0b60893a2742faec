//! The chance that a player can land on a station in one turn, to capture or to stack.

use std::sync::{LazyLock, OnceLock};

use crate::game::Seat;
use crate::yut::Throw::{self, BackDo, Do, Gae, Geol, Mo, Yut};
use crate::yut::rules::MAX_PIECES;
use crate::yut::rules::board::{Departure, HOME, JOINS, PLACES, Place, is_fork};
use crate::yut::{Position, Variant};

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

/// The index in a `Reach` for an empty hand.
const NOTHING_HELD: usize = Throw::COUNT;

/// The runs that let one piece land on each station, by origin. A marked origin is its other `Departure`.
type ByOrigin = [[Runs; PLACES]; Departure::COUNT];
/// The same by held result.
type Reach = [ByOrigin; NOTHING_HELD + 1];

/// The odds of a set of runs, by `BackDo`, for its low and its high byte.
static ODDS: LazyLock<[[[i16; 256]; 2]; 2]> = LazyLock::new(|| {
    [false, true].map(|back_do| [&RUNS[..8], &RUNS[8..]].map(|runs| odds_of_sets(runs, back_do)))
});

/// Made at first use for each choice of the rules that change routes.
#[inline(always)]
fn reach(variant: Variant) -> &'static Reach {
    static MADE: [[[OnceLock<Box<Reach>>; 2]; 2]; 2] =
        [const { [const { [const { OnceLock::new() }; 2] }; 2] }; 2];
    let [shortcuts, retrace] = [variant.optional_shortcuts(), variant.retrace()].map(usize::from);
    MADE[variant.finish as usize][shortcuts][retrace].get_or_init(|| {
        let by_origin = |held| std::array::from_fn(|from| runs_from(Departure::at(from), held, variant));
        Box::new(std::array::from_fn(|held| by_origin(Throw::ALL.get(held).copied())))
    })
}

fn runs_from(from: Departure, held: Option<Throw>, variant: Variant) -> [Runs; PLACES] {
    let mut runs = [0; PLACES];
    if from.is_other_way() && !JOINS.contains(&from.place()) {
        return runs;
    }
    for (bit, run) in RUNS.iter().enumerate() {
        let results: Vec<Throw> = run.iter().copied().chain(held).collect();
        let mut visit = |to| runs[usize::from(to)] |= 1 << bit;
        visit_landings((from.place(), from.is_other_way()), &results, 0, variant, &mut visit);
    }
    runs
}

/// Visits where a piece can stop by any of the results whose bits are not in `used`, in any order.
fn visit_landings(
    (from, marked): (Place, bool),
    results: &[Throw],
    used: u8,
    variant: Variant,
    visit: &mut impl FnMut(Place),
) {
    for (at, &throw) in results.iter().enumerate().filter(|(at, _)| used >> at & 1 == 0) {
        let other_ways: &[bool] = match throw {
            BackDo => &[marked],
            _ if variant.optional_shortcuts() && is_fork(from) => &[false, true],
            _ => &[false],
        };
        for way in other_ways.iter().map(|&other_way| Departure::new(from, other_way)) {
            let to = way.destination(throw, variant.finish);
            if to != HOME && to != from {
                visit(to);
                let marked = variant.retrace() && way.leaves_mark(throw);
                visit_landings((to, marked), results, used | 1 << at, variant, visit);
            }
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
fn joined(mut runs: [Runs; PLACES], by_origin: &ByOrigin, team: [Departure; MAX_PIECES]) -> [Runs; PLACES] {
    for from in team {
        let more = by_origin[from.index()];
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
        let variant = position.variant();
        let (by_held, places) = (reach(variant), position.team(seat).stations());
        let mut team = places.map(|place| Departure::new(place, false));
        if variant.retrace() {
            team = places.map(|place| Departure::new(place, position.has_mark(place)));
        }
        let mut runs = joined([0; PLACES], &by_held[NOTHING_HELD], team);
        if seat == position.mover() {
            for held in position.hand().kinds() {
                runs = joined(runs, &by_held[held as usize], team);
            }
        }
        Self { runs, odds: &ODDS[usize::from(variant.back_do)] }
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
        chance_under("", text, station)
    }

    fn chance_under(rules: &str, text: &str, station: Place) -> f64 {
        let position = Position::parse(text, &format!("yut Pieces=2 {rules}").parse().unwrap()).unwrap();
        f64::from(Landings::of(&position, Seat::P1).odds(station)) / f64::from(CERTAIN)
    }

    #[test]
    fn a_run_counts_once_however_many_pieces_it_serves() {
        // Station 3 takes a geol from 0 or a gae from 1, thrown at once or after one yut or mo.
        let expected = 432.0 / 625.0 * (1.0 + 97.0 / 625.0);
        assert!((chance("0,1/3,h 1 - throw", 3) - expected).abs() < 1e-3);
    }

    #[test]
    fn the_other_ways_out_of_a_station_are_threats_too() {
        assert_eq!(chance("5,h/7,h 1 - throw", 7), 0.0);
        assert!(chance_under("Shortcuts=optional", "5,h/7,h 1 - throw", 7) > 216.0 / 625.0);
        let behind = |piece| {
            [21, 26].map(|station| {
                chance_under("BackDo=true Retrace=true", &format!("{piece},h/0,h 1 - throw"), station) > 0.03
            })
        };
        assert_eq!([behind("22"), behind("22b")], [[true, false], [false, true]]);
    }

    #[test]
    fn a_held_result_lands_for_certain_and_only_for_the_mover() {
        assert!(chance("0,h/4,h 1 yut throw", 4) > 0.999);
        assert!(chance("0,h/4,h 2 yut throw", 4) < 0.15);
    }
}
