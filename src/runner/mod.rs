//! Tournaments as users have them: bot files and run folders.

pub(crate) mod bots;
pub(crate) mod check;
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
mod watch;
mod writer;

pub(crate) use merge::merge;
pub(crate) use participants::RunOptions;
pub(crate) use settings::Settings;
pub(crate) use tournament::Tournament;
pub(crate) use writer::Progress;
