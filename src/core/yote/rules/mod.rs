//! The rules and notation of Yote, in both variants and with every house rule.

pub mod board;
mod generate;
pub mod move_set;
mod move_text;
mod moves;
mod options;
mod parts;
mod position;
mod position_text;
mod random;
#[cfg(test)]
pub(crate) mod tests;

pub use board::Square;
pub use moves::{Move, Removal};
pub(crate) use options::{Blocked, RULE_OPTIONS};
pub use parts::Parts;
pub use position::Position;
pub use position::{HouseRules, PIECES};

use crate::cpu::{Cpu, with_cpu};
use crate::game::{Game, HAND, Internals, MoveError, PositionError, Rules, Seat, Turn};

impl Game for Position {
    type Move = Move;

    fn start(rules: &Rules) -> Self {
        Self::from_parts(HouseRules::of(rules), [0, 0], [PIECES, PIECES], Seat::P1, 0)
    }

    fn parse(text: &str, rules: &Rules) -> Result<Self, PositionError> {
        position_text::parse(text, HouseRules::of(rules)).map_err(|cause| PositionError::new(text, cause))
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        move_text::parse(self, text).map_err(|cause| MoveError::new(text, cause))
    }

    #[inline(always)]
    fn seats(&self) -> usize {
        2
    }

    #[inline(always)]
    fn turn(&self) -> Turn {
        self.ending().map_or(Turn::Decide(self.mover()), Turn::Over)
    }

    #[inline(always)]
    fn for_each_move(&self, visit: impl FnMut(Move)) {
        if self.ending().is_none() {
            self.for_each_live_move(visit);
        }
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        self.after(mv)
    }

    fn perft(&self, depth: u32) -> u64 {
        with_cpu!(cpu => generate::perft(cpu, self, depth))
    }
}

impl Internals<Self> for Position {
    const HAS_CHANCE: bool = false;

    #[inline(always)]
    fn key(&self) -> u64 {
        self.hash()
    }

    #[inline(always)]
    fn reversible_plies(&self) -> usize {
        self.quiet().into()
    }

    #[inline(always)]
    fn quiet_limit_reached(&self) -> bool {
        self.quiet() >= self.rules().quiet_limit
    }

    fn weight(&self, _: Move) -> u32 {
        1
    }

    #[inline(always)]
    fn random_move(&self, cpu: impl Cpu, bits: u64) -> Move {
        random::pick(cpu, self, bits).to_move()
    }

    fn distance_to_win(&self, seat: Seat) -> u32 {
        if seat == self.mover() { self.their_pieces() } else { self.our_pieces() }
    }

    fn describe(&self, mv: Move) -> String {
        move_text::describe(mv)
    }

    fn places(&self, seat: Seat) -> Vec<String> {
        let hand = (0..self.in_hand(seat)).map(|_| HAND.into());
        self.squares(seat).map(|square| square.to_string()).chain(hand).collect()
    }

    fn origin(&self, mv: Move) -> Option<String> {
        match mv.parts() {
            Parts::Place { .. } => Some(HAND.into()),
            Parts::Step { from, .. } | Parts::Jump { from, .. } => Some(from.to_string()),
            Parts::Pass => None,
        }
    }

    fn diagram(&self) -> String {
        position_text::diagram(self)
    }
}
