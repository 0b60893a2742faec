//! The rules and notation of Yut Nori, for two to four players and with every rule option.

pub(crate) mod board;
mod diagram;
mod move_text;
mod moves;
mod options;
mod parts;
mod position;
mod position_text;
mod throw;
mod variant;

pub use moves::{Hand, Move};
pub use options::Finish;
pub(crate) use options::RULE_OPTIONS;
pub use parts::{Location, Parts};
pub use position::{Position, Team};
pub use throw::Throw;
pub use variant::{Customs, TOTAL_WEIGHT, Variant};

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
            Turn::Decide(_) => self.decisions().into_iter().for_each(visit),
            Turn::Chance(_) => self.variant().throws().iter().for_each(|&throw| visit(Move::thrown(throw))),
            Turn::Over(_) => {}
        }
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        match mv.departure() {
            Some(from) => self.after_step(mv.throw(), from),
            None => self.after_throw(mv.throw()),
        }
    }

    fn odds(&self) -> Vec<(Move, u32)> {
        let variant = self.variant();
        variant.throws().iter().map(|&throw| (Move::thrown(throw), variant.weight(throw))).collect()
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
        let moves = self.decisions();
        moves[scale(bits, moves.len() as u32) as usize]
    }

    fn distance_to_win(&self, seat: Seat) -> u32 {
        self.team(seat).stations().into_iter().map(|at| board::steps_left(at, self.variant().finish)).sum()
    }

    fn describe(&self, mv: Move) -> String {
        move_text::describe(self, mv)
    }

    fn places(&self, seat: Seat) -> Vec<String> {
        self.pieces(seat).map(Location::name).collect()
    }

    fn origin(&self, mv: Move) -> Option<String> {
        mv.departure().map(|from| Location::of(from.place()).name())
    }

    fn diagram(&self) -> String {
        diagram::draw(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;
    use crate::seed::Quick;

    #[test]
    fn throws_come_up_as_often_as_four_sticks_make_them() {
        const THROWS: u32 = 200_000;
        let flat_sides = |flat: i32, ways: f64| ways * 0.6f64.powi(flat) * 0.4f64.powi(4 - flat);
        // One of the four ways to throw a single flat side shows the marked stick.
        for (rules, marked) in [("yut", 0.0), ("yut BackDo=true", 1.0)] {
            let (start, mut rng, mut counts) =
                (Position::start(&rules.parse().unwrap()), Quick::new(1), [0u32; 6]);
            (0..THROWS).for_each(|_| counts[start.random_move(Portable, rng.next()).throw() as usize] += 1);
            let sticks = [(1, 4.0 - marked), (2, 6.0), (3, 4.0), (4, 1.0), (0, 1.0), (1, marked)];
            for (count, (flat, ways)) in counts.into_iter().zip(sticks) {
                let expected = flat_sides(flat, ways) * f64::from(THROWS);
                assert!((f64::from(count) - expected).abs() <= 4.0 * expected.sqrt(), "{rules}: {counts:?}");
            }
        }
    }

    #[test]
    fn steps_left_follow_the_route_that_each_piece_is_on() {
        for (rules, steps) in [("yut", 20 + 11 + 6), ("yut Finish=pass", 21 + 12 + 7)] {
            let position = Position::parse("0,5,10,h/22,h,h,h 1 - throw", &rules.parse().unwrap()).unwrap();
            assert_eq!(position.distance_to_win(Seat::P1), steps);
        }
    }
}
