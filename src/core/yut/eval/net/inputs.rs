//! The net's sparse inputs. Seats are numbered in the order of play, the mover first.

use crate::game::MAX_SEATS;
use crate::yut::eval::landing::{CERTAIN, Landings};
use crate::yut::rules::Finish;
use crate::yut::rules::MAX_PIECES;
use crate::yut::rules::board::{FORKS, HOME, JOINS, START, is_station};
use crate::yut::{Position, Throw};

/// The strength of an input that is simply on.
pub const FULL: i16 = CERTAIN;

/// A row of the first layer, and how much of it to add, out of `FULL`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    pub row: u16,
    pub strength: i16,
}

const PLACES: usize = HOME as usize + 1;
/// Larger counts of one held result look the same.
const HELD_COUNTS: usize = 4;
/// Larger stacks look the same to a landing.
const LANDING_SIZES: usize = 3;
/// Less likely landings are not worth their time.
const FAINTEST: i16 = FULL / 200;

// Where each group of rows begins. `Pieces` needs none, since a piece left out is as good as home.
const BIAS: usize = 0;
/// `BackDo`, `Finish=pass` and `DoubleThrow=false`.
const RULES: usize = BIAS + 1;
/// By held result and count.
const HELD: usize = RULES + 3;
/// By held result and the place of a stack that could use it.
const HELD_AT: usize = HELD + Throw::COUNT * HELD_COUNTS;
/// One block for each seat.
const SEATS: usize = HELD_AT + Throw::COUNT * PLACES;

// The same within a seat's block.
/// By place and size.
const STACKS: usize = 0;
/// By place, for each of the two rules that change what places are worth.
const RULE_AT: usize = STACKS + PLACES * MAX_PIECES;
/// By the seat that could land on this seat's stack, its station and its size. The strength is the odds.
const LANDINGS: usize = RULE_AT + 2 * PLACES;
const LANDINGS_PER_SEAT: usize = START as usize * LANDING_SIZES;

const fn seat_rows(players: usize) -> usize {
    LANDINGS + players * LANDINGS_PER_SEAT
}

/// The rows that nets of format 1 have. Those for `Shortcuts=optional` and `Retrace` follow them.
pub const fn first_rows(players: usize) -> usize {
    SEATS + players * seat_rows(players)
}

/// One for each of the two rules, and then each seat's.
const ROUTE_RULES: usize = 2;
/// A seat's stack on each fork under `Shortcuts=optional`, and its marked stack on each join.
const ROUTES_PER_SEAT: usize = FORKS.len() + JOINS.len();

/// With two players, the rows for pairs of stacks follow these. A net of format 1 saves the time for those.
pub const fn unpaired_rows(players: usize) -> usize {
    first_rows(players) + ROUTE_RULES + players * ROUTES_PER_SEAT
}

/// By the places of two stacks that are not home: first a stack of each seat, the mover's in the row. Then two
/// of one seat, the mover's below the diagonal and the rival's above.
const PAIR_SIDE: usize = HOME as usize;
const PAIR_SQUARE: usize = PAIR_SIDE * PAIR_SIDE;

/// The number of rows in the first layer.
pub const fn rows(players: usize) -> usize {
    unpaired_rows(players) + if players == 2 { 2 * PAIR_SQUARE } else { 0 }
}

/// Four seats have more inputs than two with their pairs.
const MOST_INPUTS: usize = HELD
    + Throw::COUNT * (1 + MAX_PIECES)
    + MAX_SEATS * MAX_PIECES * (3 + MAX_SEATS)
    + ROUTE_RULES
    + ROUTES_PER_SEAT;

/// Room for the inputs that are not 0. Any byte is an index.
pub struct Inputs([Input; 1 << u8::BITS]);

const _: () = assert!(MOST_INPUTS <= u8::MAX as usize);

impl Default for Inputs {
    #[inline(always)]
    fn default() -> Self {
        Self([Input::default(); 1 << u8::BITS])
    }
}

impl Inputs {
    #[inline(always)]
    pub fn of(&mut self, position: &Position, with_pairs: bool) -> &[Input] {
        let (variant, mut list) = (position.variant(), List { room: self, len: 0 });
        let rules = [variant.back_do, variant.finish == Finish::Pass, !variant.double_throw()];
        list.add(BIAS, FULL, true);
        for (rule, on) in rules.into_iter().enumerate() {
            list.add(RULES + rule, FULL, on);
        }
        list.add_hand(position);
        // As a constant, the usual number of players unrolls the loops.
        match usize::from(variant.players) {
            2 => list.add_stacks(position, 2, [rules[0], rules[1]]),
            players => list.add_stacks(position, players, [rules[0], rules[1]]),
        }
        if variant.optional_shortcuts() || variant.retrace() {
            list.add_routes(position);
        }
        if with_pairs && variant.players == 2 {
            list.add_pairs(position);
        }
        let len = usize::from(list.len);
        &self.0[..len]
    }
}

/// The length is kept apart from the inputs, so that it can stay in a register.
struct List<'a> {
    room: &'a mut Inputs,
    len: u8,
}

impl List<'_> {
    /// Takes the condition as a value, because a branch on it could not be predicted.
    #[inline(always)]
    fn add(&mut self, row: usize, strength: i16, wanted: bool) {
        self.room.0[usize::from(self.len)] = Input { row: row as u16, strength };
        self.len += u8::from(wanted);
    }

    #[inline(always)]
    fn add_hand(&mut self, position: &Position) {
        for throw in position.hand().kinds() {
            let count = (position.hand().count(throw) as usize).min(HELD_COUNTS);
            self.add(HELD + throw as usize * HELD_COUNTS + count - 1, FULL, true);
            for (place, _) in position.team(position.mover()).stacks() {
                self.add(HELD_AT + throw as usize * PLACES + usize::from(place), FULL, true);
            }
        }
    }

    #[inline(always)]
    fn add_pairs(&mut self, position: &Position) {
        // A stack is counted at its last piece.
        let stacks = |turns| {
            let pieces = position.team(position.seat_after(turns)).stations();
            let is_last = |piece: usize| pieces[piece] != pieces.get(piece + 1).copied().unwrap_or(HOME);
            std::array::from_fn::<_, MAX_PIECES, _>(|piece| (usize::from(pieces[piece]), is_last(piece)))
        };
        let (ours, theirs, first) = (stacks(0), stacks(1), unpaired_rows(2));
        let mut add = |square: usize, (row, is_stack): (usize, bool), (column, is_other): (usize, bool)| {
            self.add(first + square + row * PAIR_SIDE + column, FULL, is_stack & is_other);
        };
        for piece in 0..MAX_PIECES {
            for other in theirs {
                add(0, ours[piece], other);
            }
            for earlier in 0..piece {
                add(PAIR_SQUARE, ours[piece], ours[earlier]);
                add(PAIR_SQUARE, theirs[earlier], theirs[piece]);
            }
        }
    }

    #[inline(always)]
    fn add_routes(&mut self, position: &Position) {
        let (variant, players) = (position.variant(), usize::from(position.variant().players));
        self.add(first_rows(players), FULL, variant.optional_shortcuts());
        self.add(first_rows(players) + 1, FULL, variant.retrace());
        for turns in 0..players {
            let block = first_rows(players) + ROUTE_RULES + turns * ROUTES_PER_SEAT;
            let holds = |station| position.team(position.seat_after(turns)).count(station) > 0;
            let forks = FORKS.map(|fork| holds(fork) && variant.optional_shortcuts());
            let joins = JOINS.map(|join| holds(join) && position.has_mark(join));
            for (row, on) in forks.into_iter().chain(joins).enumerate() {
                self.add(block + row, FULL, on);
            }
        }
    }

    #[inline(always)]
    fn add_stacks(&mut self, position: &Position, players: usize, rules: [bool; 2]) {
        let mut landings = arrayvec::ArrayVec::<Landings, MAX_SEATS>::new();
        for turns in 0..players {
            landings.push(Landings::of(position, position.seat_after(turns)));
        }
        for turns in 0..players {
            let block = SEATS + turns * seat_rows(players);
            for (place, size) in position.team(position.seat_after(turns)).stacks() {
                let at = usize::from(place);
                self.add(block + STACKS + at * MAX_PIECES + size - 1, FULL, true);
                if rules != [false; 2] {
                    self.add(block + RULE_AT + at, FULL, rules[0]);
                    self.add(block + RULE_AT + PLACES + at, FULL, rules[1]);
                }
                if !is_station(place) {
                    continue;
                }
                let first = block + LANDINGS + (at - 1) * LANDING_SIZES + size.min(LANDING_SIZES) - 1;
                for (lander, landings) in landings[..players].iter().enumerate() {
                    let odds = landings.odds(place);
                    self.add(first + lander * LANDINGS_PER_SEAT, odds, odds >= FAINTEST);
                }
            }
        }
    }
}
