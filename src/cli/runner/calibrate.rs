//! `yote-runner calibrate`.

use std::path::PathBuf;

use super::flags::MatchFlags;
use crate::arena::{Error, Result, refuse};
use crate::cli::flags::{SandboxFlags, ThreadFlag};
use crate::cli::output::{say, tell, warn};
use crate::runner::bots;
use crate::studies::Range;
use crate::studies::calibrate::{self, Calibrated, Calibration, Target};

const USUAL_PRECISION: u16 = 20;
const USUAL_GAMES: u32 = 50_000;
/// The arguments that an unfinished calibration fixes, besides `MatchFlags`.
const SETTINGS: &[&str] = &["bot", "against", "vary", "target", "out"];

#[derive(clap::Args)]
pub(in crate::cli) struct Calibrate {
    /// The bot to adjust
    #[arg(value_name = "BOT", required_unless_present = "resume")]
    bot: Option<PathBuf>,
    /// The reference, which fills every other seat
    #[arg(long, value_name = "BOT", required_unless_present = "resume")]
    against: Option<PathBuf>,
    /// A numeric option, or nodes, depth or movetime. Without a decimal point, only whole numbers are tried
    #[arg(long, value_name = "NAME=LOW..HIGH", value_parser = named_range, required_unless_present = "resume")]
    vary: Option<(String, Range)>,
    /// The result to reach, such as score=0.7, win=50%, loss=0.1 or elo=-150
    #[arg(long, value_name = "score|win|loss|elo=X", required_unless_present = "resume")]
    target: Option<Target>,
    /// The bot file to write; the bot is named after it
    #[arg(long, value_name = "FILE", required_unless_present = "resume")]
    out: Option<PathBuf>,
    /// Stop when the result is known to within this, at 95%. Half as much takes four times the games
    /// [default: 20]
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..=200))]
    precision: Option<u16>,
    /// The most games to play [default: 50000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    config: MatchFlags,
    /// Go on with the stopped calibration whose --out was this, as giving its command again does
    #[arg(long, value_name = "FILE", conflicts_with_all = MatchFlags::ids_and(SETTINGS))]
    resume: Option<PathBuf>,
    /// Go on although a bot has changed
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: ThreadFlag,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

fn named_range(text: &str) -> Result<(String, Range), String> {
    let (name, range) = text.split_once('=').ok_or("write NAME=LOW..HIGH, such as nodes=10..100000")?;
    Ok((name.trim().into(), range.parse()?))
}

impl Calibrate {
    pub(super) fn run(self) -> Result<()> {
        let out = self.resume.as_deref().map(calibrate::bot_file).or(self.out.clone()).unwrap_or_default();
        let earlier = Calibration::unfinished(&out)?;
        let verb = if earlier.is_some() { "Going on with calibrating" } else { "Calibrating" };
        let mut calibration = match (self.described()?, earlier) {
            (Some(mut described), Some(earlier)) => {
                described.config.seed = self.config.seed.unwrap_or(earlier.config.seed);
                described
            }
            (Some(calibration), None) | (None, Some(calibration)) => calibration,
            (None, None) => refuse!("there is no unfinished calibration of {}", out.display()),
        };
        calibration.config = self.sandbox.options().apply(&calibration.config);
        calibration.precision = self.precision.unwrap_or(calibration.precision);
        calibration.most_games = self.games.unwrap_or(calibration.most_games);
        say(format_args!("{verb} {}", calibration.heading()));
        let mut report = |games, batch| tell(format_args!("{games:>7} games  {batch}"));
        let outcome = calibration.run(&out, self.threads.count(), self.force, &mut report);
        if matches!(outcome, Err(Error::Interrupted)) {
            tell("The games are kept. To go on, give the same command again.");
        }
        let Calibrated { summary, warnings } = outcome?;
        warn(warnings);
        say(summary);
        Ok(())
    }

    /// What the arguments describe, unless they only say to resume.
    fn described(&self) -> Result<Option<Calibration>> {
        let Self {
            bot: Some(bot),
            against: Some(against),
            vary: Some((name, range)),
            target: Some(target),
            ..
        } = self
        else {
            return Ok(None);
        };
        let calibration = Calibration {
            format: Calibration::FORMAT,
            bot: bots::load_single(bot, self.sandbox.options().trust)?,
            reference: bots::load_single(against, self.sandbox.options().trust)?,
            name: name.clone(),
            range: *range,
            target: *target,
            precision: USUAL_PRECISION,
            most_games: USUAL_GAMES,
            config: self.config.config()?,
            hashes: Default::default(),
        };
        calibration.check_effect().map(|()| Some(calibration))
    }
}
