//! An Elo figure with its 95% interval, which may have no end on a side.

use std::fmt;

use super::cell::decimal;
use crate::stats::{Difference, Rating};

#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub(super) elo: f64,
    pub(super) error95: f64,
    /// Whether the games set no limit below, and above.
    pub(super) open: [bool; 2],
}

impl From<Rating> for Interval {
    fn from(Rating { elo, error95, unbounded_below, unbounded_above, .. }: Rating) -> Self {
        Self { elo, error95, open: [unbounded_below, unbounded_above] }
    }
}

impl From<Difference> for Interval {
    fn from(Difference { elo, error95, prior, .. }: Difference) -> Self {
        Self { elo, error95, open: [prior && elo < 0.0, prior && elo > 0.0] }
    }
}

impl Interval {
    /// The cell of the column `unbounded`.
    pub(super) fn unbounded(self) -> &'static str {
        match self.open {
            [false, false] => "",
            [true, false] => "below",
            [false, true] => "above",
            [true, true] => "both",
        }
    }

    /// Such as `21.5`, or `-310.2/+∞`.
    pub(super) fn margin(self) -> String {
        let width = decimal(self.error95, 1);
        let [below, above] = self.open.map(|open| if open { "∞" } else { &width });
        if self.open == [false; 2] { width } else { format!("-{below}/+{above}") }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.open == [false; 2] { "± " } else { "" };
        write!(f, "{} {sign}{}", decimal(self.elo, 1), self.margin())
    }
}
