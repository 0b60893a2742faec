//! The conditions that all games of a match share.

use std::time::Duration;

use rand::RngCore;
use serde::{Deserialize, Serialize};

use super::limit::LONGEST_MS;
use super::{Adjudication, Bot, Limit, Openings};
use crate::game::{Game, Internals, Rules};
use crate::games::with_game;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MatchConfig {
    #[serde(with = "super::as_text")]
    pub(crate) rules: Rules,
    #[serde(with = "wide_number")]
    pub(crate) seed: u64,
    /// How far a bot may overrun a movetime or its clock.
    pub(crate) margin_ms: u64,
    /// How long an outside engine may take over a move that is not timed.
    pub(crate) timeout_ms: u64,
    /// How long it may take to answer `ugi` or `isready`.
    pub(crate) startup_ms: u64,
    /// The most that an outside bot may hold, if not its share of the machine's.
    pub(crate) memory_mib: Option<u64>,
    /// Whether outside bots run with the user's rights. No file can say so.
    #[serde(skip)]
    pub(crate) trust: bool,
    pub(crate) openings: Openings,
    /// Whether all line-ups get the same random openings. Version 0.1.0 gave each its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) shared_openings: bool,
    /// For bots that have none of their own.
    pub(crate) limit: Limit,
    pub(crate) adjudication: Option<Adjudication>,
}

impl MatchConfig {
    pub(crate) const MARGIN_MS: u64 = 250;
    pub(crate) const TIMEOUT_MS: u64 = 30_000;
    pub(crate) const STARTUP_MS: u64 = 10_000;

    /// A match with the usual deadlines and random openings.
    pub(crate) fn new(rules: Rules, limit: Limit, seed: u64) -> Self {
        Self {
            rules,
            seed,
            margin_ms: Self::MARGIN_MS,
            timeout_ms: Self::TIMEOUT_MS,
            startup_ms: Self::STARTUP_MS,
            memory_mib: None,
            trust: false,
            openings: Openings::default(),
            shared_openings: true,
            limit,
            adjudication: None,
        }
    }

    /// A seed from the system, too long for a bot to guess the throws by trying.
    pub(crate) fn fresh_seed() -> u64 {
        rand::rng().next_u64() >> 1
    }

    /// An entrant's own limit may be stricter than the run's, and never looser.
    pub(crate) fn entrant_limit(&self, own: Limit) -> Limit {
        fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
            a.into_iter().chain(b).min()
        }
        let both = Limit {
            nodes: least(own.nodes, self.limit.nodes),
            depth: least(own.depth, self.limit.depth),
            movetime: least(own.movetime.map(|own| own.min(self.timeout_ms)), self.limit.movetime),
            ..self.limit
        };
        if both == self.limit { Limit::default() } else { both }
    }

    /// On a time limit, more threads than its rivals would give an entrant more thought. Says so if it asked for any.
    pub(crate) fn limit_threads(&self, entrant: &mut Bot) -> Option<String> {
        (self.limit.is_timed() && entrant.threads() > 1).then(|| {
            let threads = entrant.options.iter_mut().filter(|(name, _)| name.eq_ignore_ascii_case("Threads"));
            threads.for_each(|(_, value)| *value = "1".into());
            format!("{}: under a time limit every entrant has one thread", entrant.name)
        })
    }

    pub(crate) fn seats(&self) -> usize {
        with_game!(self.rules, G => G::start(&self.rules).seats())
    }

    pub(crate) fn has_chance(&self) -> bool {
        with_game!(self.rules, G => G::HAS_CHANCE)
    }

    pub(crate) fn sandbox(&self) -> SandboxOptions {
        SandboxOptions { trust: self.trust, memory_mib: self.memory_mib }
    }

    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms)
    }

    pub(crate) fn startup(&self) -> Duration {
        Duration::from_millis(self.startup_ms)
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        if self.margin_ms.max(self.timeout_ms).max(self.startup_ms) > LONGEST_MS {
            return Err("a margin or timeout can be at most a week".into());
        }
        self.limit.validate()?;
        self.adjudication.iter().try_for_each(Adjudication::validate)?;
        self.openings.validate(&self.rules)
    }
}

/// What the user has said about outside bots.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SandboxOptions {
    pub(crate) trust: bool,
    pub(crate) memory_mib: Option<u64>,
}

impl SandboxOptions {
    /// `config` under these options. A limit of memory that it has stays, unless another is given.
    pub(crate) fn apply(self, config: &MatchConfig) -> MatchConfig {
        MatchConfig { trust: self.trust, memory_mib: self.memory_mib.or(config.memory_mib), ..config.clone() }
    }
}

/// TOML's integers are signed, so a number that needs all 64 bits is stored as text.
mod wide_number {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(&number: &u64, to: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(number) {
            Ok(number) => to.serialize_i64(number),
            Err(_) => to.collect_str(&number),
        }
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<u64, D::Error> {
        let value = toml::Value::deserialize(from)?;
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse).map_err(D::Error::custom)
    }
}
