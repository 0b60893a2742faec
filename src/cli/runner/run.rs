//! `yote-runner run`, `resume`, `join` and `merge`.

use std::path::PathBuf;

use super::flags::{BuildFlags, MatchFlags};
use super::{say, tell, warn};
use crate::arena::schedule::{Plan, Shard};
use crate::arena::{Error, Result, refuse};
use crate::cli::flags::SandboxFlags;
use crate::cli::progress;
use crate::report::Anchors;
use crate::runner::{self, Progress, RunOptions, Settings, Tournament, bots};
use crate::stats::Sprt;
use crate::system::folder_of;

/// A shard cannot know where its test stops.
const SHARDED_SPRT_GAMES: u64 = 200_000;

/// The arguments that `run.toml` fixes, besides `MatchFlags`.
const SETTINGS: &[&str] =
    &["bots", "games", "gauntlet", "lineups", "knockout", "sprt", "alpha", "beta", "anchor", "skip_broken"];

#[derive(clap::Args)]
pub(super) struct RunOptionFlags {
    /// How many games to play at once [default: as many as fill the cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// How many cores to fill, allowing for the bots' own Threads [default: all]
    #[arg(long, value_name = "N", conflicts_with = "threads", value_parser = clap::value_parser!(u16).range(1..=1024))]
    cores: Option<u16>,
    /// Record every dialogue with a bot in logs/ in the run's folder
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl RunOptionFlags {
    pub(super) fn run_options(&self) -> RunOptions {
        RunOptions {
            threads: self.threads,
            cores: self.cores.map(usize::from),
            log: self.log,
            sandbox: self.sandbox.options(),
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Run {
    /// A TOML file, an executable, a .py, C or C++ file, a folder of those, or a built-in bot: random, alphabeta,
    /// mcts, expectimax, easy, medium, hard or template [default: the game's two searches and random]
    #[arg(value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// Games for each pairing or line-up, rounded up to whole groups [default: 40, or no cap with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    flags: MatchFlags,
    /// The first bot meets the rest, who do not meet each other
    #[arg(long)]
    gauntlet: bool,
    /// Play only this many line-ups, chosen so that all bots play equally often
    #[arg(long, value_name = "N")]
    lineups: Option<u64>,
    /// Play a bracket, seeded in the bots' order; --games is then for each tie
    #[arg(long, conflicts_with_all = ["gauntlet", "lineups", "sprt", "shard"])]
    knockout: bool,
    /// Stop when it is clear whether the first bot leads the second by ELO0 or by ELO1, in normalized Elo
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The test's chance of accepting ELO1 when ELO0 holds [default: 0.05]
    #[arg(long, value_name = "A", requires = "sprt")]
    alpha: Option<f64>,
    /// Its chance of accepting ELO0 when ELO1 holds [default: 0.05]
    #[arg(long, value_name = "B", requires = "sprt")]
    beta: Option<f64>,
    /// Write every decision, with its position and score, to moves.csv
    #[arg(long)]
    record_moves: bool,
    /// Hold a bot at this rating, or at 0; may be repeated [default: the mean is 0]
    #[arg(long, value_name = "BOT[=ELO]")]
    anchor: Vec<String>,
    /// Leave out bots that cannot be read, built or started, and list them in the report
    #[arg(long)]
    skip_broken: bool,
    #[command(flatten)]
    build: BuildFlags,
    /// Play the Ith of N shares, for 'merge'; needs --seed
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The folder for the results [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play the run that this run.toml describes again
    #[arg(long, value_name = "FILE", conflicts_with_all = MatchFlags::ids_and(SETTINGS))]
    config: Option<PathBuf>,
    /// With --config: play although the program or a bot has changed
    #[arg(long, requires = "config")]
    force: bool,
    #[command(flatten)]
    run_options: RunOptionFlags,
}

impl Run {
    pub(super) fn run(self) -> Result<()> {
        let (out, run_options) = (self.out.as_deref(), self.run_options.run_options());
        let tournament = match &self.config {
            Some(path) => {
                let path = if path.is_dir() { path.join("run.toml") } else { path.clone() };
                let mut stored = Settings::read(&path)?;
                stored.schedule.shard = self.shard.or(stored.schedule.shard);
                stored.record_moves |= self.record_moves;
                Tournament::repeat(stored, folder_of(&path), out, run_options, self.force)?
            }
            None => Tournament::begin(self.settings()?, out, run_options, self.skip_broken)?,
        };
        play(tournament, run_options)
    }

    fn settings(&self) -> Result<Settings> {
        if self.shard.is_some() && self.flags.seed.is_none() {
            refuse!("--shard needs a --seed, the same for every shard");
        }
        let sandbox = self.run_options.sandbox.options();
        let config = sandbox.apply(&self.flags.config()?);
        let mut loaded = match self.bots.is_empty() {
            true => self.build.gather(&bots::standard(&config), sandbox)?,
            false => self.build.gather(&self.bots, sandbox)?,
        };
        loaded.hold_to(&config);
        warn(std::mem::take(&mut loaded.warnings));
        let faults = loaded.faults();
        if !faults.is_empty() && (!self.skip_broken || loaded.bots.len() < config.seats()) {
            let hint = if self.skip_broken { "" } else { "\n--skip-broken leaves out what cannot play" };
            refuse!("{}{hint}", faults.join("\n"));
        }
        warn(faults.iter().filter_map(|fault| Some(fault.lines().next()?.into())));
        let games = self.games.unwrap_or(match (self.sprt, self.shard) {
            (None, _) => Plan::STANDARD_GAMES,
            (Some(_), None) => Plan::ENDLESS,
            (Some(_), Some(_)) => SHARDED_SPRT_GAMES,
        });
        let Self { gauntlet, lineups, shard, knockout, .. } = *self;
        let plan = Plan { gauntlet, lineups, shard, knockout, ..Plan::round_robin(games) };
        let mut settings = Settings::new(Vec::new(), config, plan);
        (settings.skipped, settings.bots) = (loaded.skipped(), loaded.bots);
        settings.sprt = self.sprt.map(|sprt| sprt.to_string());
        (settings.alpha, settings.beta, settings.record_moves) = (self.alpha, self.beta, self.record_moves);
        settings.anchor = Anchors::new(&self.anchor);
        Ok(settings)
    }
}

#[derive(clap::Args)]
pub(super) struct Resume {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Extend the run to this many games for each pairing or line-up
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Go on although a bot has changed, or games.csv has lost games that cannot be repeated
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    run_options: RunOptionFlags,
}

impl Resume {
    pub(super) fn run(self) -> Result<()> {
        let run_options = self.run_options.run_options();
        play(Tournament::resume(&self.folder, self.games, run_options, self.force)?, run_options)
    }
}

#[derive(clap::Args)]
pub(super) struct Join {
    /// The run's folder, which is left as it is
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The late entrants, named as for 'run'
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<PathBuf>,
    /// The folder for the larger run
    #[arg(long, value_name = "OTHER")]
    out: PathBuf,
    #[command(flatten)]
    build: BuildFlags,
    /// Also extend the run to this many games for each pairing or line-up
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Go on although a bot has changed, or games.csv has lost games that cannot be repeated
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    run_options: RunOptionFlags,
}

impl Join {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.build.gather(&self.bots, self.run_options.sandbox.options())?;
        loaded.check_whole()?;
        let more = (loaded, self.games);
        let run_options = self.run_options.run_options();
        play(Tournament::join(&self.folder, more, &self.out, run_options, self.force)?, run_options)
    }
}

#[derive(clap::Args)]
pub(super) struct Merge {
    /// The folder of every shard
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Merge although a bot differs between the shards
    #[arg(long)]
    force: bool,
}

impl Merge {
    pub(super) fn run(self) -> Result<()> {
        summarize(runner::merge(&self.shards, &self.out, self.force)?)
    }
}

fn summarize((summary, written): (String, Result<()>)) -> Result<()> {
    say(summary);
    written
}

fn play(mut tournament: Tournament, run_options: RunOptions) -> Result<()> {
    warn(tournament.take_warnings());
    say(tournament.heading());
    let (played, cap) = tournament.games();
    let bar = cap
        .map_or_else(|| progress::counter("games"), |cap| progress::bar(cap, "games"))
        .with_position(played);
    bar.reset_eta();
    let outcome = tournament.play(&mut |Progress { tally, planned, is_checkpoint, warnings }| {
        if !warnings.is_empty() {
            bar.suspend(|| warn(warnings));
        }
        if !bar.is_hidden() {
            bar.set_length(planned);
            bar.set_position(tally.games());
            bar.set_message(tally.llr_line().unwrap_or_default());
        } else if is_checkpoint {
            let of = cap.map(|_| format!(" of {planned}")).unwrap_or_default();
            let llr = tally.llr_line().map(|line| format!(", {line}")).unwrap_or_default();
            tell(format_args!("{}{of} games{llr}", tally.games()));
        }
    });
    bar.finish_and_clear();
    warn(tournament.take_warnings());
    // After a failed write, the tally may be ahead of the file.
    let outcome = match outcome {
        Err(Error::Write { .. }) => outcome,
        _ => outcome.and(summarize(tournament.publish())),
    };
    if outcome.is_err() {
        let folder = tournament.path().to_string_lossy();
        let folder = shlex::try_quote(&folder).unwrap_or_default();
        let trust = if run_options.sandbox.trust { " --trust" } else { "" };
        tell(format_args!("The finished games are kept. To go on: yote-runner resume {folder}{trust}"));
    }
    outcome
}
