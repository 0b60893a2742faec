//! The stations and the routes between them.

use super::Throw;
use super::options::Finish;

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

/// The stations where a shortcut begins.
pub(crate) const FORKS: [Place; 3] = [5, 10, CENTRE];
/// The stations with two ways in, on which `Retrace` marks a stack.
pub(crate) const JOINS: [Place; 3] = [15, CENTRE, START];

#[inline(always)]
pub(crate) const fn is_fork(place: Place) -> bool {
    matches!(place, 5 | 10 | CENTRE)
}

/// Where a move begins, and which way it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Departure(u8);

impl Departure {
    pub(crate) const COUNT: usize = 2 * PLACES;

    /// The other way is forward past a shortcut, or back along the way that left a mark.
    #[inline(always)]
    pub(crate) const fn new(from: Place, other_way: bool) -> Self {
        Self(from | (other_way as u8 * PLACES as u8))
    }

    #[inline(always)]
    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline(always)]
    pub(crate) const fn place(self) -> Place {
        self.0 % PLACES as u8
    }

    #[inline(always)]
    pub(crate) const fn is_other_way(self) -> bool {
        self.0 & PLACES as u8 != 0
    }

    /// Where a move ends. `backdo` leaves a waiting piece where it is, and nothing moves a piece that is home.
    #[inline(always)]
    pub(crate) fn destination(self, throw: Throw, finish: Finish) -> Place {
        DESTINATIONS[finish as usize][throw as usize][self.index()]
    }

    /// Whether `Retrace` marks the stack where this move ends, if that is a station.
    pub(crate) fn leaves_mark(self, throw: Throw) -> bool {
        match throw.steps() {
            ..0 => self.place() == 27,
            steps => matches!(self.walk(steps as u8), (24, 15) | (26, CENTRE) | (28, START)),
        }
    }

    /// Every station that a move touches, in order, and then `HOME` if it gets there.
    pub(super) fn path(self, throw: Throw, finish: Finish) -> Vec<Place> {
        let mut path: Vec<Place> = match throw.steps() {
            ..0 => vec![self.step_back()],
            steps => (1..=steps as u8).map(|taken| self.walk(taken).1).collect(),
        };
        path.push(self.destination(throw, finish));
        path.dedup();
        path
    }

    const fn first_step(self) -> Place {
        match (self.place(), self.is_other_way()) {
            (5, false) => 20,
            (10, false) => 25,
            (CENTRE, false) => 27,
            (from, _) => straight_on(from, from),
        }
    }

    const fn step_back(self) -> Place {
        match (self.place(), self.is_other_way()) {
            (15, true) => 24,
            (CENTRE, true) => 26,
            (START, true) => 28,
            (1, _) => START,
            (20, _) => 5,
            (25, _) => 10,
            (27, _) => CENTRE,
            (START, _) => 19,
            (from @ (WAITING | HOME..), _) => from,
            (from, _) => from - 1,
        }
    }

    /// The last two places of `steps` steps forward, before `Finish` is applied.
    const fn walk(self, steps: u8) -> (Place, Place) {
        let (mut previous, mut at, mut taken) = (self.place(), self.first_step(), 1);
        while taken < steps {
            (previous, at, taken) = (at, straight_on(previous, at), taken + 1);
        }
        (previous, at)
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

/// Indexed by finish rule, throw and departure.
static DESTINATIONS: [[[Place; Departure::COUNT]; Throw::COUNT]; 2] = {
    let mut table = [[[HOME; Departure::COUNT]; Throw::COUNT]; 2];
    let mut entry = 0;
    while entry < Throw::COUNT * Departure::COUNT {
        let (throw, from) = (entry / Departure::COUNT, Departure::at(entry % Departure::COUNT));
        let to = match Throw::ALL[throw].steps() {
            ..0 => from.step_back(),
            steps => from.walk(steps as u8).1,
        };
        table[Finish::Pass as usize][throw][from.index()] = to;
        table[Finish::Reach as usize][throw][from.index()] = if to == START { HOME } else { to };
        entry += 1;
    }
    table
};

/// Where a move ends that goes the usual way.
#[inline(always)]
pub(crate) fn destination(from: Place, throw: Throw, finish: Finish) -> Place {
    Departure::new(from, false).destination(throw, finish)
}

/// The steps to home along the route that a piece is on, taking no later shortcut.
pub(super) fn steps_left(from: Place, finish: Finish) -> u32 {
    let goal = if finish == Finish::Reach { START } else { HOME };
    let short_of_goal = |&steps: &u8| Departure::new(from, false).walk(steps).1 < goal;
    if from >= goal { 0 } else { (1..).take_while(short_of_goal).count() as u32 + 1 }
}

/// The stations whose stacks `Retrace` has marked: a bit for each of `JOINS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Marks(u8);

impl Marks {
    #[inline(always)]
    fn bit(place: Place) -> u8 {
        const BITS: [u8; PLACES] = {
            let mut bits = [0; PLACES];
            (bits[JOINS[0] as usize], bits[JOINS[1] as usize], bits[JOINS[2] as usize]) = (1, 2, 4);
            bits
        };
        BITS[usize::from(place) % PLACES]
    }

    #[inline(always)]
    pub(super) fn has(self, place: Place) -> bool {
        self.0 & Self::bit(place) != 0
    }

    /// With `place` marked or not. Only one of `JOINS` takes a mark.
    #[inline(always)]
    pub(super) fn set(self, place: Place, marked: bool) -> Self {
        Self(if marked { self.0 | Self::bit(place) } else { self.0 & !Self::bit(place) })
    }

    /// The marks after a move: its origin has none, and the last arrival decides for a whole stack.
    #[cold]
    pub(super) fn after(self, from: Departure, throw: Throw, finish: Finish) -> Self {
        self.set(from.place(), false).set(from.destination(throw, finish), from.leaves_mark(throw))
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u8 {
        self.0
    }
}
