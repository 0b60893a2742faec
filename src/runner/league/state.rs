//! A running league: what it was asked for, what it knows, and what it tells.

use std::collections::HashSet;
use std::path::PathBuf;

use super::intake::Intake;
use super::roster::Roster;
use crate::runner::bots::BuildOptions;
use crate::runner::{RunOptions, Settings};

/// What one `league` command asks for. What it leaves out stays as the league has it.
pub(crate) struct Request {
    pub(crate) class: PathBuf,
    pub(crate) out: PathBuf,
    pub(crate) games: Option<u64>,
    pub(crate) board: Option<String>,
    pub(crate) anchors: Vec<String>,
    pub(crate) watch: bool,
    /// Whether to go on although `games.csv` has lost games.
    pub(crate) force: bool,
    pub(crate) run_options: RunOptions,
    pub(crate) build: BuildOptions,
}

pub(crate) enum Event {
    Note(String),
    Warning(String),
    /// The games among the present entrants.
    Progress {
        played: u64,
        planned: u64,
    },
    /// The league is up to date, or was stopped.
    Summary(String),
}

pub(super) struct League<'a> {
    pub(super) request: Request,
    pub(super) settings: Settings,
    pub(super) intake: Intake,
    pub(super) roster: Roster,
    /// Whether the groups that are scheduled and not begun must be chosen again.
    pub(super) is_plan_stale: bool,
    /// The warnings that were given, since each change of the entries would bring them again.
    pub(super) told: HashSet<String>,
    pub(super) show: &'a mut dyn FnMut(Event),
}

impl League<'_> {
    pub(super) fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        warnings.into_iter().for_each(|warning| (self.show)(Event::Warning(warning)));
    }
}
