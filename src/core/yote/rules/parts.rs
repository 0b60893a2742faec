//! Reading a position and the parts of a move.

use super::board::{ALL, FILES, RANKS, squares};
use super::{Move, Position, Removal, Square};
use crate::game::Seat;

impl Square {
    /// The square on a file and a rank, both counted from 0, if the board has it.
    pub fn new(file: u32, rank: u32) -> Option<Self> {
        (file < FILES && rank < RANKS).then(|| Self::at(rank * FILES + file))
    }

    /// The square with a name such as `c3`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::parse(name.to_ascii_lowercase().as_bytes())
    }

    /// All thirty squares, rank by rank from `a1` to `f5`.
    pub fn all() -> impl Iterator<Item = Self> {
        squares(ALL)
    }

    /// 0 for file `a`, up to 5.
    pub fn file(self) -> u32 {
        self.index() as u32 % FILES
    }

    /// 0 for rank `1`, up to 4.
    pub fn rank(self) -> u32 {
        self.index() as u32 / FILES
    }
}

impl Position {
    /// Whose piece stands on `square`.
    ///
    /// ```
    /// # use yote_core as yote_engine;
    /// use yote_engine::game::{Game, Rules, Seat};
    /// use yote_engine::yote::{Position, Square};
    ///
    /// let position = Position::parse("6/2b3/2w3/6/w5 b 9 11", &Rules::default())?;
    /// assert_eq!(position.owner(Square::named("c4").unwrap()), Some(Seat::P2));
    /// assert_eq!(position.squares(Seat::P1).map(|at| at.to_string()).collect::<Vec<_>>(), ["a1", "c3"]);
    /// assert_eq!((position.in_hand(Seat::P1), position.pieces(Seat::P1)), (9, 11));
    /// # Ok::<(), yote_engine::game::PositionError>(())
    /// ```
    pub fn owner(&self, square: Square) -> Option<Seat> {
        [Seat::P1, Seat::P2].into_iter().find(|&seat| self.side(seat).0 & square.bit() != 0)
    }

    /// Where the pieces of `seat` stand, in the order of [`Square::all`].
    #[inline]
    pub fn squares(&self, seat: Seat) -> impl Iterator<Item = Square> + use<> {
        squares(self.side(seat).0)
    }

    /// How many pieces `seat` has yet to place.
    #[inline]
    pub fn in_hand(&self, seat: Seat) -> u32 {
        self.side(seat).1.into()
    }

    /// How many pieces `seat` has, board and hand together.
    pub fn pieces(&self, seat: Seat) -> u32 {
        self.side(seat).0.count_ones() + self.in_hand(seat)
    }

    /// The plies since the last placement or capture.
    pub fn quiet_plies(&self) -> u32 {
        self.quiet().into()
    }

    /// The rule option `QuietLimit`.
    #[inline]
    pub fn quiet_limit(&self) -> u32 {
        self.rules().quiet_limit.into()
    }

    /// A seat's board and hand. A seat that is not in the game has nothing.
    #[inline]
    fn side(&self, seat: Seat) -> (u32, u8) {
        match seat {
            _ if seat == self.mover() => (self.us(), self.our_hand()),
            Seat::P1 | Seat::P2 => (self.them(), self.their_hand()),
            _ => (0, 0),
        }
    }
}

/// What a [`Move`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Parts {
    /// A piece comes from the hand.
    Place {
        /// Where it is put.
        to: Square,
    },
    /// A piece goes to the next square.
    Step {
        /// Where it stood.
        from: Square,
        /// Where it ends.
        to: Square,
    },
    /// A piece captures.
    Jump {
        /// Where it stood.
        from: Square,
        /// The enemy that it jumps.
        over: Square,
        /// Where it lands.
        to: Square,
        /// The other enemy that it takes.
        removal: Removal,
    },
    /// Nothing moves.
    Pass,
}

impl Move {
    /// Takes the move apart.
    ///
    /// ```
    /// # use yote_core as yote_engine;
    /// use yote_engine::game::{Game, Rules};
    /// use yote_engine::yote::{Parts, Position, Removal, Square};
    ///
    /// let position = Position::parse("6/2b3/2w3/6/b5 w 0 0", &Rules::default())?;
    /// let Parts::Jump { over, removal, .. } = position.parse_move("c3c5xa1")?.parts() else { panic!() };
    /// assert_eq!(over.to_string(), "c4");
    /// assert_eq!(removal, Removal::Board(Square::new(0, 0).unwrap()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn parts(self) -> Parts {
        let (from, to) = (Square::at(self.origin() as u32), Square::at(self.destination() as u32));
        match self {
            Self::PASS => Parts::Pass,
            _ if self.is_placement() => Parts::Place { to },
            _ if self.is_jump() => Parts::Jump { from, over: self.jumped(), to, removal: self.removal() },
            _ => Parts::Step { from, to },
        }
    }
}
