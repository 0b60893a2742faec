//! The rule options of Yut Nori, and the odds that follow from them.

use super::Throw;
use super::options::Finish;
use crate::game::Rules;

/// The sum of the throws' weights.
pub const TOTAL_WEIGHT: u32 = 625;

/// Without and with `BackDo`, for sticks that land flat side up three times in five.
const WEIGHTS: [[u32; Throw::COUNT]; 2] = [[96, 216, 216, 81, 16, 0], [72, 216, 216, 81, 16, 24]];

/// The rule options that Yut Nori reads, small enough to travel in every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub players: u8,
    pub pieces: u8,
    pub back_do: bool,
    pub finish: Finish,
    pub customs: Customs,
}

/// `DoubleThrow`, `Shortcuts` and `Retrace`. They share a byte, which keeps a position to 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Customs(u8);

impl Customs {
    pub fn new(double_throw: bool, optional_shortcuts: bool, retrace: bool) -> Self {
        Self(u8::from(double_throw) | u8::from(optional_shortcuts) << 1 | u8::from(retrace) << 2)
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::of(&Rules::default())
    }
}

impl Variant {
    pub fn of(rules: &Rules) -> Self {
        Self {
            players: rules.number("Players") as u8,
            pieces: rules.number("Pieces") as u8,
            back_do: rules.is_on("BackDo"),
            finish: [Finish::Reach, Finish::Pass][usize::from(rules.number("Finish"))],
            customs: Customs::new(
                rules.is_on("DoubleThrow"),
                rules.is_on("Shortcuts"),
                rules.is_on("Retrace") && rules.is_on("BackDo"),
            ),
        }
    }

    #[inline(always)]
    pub(crate) fn double_throw(self) -> bool {
        self.customs.0 & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn optional_shortcuts(self) -> bool {
        self.customs.0 & 2 != 0
    }

    /// Whether stacks are marked, which takes both `Retrace` and `BackDo`.
    #[inline(always)]
    pub(crate) fn retrace(self) -> bool {
        self.customs.0 & 4 != 0
    }

    /// The throws that can come up.
    #[inline(always)]
    pub fn throws(self) -> &'static [Throw] {
        &Throw::ALL[..Throw::COUNT - usize::from(!self.back_do)]
    }

    #[inline(always)]
    pub(crate) fn weight(self, throw: Throw) -> u32 {
        WEIGHTS[usize::from(self.back_do)][throw as usize]
    }

    #[inline(always)]
    pub fn probability(self, throw: Throw) -> f32 {
        self.weight(throw) as f32 * (1.0 / TOTAL_WEIGHT as f32)
    }

    /// The throw that a ticket below `TOTAL_WEIGHT` draws.
    #[inline(always)]
    pub fn throw_at(self, ticket: u32) -> Throw {
        let (mut passed, mut bound) = (0, 0);
        for &throw in &Throw::ALL[..Throw::COUNT - 1] {
            bound += self.weight(throw);
            passed += usize::from(ticket >= bound);
        }
        Throw::ALL[passed]
    }

    /// Whether a capture made with `throw` earns another throw.
    #[inline(always)]
    pub(crate) fn rewards_capture(self, throw: Throw) -> bool {
        self.double_throw() || !throw.repeats()
    }
}
