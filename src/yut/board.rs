//! The stations and the routes between them.

use super::Throw;
use crate::game::Finish;

/// Where a piece is: `WAITING`, a station from 1 to 29, or `HOME`.
pub(crate) type Place = u8;

pub(crate) const WAITING: Place = 0;
pub(crate) const START: Place = 29;
pub(crate) const HOME: Place = 30;
/// The number of places, rounded up so that a masked index needs no bounds check.
pub(crate) const PLACES: usize = 32;

const CENTRE: Place = 22;

#[inline(always)]
pub(crate) const fn is_station(place: Place) -> bool {
    place != WAITING && place < HOME
}

/// The first step of a move, which takes any shortcut.
const fn first_step(from: Place) -> Place {
    match from {
        5 => 20,
        10 => 25,
        CENTRE => 27,
        _ => straight_on(from, from),
    }
}

/// The step after `at` for a piece that came from `previous` and does not turn.
const fn straight_on(previous: Place, at: Place) -> Place {
    match at {
        CENTRE if previous == 26 => 27,
        19 | 28 => START,
        24 => 15,
        26 => CENTRE,
        START.. => HOME,
        _ => at + 1,
    }
}

const fn step_back(from: Place) -> Place {
    match from {
        1 => START,
        20 => 5,
        25 => 10,
        27 => CENTRE,
        START => 19,
        WAITING | HOME.. => from,
        _ => from - 1,
    }
}

/// Where a piece stands after the first `steps` steps forward of a move, before `Finish` is applied.
const fn walk(from: Place, steps: u8) -> Place {
    let (mut previous, mut at, mut taken) = (from, first_step(from), 1);
    while taken < steps {
        (previous, at, taken) = (at, straight_on(previous, at), taken + 1);
    }
    at
}

/// Indexed by finish rule, throw and origin.
static DESTINATIONS: [[[Place; PLACES]; Throw::COUNT]; 2] = {
    let mut table = [[[HOME; PLACES]; Throw::COUNT]; 2];
    let mut entry = 0;
    while entry < Throw::COUNT * PLACES {
        let (throw, from) = (entry / PLACES, entry % PLACES);
        let to = match Throw::ALL[throw].steps() {
            ..0 => step_back(from as Place),
            steps => walk(from as Place, steps as u8),
        };
        table[Finish::Pass as usize][throw][from] = to;
        table[Finish::Reach as usize][throw][from] = if to == START { HOME } else { to };
        entry += 1;
    }
    table
};

/// Where a move ends. `backdo` leaves a waiting piece where it is, and nothing moves a piece that is home.
#[inline(always)]
pub(crate) fn destination(from: Place, throw: Throw, finish: Finish) -> Place {
    DESTINATIONS[finish as usize][throw as usize][usize::from(from) % PLACES]
}

/// Every station that a move touches, in order, and then `HOME` if it gets there.
pub(super) fn path(from: Place, throw: Throw, finish: Finish) -> Vec<Place> {
    let mut path: Vec<Place> = match throw.steps() {
        ..0 => vec![step_back(from)],
        steps => (1..=steps as u8).map(|taken| walk(from, taken)).collect(),
    };
    path.push(destination(from, throw, finish));
    path.dedup();
    path
}

/// The steps to home along the route that a piece is on, taking no later shortcut.
pub(super) fn steps_left(from: Place, finish: Finish) -> u32 {
    let goal = if finish == Finish::Reach { START } else { HOME };
    if from >= goal { 0 } else { (1..).take_while(|&steps| walk(from, steps) < goal).count() as u32 + 1 }
}
