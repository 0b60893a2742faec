//! Tournaments as users have them: bot files and run folders.

pub(crate) mod bots;
pub(crate) mod check;
#[cfg(feature = "python")]
mod embedded;
mod folder;
pub(crate) mod league;
mod locations;
mod merge;
mod participants;
mod refresh;
mod settings;
mod tournament;
mod upgrades;
mod versions;
#[cfg(feature = "python")]
pub(crate) mod worker;
mod writer;

pub(crate) use merge::merge;
#[cfg(feature = "python")]
pub(crate) use participants::NOT_REPEATABLE;
pub(crate) use participants::RunOptions;
pub(crate) use settings::Settings;
pub(crate) use tournament::Tournament;
pub(crate) use writer::Progress;
