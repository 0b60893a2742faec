//! The flags of every command that plays games.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::arena::{Adjudication, Error, Limit, MatchConfig, Openings, Result, SandboxOptions, TimeControl};
use crate::cli::flags::RuleFlags;
use crate::game::Rules;
use crate::runner::bots::{self, BuildOptions, Loaded};

#[derive(clap::Args)]
pub(super) struct BuildFlags {
    /// How long the build of one entry may take
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds, default_value = "120")]
    build_timeout: u64,
}

impl BuildFlags {
    pub(super) fn options(&self, sandbox: SandboxOptions) -> BuildOptions {
        let timeout = Duration::from_millis(self.build_timeout.min(u32::MAX.into()));
        BuildOptions {
            timeout,
            // A compiler needs more than a small limit for bots would give it.
            memory_mib: sandbox.memory_mib.unwrap_or(0).max(BuildOptions::default().memory_mib),
            trust: sandbox.trust,
            announce: |name| super::tell(format_args!("building {name}")),
        }
    }

    /// Finds and builds the bots that `specs` name.
    pub(super) fn gather(&self, specs: &[impl AsRef<Path>], sandbox: SandboxOptions) -> Result<Loaded> {
        let mut loaded = bots::gather(specs, &self.options(sandbox))?;
        super::warn(std::mem::take(&mut loaded.warnings));
        Ok(loaded)
    }
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub(super) struct LimitFlags {
    /// Nodes for each move; for MCTS, simulations [default: 2000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search depth for each move
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// A game clock in seconds, such as 10+0.1
    #[arg(long, value_name = "SECONDS+INC")]
    clock: Option<TimeControl>,
}

impl LimitFlags {
    pub(super) fn limit(&self) -> Option<Limit> {
        let Self { nodes, depth, movetime, clock } = *self;
        Some(Limit { nodes, depth, movetime, clock }).filter(|limit| !limit.is_empty())
    }
}

#[derive(clap::Args)]
struct AdjudicationFlags {
    /// End a game early when the bots' scores have long agreed on a draw or a win
    #[arg(long)]
    adjudicate: bool,
    /// A draw needs this many level scores in a row, with no placement or capture; 0 for never
    #[arg(long, value_name = "N", requires = "adjudicate", default_value_t = Adjudication::STANDARD.draw_plies)]
    draw_plies: u32,
    /// The largest lead that is level
    #[arg(long, value_name = "CP", requires = "adjudicate", default_value_t = Adjudication::STANDARD.draw_score)]
    draw_score: u32,
    /// A win needs this many winning scores in a row; 0 for never
    #[arg(long, value_name = "N", requires = "adjudicate", default_value_t = Adjudication::STANDARD.win_plies)]
    win_plies: u32,
    /// The least lead that is winning in Yote
    #[arg(long, value_name = "CP", requires = "adjudicate", default_value_t = Adjudication::STANDARD.win_score)]
    win_score: u32,
    /// The least chance that is winning in Yut Nori
    #[arg(long, value_name = "P", requires = "adjudicate", default_value_t = Adjudication::STANDARD.win_chance)]
    win_chance: f64,
}

impl AdjudicationFlags {
    fn rule(&self) -> Option<Adjudication> {
        let Self { adjudicate, draw_plies, draw_score, win_plies, win_score, win_chance } = *self;
        adjudicate.then_some(Adjudication { draw_plies, draw_score, win_plies, win_score, win_chance })
    }
}

#[derive(clap::Args)]
pub(super) struct DeadlineFlags {
    /// How far a bot may overrun a movetime or its clock before it forfeits [default: 250]
    #[arg(long, value_name = "MS")]
    margin: Option<u64>,
    /// How long an outside engine may take over a move that is limited by nodes or depth [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
    timeout: Option<u64>,
    /// How long an outside engine may take to answer 'ugi' or 'isready' [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
    startup_timeout: Option<u64>,
}

fn milliseconds(seconds: &str) -> Result<u64, &'static str> {
    match seconds.parse::<f64>() {
        Ok(seconds @ 0.001..) => Ok((seconds * 1000.0).round() as u64),
        _ => Err("it takes a number of seconds, 0.001 or more"),
    }
}

impl DeadlineFlags {
    pub(super) fn apply(&self, config: MatchConfig) -> MatchConfig {
        MatchConfig {
            margin_ms: self.margin.unwrap_or(config.margin_ms),
            timeout_ms: self.timeout.unwrap_or(config.timeout_ms),
            startup_ms: self.startup_timeout.unwrap_or(config.startup_ms),
            ..config
        }
    }
}

/// The rules, the limit, the seed, the openings and the deadlines.
#[derive(clap::Args)]
pub(crate) struct MatchFlags {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limit: LimitFlags,
    /// The seed of all openings, throws and bots [default: a fresh one, printed]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// A file with a position or a move list on each line, a shipped book's name, or 'startpos'
    /// [default: four random placements in Yote, the start in Yut Nori]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    deadlines: DeadlineFlags,
    #[command(flatten)]
    adjudication: AdjudicationFlags,
}

impl MatchFlags {
    /// The ids of these flags and of `others`: all that a stored file of settings fixes.
    pub(crate) fn ids_and(others: &[&'static str]) -> Vec<clap::Id> {
        let flags = <Self as clap::Args>::augment_args(clap::Command::new("match"));
        flags.get_arguments().map(|flag| flag.get_id().clone()).chain(others.iter().map(Into::into)).collect()
    }

    pub(crate) fn config(&self) -> Result<MatchConfig> {
        self.over(None)
    }

    /// What these flags say, and for all that they leave out, what is `stored` or else the default.
    pub(super) fn over(&self, stored: Option<&MatchConfig>) -> Result<MatchConfig> {
        let fresh = || MatchConfig::new(Rules::default(), Limit::STANDARD, MatchConfig::fresh_seed());
        let mut config = self.deadlines.apply(stored.cloned().unwrap_or_else(fresh));
        if self.rules.are_given() {
            config.rules = self.rules.rules()?;
        }
        config.limit = self.limit.limit().unwrap_or(config.limit);
        config.seed = self.seed.unwrap_or(config.seed);
        config.adjudication = self.adjudication.rule().or(config.adjudication);
        config.validate().map_err(Error::BadInput)?;
        if let Some(spec) = &self.openings {
            let mut warnings = Vec::new();
            config.openings = Openings::load(spec, &config.rules, &mut warnings)?;
            super::warn(warnings);
        }
        Ok(config)
    }
}
