//! The rules and notation of Yut Nori, for two to four players and with every rule option.

pub(crate) mod board;
mod diagram;
mod move_text;
mod moves;
mod position;
mod position_text;
mod variant;

pub use moves::Move;
pub(crate) use moves::{Hand, Throw};
pub use position::Position;
pub(crate) use position::Team;
pub(crate) use variant::{TOTAL_WEIGHT, Variant};

use arrayvec::ArrayVec;

use crate::cpu::Cpu;
use crate::game::{Ending, Game, Internals, MoveError, Outcome, PositionError, Reason, Rules, Seat, Turn};
use crate::seed::scale;

/// The most pieces that a player can have.
pub(crate) const MAX_PIECES: usize = 4;

impl Game for Position {
    type Move = Move;

    fn start(rules: &Rules) -> Self {
        Self::opening(Variant::of(rules))
    }

    fn parse(text: &str, rules: &Rules) -> Result<Self, PositionError> {
        position_text::parse(text, Variant::of(rules)).map_err(|cause| PositionError::new(text, cause))
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        move_text::parse(self, text).map_err(|cause| MoveError::new(text, cause))
    }

    #[inline(always)]
    fn seats(&self) -> usize {
        self.variant().players.into()
    }

    #[inline(always)]
    fn turn(&self) -> Turn {
        match self.winner() {
            Some(seat) => Turn::Over(Ending { outcome: Outcome::Win(seat), reason: Reason::Home }),
            None if self.must_throw() => Turn::Chance(self.mover()),
            None => Turn::Decide(self.mover()),
        }
    }

    #[inline(always)]
    fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        match self.turn() {
            Turn::Decide(_) => self.for_each_decision(visit),
            Turn::Chance(_) => self.variant().throws().iter().for_each(|&throw| visit(Move::thrown(throw))),
            Turn::Over(_) => {}
        }
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        match mv.origin() {
            Some(origin) => self.after_step(mv.throw(), origin),
            None => self.after_throw(mv.throw()),
        }
    }
}

impl Internals<Self> for Position {
    const HAS_CHANCE: bool = true;

    #[inline(always)]
    fn key(&self) -> u64 {
        self.hash()
    }

    #[inline(always)]
    fn reversible_plies(&self) -> usize {
        0
    }

    #[inline(always)]
    fn quiet_limit_reached(&self) -> bool {
        false
    }

    #[inline(always)]
    fn weight(&self, throw: Move) -> u32 {
        self.variant().weight(throw.throw())
    }

    #[inline(always)]
    fn random_move(&self, _: impl Cpu, bits: u64) -> Move {
        let bits = (bits >> 32) as u32;
        if self.must_throw() {
            return Move::thrown(self.variant().throw_at(scale(bits, TOTAL_WEIGHT)));
        }
        let mut moves = ArrayVec::<Move, { Throw::COUNT * MAX_PIECES }>::new();
        self.for_each_decision(|mv| moves.push(mv));
        moves[scale(bits, moves.len() as u32) as usize]
    }

    fn distance_to_win(&self, seat: Seat) -> u32 {
        self.team(seat).stations().into_iter().map(|at| board::steps_left(at, self.variant().finish)).sum()
    }

    fn describe(&self, mv: Move) -> String {
        move_text::describe(self, mv)
    }

    fn diagram(&self) -> String {
        diagram::draw(self)
    }
}
