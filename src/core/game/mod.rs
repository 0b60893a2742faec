//! What a game is: seats, turns, endings, rule options and history.

mod error;
mod history;
mod outcome;
mod rules;

use std::fmt::{Debug, Display};

pub use error::{MoveError, PositionError, RuleError};
pub use history::History;
#[doc(hidden)]
pub use outcome::MAX_SEATS;
pub use outcome::{Ending, Outcome, Reason, Seat, Turn};
pub(crate) use rules::RuleOption;
pub use rules::{RULE_OPTIONS, Rules};

use crate::cpu::Cpu;
pub use crate::games::GameName;

/// The place of a piece that has yet to come on to the board.
pub(crate) const HAND: &str = "hand";

/// A legal position, which carries its rule options. `Display` writes its position text.
///
/// The games are those of this crate: the trait is not for others to implement.
pub trait Game: Copy + Eq + Debug + Display + Send + Sync + 'static + Internals<Self> {
    /// A decision or a throw. `Display` writes its move text.
    type Move: Copy + Eq + Debug + Display + Send + Sync + 'static;

    /// The position before the first move.
    fn start(rules: &Rules) -> Self;

    /// Reads position text, in any letter case.
    fn parse(text: &str, rules: &Rules) -> Result<Self, PositionError>;

    /// Reads move text, in any letter case, and accepts only a move that is legal here.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// How many players there are.
    fn seats(&self) -> usize;

    /// Who acts. Draws that take no move away are left to [`History::ending`].
    fn turn(&self) -> Turn;

    /// Visits every legal move, or every possible throw, without allocating.
    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// The position after `mv`, which must be legal here; otherwise the result is unspecified.
    #[must_use]
    fn play(&self, mv: Self::Move) -> Self;

    /// The legal moves, or the possible throws.
    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    /// Each possible throw and its weight in 625, whether or not one is due. Yote has none.
    ///
    /// ```
    /// # use yote_core as yote_engine;
    /// use yote_engine::game::Game;
    /// use yote_engine::yut::Position;
    ///
    /// let (throw, weight) = Position::start(&"yut".parse()?).odds()[1];
    /// assert_eq!((throw.to_string().as_str(), weight), ("gae", 216));
    /// # Ok::<(), yote_engine::game::RuleError>(())
    /// ```
    fn odds(&self) -> Vec<(Self::Move, u32)> {
        Vec::new()
    }

    /// The number of move sequences of exactly `depth` plies.
    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut leaves = 0;
        self.for_each_move(|mv| leaves += self.play(mv).perft(depth - 1));
        leaves
    }
}

/// What the engine and the runner need of a game beyond its public face. `G` is always `Self`.
#[doc(hidden)]
pub trait Internals<G> {
    /// Whether any position is a chance turn, so that generic code can compile that arm away.
    const HAS_CHANCE: bool;

    /// A hash of everything that counts for repetition.
    fn key(&self) -> u64;

    /// How many earlier positions could equal this one; 0 where repetition means nothing.
    fn reversible_plies(&self) -> usize;

    /// Whether the game has gone on too long without progress.
    fn quiet_limit_reached(&self) -> bool;

    /// The relative weight of a throw on a chance turn.
    fn weight(&self, throw: G::Move) -> u32
    where
        G: Game;

    /// A uniformly random legal move, or a throw drawn by weight, from 64 random bits.
    /// The game must not be over.
    fn random_move(&self, cpu: impl Cpu, bits: u64) -> G::Move
    where
        G: Game;

    /// How far `seat` is from winning; smaller is nearer. Ranks rivals when the winner has forfeited.
    fn distance_to_win(&self, seat: Seat) -> u32;

    /// What a legal move would do, as the words after `response` in the answer to `query move`.
    fn describe(&self, mv: G::Move) -> String
    where
        G: Game;

    /// Where each piece of `seat` is, as `query board` names it.
    fn places(&self, _seat: Seat) -> Vec<String> {
        Vec::new()
    }

    /// The one of those places that a legal move starts from, if it moves a piece.
    fn origin(&self, _mv: G::Move) -> Option<String>
    where
        G: Game,
    {
        None
    }

    /// A picture of the position for people, without a final line break.
    fn diagram(&self) -> String;
}
