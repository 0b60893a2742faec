//! `yote-runner tune`.

use std::path::PathBuf;

use super::flags::MatchFlags;
use crate::arena::Result;
use crate::cli::flags::{SandboxFlags, ThreadFlag};
use crate::cli::output::{say, tell, warn};
use crate::cli::progress;
use crate::runner::bots;
use crate::studies::tune::{Plan, Tuning};

/// The arguments that `tune.toml` fixes, besides `MatchFlags`.
const SETTINGS: &[&str] = &["bot", "vary", "out", "games", "batch", "rate"];

#[derive(clap::Args)]
pub(in crate::cli) struct Tune {
    /// The bot to improve
    #[arg(value_name = "BOT", required_unless_present = "resume")]
    bot: Option<PathBuf>,
    /// A numeric option; give several, or list them with commas. The built-in engine's parameters (see
    /// 'yote-engine params') need only their names
    #[arg(
        long,
        value_name = "NAME=LOW..HIGH[:START[:STEP]]",
        value_delimiter = ',',
        required_unless_present = "resume"
    )]
    vary: Vec<String>,
    /// The folder for tune.csv, tune.svg and the tuned bot, tuned.toml
    #[arg(long, value_name = "DIR", required_unless_present = "resume")]
    out: Option<PathBuf>,
    /// Games in all
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// Games in each iteration, which is the most that run at once
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    batch: u64,
    /// How many steps a value moves for each game won, at the end [default: 50 / games, at most 0.04]
    #[arg(long, value_name = "R")]
    rate: Option<f64>,
    #[command(flatten)]
    config: MatchFlags,
    /// Go on with the tuning in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = MatchFlags::ids_and(SETTINGS))]
    resume: Option<PathBuf>,
    /// With --resume: go on although the bot has changed
    #[arg(long, requires = "resume")]
    force: bool,
    #[command(flatten)]
    threads: ThreadFlag,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl Tune {
    pub(super) fn run(self) -> Result<()> {
        let folder = self.resume.or(self.out).unwrap_or_default();
        let sandbox = self.sandbox.options();
        let mut tuning = match self.bot {
            Some(bot) => {
                let plan = Plan::new(
                    bots::load_single(bot, sandbox.trust)?,
                    &self.vary,
                    sandbox.apply(&self.config.config()?),
                    self.games,
                    self.batch,
                    self.rate,
                )?;
                Tuning::begin(plan, &folder, self.threads.count())?
            }
            None => Tuning::resume(&folder, self.threads.count(), sandbox, self.force)?,
        };
        say(tuning.heading());
        let (played, planned) = tuning.games();
        let bar = progress::bar(planned, "games").with_position(played);
        bar.reset_eta();
        let outcome = tuning.play(&mut |games| bar.set_position(games));
        bar.finish_and_clear();
        tuning.check_duplicates()?;
        warn(tuning.warnings());
        let outcome = outcome.and(tuning.publish().map(say));
        if outcome.is_err() {
            let folder = folder.to_string_lossy();
            let folder = shlex::try_quote(&folder).unwrap_or_default();
            let trust = if sandbox.trust { " --trust" } else { "" };
            tell(format_args!(
                "The finished iterations are kept. To go on: yote-runner tune --resume {folder}{trust}"
            ));
        }
        outcome
    }
}
