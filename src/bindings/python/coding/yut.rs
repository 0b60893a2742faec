//! The coding of Yut Nori.

use super::{Action, Coded};
use crate::game::{Game, History, Seat};
use crate::yut::{Location, Move, Parts, Position};

/// The number that Python sees for a piece that is home: the one after the last station.
pub(in crate::python) const HOME: u8 = 30;
const PLACES: usize = HOME as usize + 1;
const THROWS: usize = 6;
const LONG_WAY: Action = HOME * THROWS as Action;
const FORKS: [u8; 3] = [5, 10, 22];
/// More of one result than this are hardly ever held.
const MOST_HELD: f32 = 8.0;

#[inline(always)]
pub(in crate::python) fn place(location: Location) -> u8 {
    match location {
        Location::Waiting => 0,
        Location::Station(station) => station,
        Location::Home => HOME,
    }
}

impl Coded for Position {
    const ACTIONS: usize = LONG_WAY as usize + 5 * FORKS.len();

    fn shape(&self) -> Vec<usize> {
        vec![(PLACES + 1) * self.seats() + HOME as usize + THROWS]
    }

    #[inline(always)]
    fn spell(mv: Move) -> (Action, Option<Action>) {
        let Parts::Advance { throw, from, declines_shortcut, .. } = mv.parts() else {
            unreachable!("a throw is no decision")
        };
        let first = match FORKS.iter().position(|&fork| declines_shortcut && fork == place(from)) {
            Some(fork) => LONG_WAY + 5 * fork as Action + throw as Action,
            None => HOME * throw as Action + place(from),
        };
        (first, None)
    }

    fn observe(history: &History<Self>, seat: Seat, _: Option<Action>, out: &mut [f32]) {
        let (position, seats) = (history.position(), history.position().seats());
        let (pieces, rest) = out.split_at_mut(PLACES * seats);
        let (marks, rest) = rest.split_at_mut(HOME.into());
        let (held, movers) = rest.split_at_mut(THROWS);
        for (later, each) in (seat.index()..seats).chain(0..seat.index()).map(Seat::at).enumerate() {
            for location in position.pieces(each) {
                let at = usize::from(place(location));
                pieces[PLACES * later + at] += 0.25;
                if position.is_marked(each, location) {
                    marks[at] = 1.0;
                }
            }
            movers[later] = f32::from(each == position.mover());
        }
        for throw in position.held().map(|throw| throw as usize) {
            held[throw] = (held[throw] + 1.0 / MOST_HELD).min(1.0);
        }
    }
}
