//! How long a bot may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::protocol::Limits;

use super::as_text::stored_as_text;
use crate::suggest::{excerpt, nearest};

/// A week. It keeps every deadline far from overflow.
pub(crate) const LONGEST_MS: u64 = 7 * 24 * 3600 * 1000;

/// A game clock, written `SECONDS+INCREMENT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub(crate) start_ms: u64,
    pub(crate) increment_ms: u64,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let milliseconds = |seconds: &str| {
            let exact = seconds.trim().parse::<f64>().ok()? * 1000.0;
            (0.0..=LONGEST_MS as f64).contains(&exact).then(|| exact.round() as u64)
        };
        let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (milliseconds(start), milliseconds(increment)) {
            (Some(start_ms @ 1..), Some(increment_ms)) => Ok(Self { start_ms, increment_ms }),
            _ => Err(format!(
                "clock cannot be '{}': it takes SECONDS+INCREMENT, such as 10+0.1, from 0.001 s to a week",
                excerpt(text)
            )),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.start_ms as f64 / 1000.0, self.increment_ms as f64 / 1000.0)
    }
}

stored_as_text!(TimeControl);

/// How long a player may think. The first part that is reached ends a search; the default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
    /// In milliseconds.
    pub(crate) movetime: Option<u64>,
    pub(crate) clock: Option<TimeControl>,
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

impl Limit {
    /// The limits of `go`, but for the clock, which changes with each move.
    pub(crate) fn without_clock(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.nodes, limits.depth, limits.movetime) = (self.nodes, self.depth, self.movetime);
        limits
    }

    pub(crate) const NAMES: [&str; 4] = ["nodes", "depth", "movetime", "clock"];
    /// The limit of a run that names none.
    pub(crate) const STANDARD: Self = Self::nodes(2000);

    /// So many nodes a move.
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), depth: None, movetime: None, clock: None }
    }

    /// A search to this depth.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// So long a move, in whole milliseconds.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(milliseconds(time)), ..Self::default() }
    }

    /// A clock for the whole game, which gains `increment` with each move.
    pub fn clock(start: Duration, increment: Duration) -> Self {
        let clock = TimeControl { start_ms: milliseconds(start), increment_ms: milliseconds(increment) };
        Self { clock: Some(clock), ..Self::default() }
    }

    /// Sets `nodes`, `depth`, `movetime` or `clock` as a bot file does, or says what is wrong.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let name = name.to_ascii_lowercase();
        let count = |most: u64| {
            let count = value.trim().parse().ok().filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| {
                format!("{name} cannot be '{}': it takes a whole number from 1 to {most}", excerpt(value))
            })
        };
        match name.as_str() {
            "nodes" => self.nodes = Some(count(1_000_000_000_000_000)?),
            "depth" => self.depth = Some(count(1000)? as u32),
            "movetime" => self.movetime = Some(count(LONGEST_MS)?),
            "clock" => self.clock = Some(value.parse()?),
            _ => {
                let nearest = nearest(&name, Self::NAMES).unwrap_or_default();
                return Err(format!("unknown limit '{}'; the nearest is '{nearest}'", excerpt(&name)));
            }
        }
        Ok(())
    }

    /// The name and value of each part that is set.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let [nodes, depth, movetime] =
            [self.nodes, self.depth.map(u64::from), self.movetime].map(|count| count.map(|n| n.to_string()));
        let values = [nodes, depth, movetime, self.clock.map(|clock| clock.to_string())];
        Self::NAMES.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?)))
    }

    /// Checks a limit that did not come through `set`.
    pub(crate) fn validate(&self) -> Result<(), String> {
        if self.is_empty() {
            return Err(format!("a limit needs one of {}", Self::NAMES.join(", ")));
        }
        self.parts().try_for_each(|(name, value)| Self::default().set(name, &value))
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.movetime.is_some() || self.clock.is_some()
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.parts().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" "),
        )
    }
}
