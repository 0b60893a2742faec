//! Matches: players, a referee and a schedule. Games go in and results come out, as values.
//!
//! [`Match`] seats your own [`Player`]s beside the built-in engine. It prints nothing, writes no
//! file and installs no handler.

mod adjudication;
pub(crate) mod as_text;
mod assist;
mod audit;
pub(crate) mod bot;
mod client;
mod config;
mod error;
pub(crate) mod fingerprints;
mod idle;
pub(crate) mod knockout;
mod limit;
mod lineups;
mod matches;
mod open_group;
pub(crate) mod openings;
pub(crate) mod pairing;
pub(crate) mod players;
mod pool;
pub(crate) mod queue;
pub(crate) mod record;
mod referee;
mod remote;
pub(crate) mod repeats;
mod results;
mod sandbox;
pub(crate) mod schedule;
mod scheduler;
mod seat;
mod suspend;
pub(crate) mod tally;
mod timer;

pub(crate) use adjudication::Adjudication;
pub(crate) use assist::Assist;
pub(crate) use audit::Check;
pub(crate) use bot::Bot;
pub(crate) use client::{Declared, Meter};
pub(crate) use config::{MatchConfig, SandboxOptions};
pub(crate) use error::{Error, Result, refuse};
pub use limit::Limit;
pub(crate) use limit::TimeControl;
pub use matches::{Match, MatchError};
pub(crate) use openings::Openings;
pub use players::{Player, PlayerError};
pub(crate) use pool::Extras;
pub use record::Forfeit;
pub use results::{Forfeited, PlayedGame, Results};
pub(crate) use sandbox::Sandbox;
pub(crate) use scheduler::{Arena, Group, search_threads};
pub(crate) use suspend::SuspendDetector;
pub(crate) use tally::MAX_BOTS;
pub use tally::Record;
#[cfg(feature = "python")]
pub(crate) use {
    adjudication::{Forecasts, Trust},
    remote::Remote,
    timer::Load,
};
