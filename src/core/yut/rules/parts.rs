//! Reading a position and the parts of a move.

use std::fmt;

use super::board::{HOME, Place, WAITING};
use super::{Move, Position, Throw};
use crate::game::{Game, HAND, Seat};

/// Where a piece is. `Display` writes `0`, the station's number or `h`, as position text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    /// Yet to enter.
    Waiting,
    /// On a station from 1 to 29.
    Station(u8),
    /// Round the course.
    Home,
}

impl Location {
    #[inline]
    pub(super) fn of(place: Place) -> Self {
        match place {
            WAITING => Self::Waiting,
            HOME => Self::Home,
            station => Self::Station(station),
        }
    }

    /// The word of `query board` and `query origin`.
    pub(super) fn name(self) -> String {
        match self {
            Self::Waiting => HAND.into(),
            Self::Station(station) => station.to_string(),
            Self::Home => "home".into(),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Waiting => f.write_str("0"),
            Self::Station(station) => write!(f, "{station}"),
            Self::Home => f.write_str("h"),
        }
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl Position {
    /// Where each piece of `seat` is, in ascending order. A seat that is not in the game has none.
    ///
    /// ```
    /// # use yote_core as yote_engine;
    /// use yote_engine::game::{Game, Seat};
    /// use yote_engine::yut::Location::{Home, Station, Waiting};
    /// use yote_engine::yut::{Position, Throw};
    ///
    /// let position = Position::parse("0,5,5,h/0,0,3,22 2 gae,yut move", &"yut".parse()?)?;
    /// assert!(position.pieces(Seat::P1).eq([Waiting, Station(5), Station(5), Home]));
    /// assert!(position.held().eq([Throw::Gae, Throw::Yut]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn pieces(&self, seat: Seat) -> impl Iterator<Item = Location> + use<> {
        let pieces = if seat.index() < self.seats() { self.variant().pieces.into() } else { 0 };
        self.team(seat).stations().into_iter().take(pieces).map(Location::of)
    }

    /// Whether `seat` has a stack at `location` that `Retrace` has marked: position text puts `b` after it.
    ///
    /// ```
    /// # use yote_core as yote_engine;
    /// use yote_engine::game::{Game, Seat};
    /// use yote_engine::yut::{Location::Station, Position};
    ///
    /// let rules = "yut Pieces=1 BackDo=true Retrace=true".parse()?;
    /// let position = Position::parse("22b/15 1 backdo move", &rules)?;
    /// assert!(position.is_marked(Seat::P1, Station(22)) && !position.is_marked(Seat::P2, Station(22)));
    /// assert_eq!(position.path(position.moves()[0]), [Station(26)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_marked(&self, seat: Seat, location: Location) -> bool {
        matches!(location, Location::Station(station) if self.has_mark(station))
            && self.pieces(seat).any(|piece| piece == location)
    }

    /// The results that the mover has thrown and not yet used, each as often as it is held.
    #[inline]
    pub fn held(&self) -> impl Iterator<Item = Throw> + use<> {
        let hand = self.hand();
        hand.kinds().flat_map(move |throw| std::iter::repeat_n(throw, hand.count(throw) as usize))
    }

    /// Everywhere that a legal move takes its pieces, in order, their origin left out. A throw has no path.
    pub fn path(&self, mv: Move) -> Vec<Location> {
        let (throw, finish) = (mv.throw(), self.variant().finish);
        let places = mv.departure().map(|from| self.way(throw, from).path(throw, finish));
        places.into_iter().flatten().map(Location::of).collect()
    }
}

/// What a [`Move`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Parts {
    /// The sticks fall.
    Throw(Throw),
    /// A held result moves a piece or a stack.
    #[non_exhaustive]
    Advance {
        /// The result that is used.
        throw: Throw,
        /// Where the pieces stand.
        from: Location,
        /// Whether they go straight on where a shortcut begins, as `Shortcuts=optional` allows.
        declines_shortcut: bool,
    },
}

impl Move {
    /// Takes the move apart.
    ///
    /// ```
    /// # use yote_core as yote_engine;
    /// use yote_engine::game::Game;
    /// use yote_engine::yut::Location::Station;
    /// use yote_engine::yut::{Parts, Position, Throw};
    ///
    /// let position = Position::parse("0,0,0,5/0,0,0,0 1 gae move", &"yut".parse()?)?;
    /// let mv = position.parse_move("gae@5")?;
    /// assert!(matches!(mv.parts(), Parts::Advance { throw: Throw::Gae, from: Station(5), .. }));
    /// assert_eq!(position.path(mv), [Station(20), Station(21)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn parts(self) -> Parts {
        match self.departure() {
            Some(from) => Parts::Advance {
                throw: self.throw(),
                from: Location::of(from.place()),
                declines_shortcut: from.is_other_way(),
            },
            None => Parts::Throw(self.throw()),
        }
    }
}
