//! Nim with one heap: take one, two or three stones, and whoever takes the last one wins.

use std::fmt;

use crate::cpu::Cpu;
use crate::game::{
    Ending, Game, Internals, MoveError, Outcome, PositionError, Reason, RuleOption, Rules, Seat, Turn,
};
use crate::search::mcts::{Duel, Mcts, Rollout, Settings};
use crate::search::{EngineError, Options, Random, Search, SearchName, Searchable};

pub(crate) const RULE_OPTIONS: &[RuleOption] = &[RuleOption::spin("Stones", 13, 1, 99)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    stones: u16,
    mover: Seat,
}

impl Position {
    fn waiter(&self) -> Seat {
        Seat::at(1 - self.mover.index())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.stones, self.mover.index() + 1)
    }
}

impl Game for Position {
    type Move = u16;

    fn start(rules: &Rules) -> Self {
        Self { stones: rules.number("Stones"), mover: Seat::P1 }
    }

    fn parse(text: &str, _: &Rules) -> Result<Self, PositionError> {
        match text.split_once('/').map(|(stones, mover)| (stones.parse(), mover.parse::<usize>())) {
            Some((Ok(stones), Ok(mover @ (1 | 2)))) => Ok(Self { stones, mover: Seat::at(mover - 1) }),
            _ => Err(PositionError::new(text, "expected STONES/SEAT")),
        }
    }

    fn parse_move(&self, text: &str) -> Result<u16, MoveError> {
        let taken = text.parse().ok().filter(|taken| self.moves().contains(taken));
        taken.ok_or_else(|| MoveError::new(text, "take one to three of the stones"))
    }

    fn seats(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        match self.stones {
            0 => Turn::Over(Ending { outcome: Outcome::Win(self.waiter()), reason: Reason::Captured }),
            _ => Turn::Decide(self.mover),
        }
    }

    fn for_each_move(&self, visit: impl FnMut(u16)) {
        (1..=self.stones.min(3)).for_each(visit);
    }

    fn play(&self, taken: u16) -> Self {
        Self { stones: self.stones - taken, mover: self.waiter() }
    }
}

impl Internals<Self> for Position {
    const HAS_CHANCE: bool = false;

    fn key(&self) -> u64 {
        u64::from(self.stones) << 1 | self.mover.index() as u64
    }

    fn reversible_plies(&self) -> usize {
        0
    }

    fn quiet_limit_reached(&self) -> bool {
        false
    }

    fn weight(&self, _: u16) -> u32 {
        1
    }

    fn random_move(&self, _: impl Cpu, bits: u64) -> u16 {
        1 + (bits % u64::from(self.stones.min(3))) as u16
    }

    fn distance_to_win(&self, _: Seat) -> u32 {
        self.stones.into()
    }

    fn describe(&self, taken: u16) -> String {
        format!("take {taken}")
    }

    fn diagram(&self) -> String {
        "o".repeat(self.stones.into())
    }
}

impl Searchable for Position {
    const GRADES: [i64; 2] = [1000, 2500];

    fn build_search(options: &Options, _: &mut Vec<String>) -> Result<Box<dyn Search<Self>>, EngineError> {
        let Options { hash, exploration, seed, .. } = *options;
        Ok(match options.search {
            SearchName::Random => Box::new(Random::new(seed)),
            _ => Box::new(Mcts::new(Rollout::<Duel>::new(), Settings { hash, exploration, seed })?),
        })
    }

    fn has_the_rules_of(&self, _: &Self) -> bool {
        true
    }
}
