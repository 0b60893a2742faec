//! A Yut Nori position, and how a throw or a move changes it.

use arrayvec::ArrayVec;

use super::board::{Departure, FORKS, HOME, Marks, Place, WAITING, is_fork, is_station};
use super::{Hand, MAX_PIECES, Move, Throw, Variant};
use crate::game::{MAX_SEATS, Seat};
use crate::seed::mix;

/// One player's pieces in ascending order. Pieces that the rules leave out count as home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Team([Place; MAX_PIECES]);

impl Team {
    pub(crate) const FINISHED: Self = Self([HOME; MAX_PIECES]);

    #[inline(always)]
    pub(crate) fn sorted([a, b, c, d]: [Place; MAX_PIECES]) -> Self {
        let order = |x: Place, y: Place| (x.min(y), x.max(y));
        let ((a, b), (c, d)) = (order(a, b), order(c, d));
        let ((a, c), (b, d)) = (order(a, c), order(b, d));
        let (b, c) = order(b, c);
        Self([a, b, c, d])
    }

    #[inline(always)]
    pub(crate) fn stations(self) -> [Place; MAX_PIECES] {
        self.0
    }

    #[inline(always)]
    pub(crate) fn count(self, place: Place) -> usize {
        self.0.iter().filter(|&&at| at == place).count()
    }

    /// Each place that has pieces, with their number, in ascending order.
    #[inline(always)]
    pub(crate) fn stacks(self) -> impl Iterator<Item = (Place, usize)> {
        let mut rest = u64::from(self.bits()) | 0xff << 32;
        std::iter::from_fn(move || {
            let place = rest as Place;
            let size = (rest ^ (u64::from(place) * 0x0101_0101)).trailing_zeros() / 8;
            (place != 0xff).then(|| {
                rest >>= 8 * size;
                (place, size as usize)
            })
        })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        u32::from_le_bytes(self.0)
    }

    /// All ones in the byte of each piece on `place`.
    #[inline(always)]
    fn mask(self, place: Place) -> u32 {
        // Places are below 128, so the sum sets a byte's top bit exactly when the byte differs.
        let differs = (self.bits() ^ (u32::from(place) * 0x0101_0101)).wrapping_add(0x7f7f_7f7f);
        ((!differs & 0x8080_8080) >> 7) * 0xff
    }

    #[inline(always)]
    fn moved(self, mask: u32, to: Place) -> Self {
        Self::sorted((self.bits() & !mask | (u32::from(to) * 0x0101_0101) & mask).to_le_bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Move,
    Throw,
    Over,
}

impl Phase {
    #[inline(always)]
    fn of(must_throw: bool) -> Self {
        if must_throw { Self::Throw } else { Self::Move }
    }
}

/// Each forward result past each shortcut.
const MOST_LONG_WAYS: usize = (Throw::COUNT - 1) * FORKS.len();
/// Those, and each result on each stack.
const MOST_DECISIONS: usize = MOST_LONG_WAYS + Throw::COUNT * MAX_PIECES;

/// A position of `yut`. Use it through [`Game`](crate::game::Game).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// Seats that are not in the game are `Team::FINISHED`.
    teams: [Team; MAX_SEATS],
    hand: Hand,
    mover: Seat,
    phase: Phase,
    marks: Marks,
    variant: Variant,
}

// The searches copy positions all the time, and this size takes one vector move.
const _: () = assert!(size_of::<Position>() == 32);

impl Position {
    #[doc(hidden)]
    pub fn opening(variant: Variant) -> Self {
        let team =
            Team(std::array::from_fn(|piece| if piece < variant.pieces.into() { WAITING } else { HOME }));
        let teams =
            std::array::from_fn(|seat| if seat < variant.players.into() { team } else { Team::FINISHED });
        Self::from_parts(variant, teams, Marks::default(), Seat::P1, Hand::default(), true)
    }

    /// A position from unchecked parts.
    pub(super) fn from_parts(
        variant: Variant,
        teams: [Team; MAX_SEATS],
        marks: Marks,
        mover: Seat,
        hand: Hand,
        must_throw: bool,
    ) -> Self {
        let over = teams[..variant.players.into()].contains(&Team::FINISHED);
        let phase = if over { Phase::Over } else { Phase::of(must_throw) };
        Self { teams, hand, mover, phase, marks, variant }
    }

    #[inline(always)]
    pub(crate) fn team(&self, seat: Seat) -> Team {
        self.teams[seat.index()]
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// The seat that moves or throws next, also when the game is over.
    #[inline(always)]
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// Whether a throw is due. Also true once the game is over.
    #[inline(always)]
    #[doc(hidden)]
    pub fn must_throw(&self) -> bool {
        self.phase != Phase::Move
    }

    /// The same, had the mover earned another throw.
    pub(crate) fn with_throw_due(&self) -> Self {
        Self { phase: Phase::Throw, ..*self }
    }

    /// Whether the stack on `place` came the other way, so that `Retrace` sends its `backdo` there.
    #[inline(always)]
    pub(crate) fn has_mark(&self, place: Place) -> bool {
        self.marks.has(place)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The seats in the game, p1 first.
    #[inline(always)]
    pub(crate) fn players(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.variant.players.into()).map(Seat::at)
    }

    /// The seat that plays `turns` turns after the mover, within one round.
    #[inline(always)]
    #[doc(hidden)]
    pub fn seat_after(&self, turns: usize) -> Seat {
        let (seat, players) = (self.mover.index() + turns, usize::from(self.variant.players));
        Seat::at(if seat >= players { seat - players } else { seat })
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn winner(&self) -> Option<Seat> {
        let has_won = |&seat: &Seat| self.team(seat) == Team::FINISHED;
        if self.phase == Phase::Over { self.players().find(has_won) } else { None }
    }

    /// Every way to use one held result.
    #[inline(always)]
    pub(crate) fn decisions(&self) -> ArrayVec<Move, MOST_DECISIONS> {
        let mut moves = ArrayVec::new();
        for throw in self.hand.kinds() {
            let mut previous = if throw == Throw::BackDo { WAITING } else { HOME };
            for origin in self.team(self.mover).0 {
                if origin != previous && origin != HOME {
                    moves.push(Move::step(throw, origin));
                }
                previous = origin;
            }
        }
        if self.variant.optional_shortcuts() {
            moves.extend(long_ways(self.team(self.mover), self.hand));
        }
        moves
    }

    /// The way that the pieces take when a move names `from`: a marked stack's `backdo` goes the other.
    #[inline(always)]
    pub(super) fn way(&self, throw: Throw, from: Departure) -> Departure {
        if throw == Throw::BackDo { Departure::new(from.place(), self.has_mark(from.place())) } else { from }
    }

    #[inline(always)]
    pub(super) fn can_use_a_result(&self) -> bool {
        self.hand.moves_forward()
            || !self.hand.is_empty() && self.team(self.mover).0.into_iter().any(is_station)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn after_throw(&self, throw: Throw) -> Self {
        let hand = self.hand.with(throw);
        Self { hand, phase: Phase::of(throw.repeats() && hand.len() < Hand::CAPACITY), ..*self }.settled()
    }

    #[inline(always)]
    pub(super) fn after_step(&self, throw: Throw, mut from: Departure) -> Self {
        let mut next = Self { hand: self.hand.without(throw), ..*self };
        if self.variant.retrace() {
            from = self.way(throw, from);
            next.marks = self.marks.after(from, throw, self.variant.finish);
        }
        let (origin, to) = (from.place(), from.destination(throw, self.variant.finish));
        if to != HOME {
            for (seat, team) in next.teams.iter_mut().enumerate() {
                let caught = team.mask(to);
                if caught != 0 && seat != self.mover.index() {
                    *team = team.moved(caught, WAITING);
                    next.phase = Phase::of(self.variant.rewards_capture(throw));
                }
            }
        }
        let team = self.team(self.mover);
        // Waiting pieces enter one at a time, and the first piece is one of them.
        let team = team.moved(if origin == WAITING { 0xff } else { team.mask(origin) }, to);
        next.teams[self.mover.index()] = team;
        if team == Team::FINISHED { Self { phase: Phase::Over, ..next.passed() } } else { next.settled() }
    }

    /// Passes the turn if the mover has nothing left to do.
    #[inline(always)]
    fn settled(self) -> Self {
        if self.must_throw() || self.can_use_a_result() { self } else { self.passed() }
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Self { hand: Hand::default(), mover: self.seat_after(1), phase: Phase::Throw, ..self }
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> u64 {
        let [a, b, c, d] = self.teams.map(|team| u64::from(team.bits()));
        let turn = self.hand.bits() | (self.mover.index() as u64) << 48 | u64::from(self.must_throw()) << 50;
        let turn = turn | u64::from(self.marks.bits()) << 51;
        mix(mix(a | b << 32) ^ mix(!(c | d << 32)).rotate_left(1) ^ turn)
    }
}

/// The moves that decline a shortcut.
#[cold]
fn long_ways(team: Team, hand: Hand) -> ArrayVec<Move, MOST_LONG_WAYS> {
    let forks = team.stacks().filter(|&(place, _)| is_fork(place));
    let forward = || hand.kinds().filter(|&throw| throw != Throw::BackDo);
    forks.flat_map(|(fork, _)| forward().map(move |throw| Move::long_way(throw, fork))).collect()
}
