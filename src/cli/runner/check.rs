//! `yote-runner check`.

use std::path::PathBuf;

use super::flags::{BuildFlags, DeadlineFlags, LimitFlags};
use super::say;
use crate::arena::{Error, MatchConfig, Result, refuse};
use crate::cli::flags::{RuleFlags, SandboxFlags};
use crate::runner::bots::Problem;
use crate::runner::check::{self, Finding, Need};

/// How much of a dialogue is shown under a failure.
const LINES_SHOWN: usize = 14;
const WIDEST_LINE: usize = 150;

#[derive(clap::Args)]
#[command(mut_arg("nodes", |flag| flag.help("Nodes for each move [default: 200]")))]
pub(super) struct Check {
    /// A TOML file, an executable, a .py, C or C++ file, a folder of those, or a built-in bot
    #[arg(value_name = "BOT")]
    bot: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
    /// Also play this many whole games against 'random', and as many against itself [default: 2 if a limit is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    #[command(flatten)]
    limit: LimitFlags,
    #[command(flatten)]
    deadlines: DeadlineFlags,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let limit = self.limit.limit();
        let config = self.deadlines.apply(MatchConfig::new(
            self.rules.rules()?,
            limit.unwrap_or(check::SMALL_LIMIT),
            0,
        ));
        let config = self.sandbox.options().apply(&config);
        let loaded = self.build.gather(&[&self.bot], config.sandbox())?;
        if loaded.bots.is_empty() && loaded.left_out.iter().all(|entry| entry.cause.problem != Problem::Build)
        {
            loaded.check_whole()?;
            refuse!("{} holds no bot", self.bot.display());
        }
        loaded.faults().iter().for_each(|fault| say(format_args!("  FAILED  {fault}")));
        let broken = loaded.left_out.into_iter().filter(|entry| entry.is_broken);
        let mut failed = Vec::from_iter(broken.map(|entry| entry.name));
        for bot in loaded.bots {
            say(format_args!("{} at {}", bot.name, config.rules));
            let mut needs = Vec::new();
            let games =
                self.games.or((limit.is_some() || bot.limit.is_timed() && !bot.is_built_in()).then_some(2));
            check::check(&bot, &config, games, &mut |finding| {
                show(&finding);
                needs.extend(finding.fault.map(|fault| fault.need));
            })?;
            if needs.contains(&Need::Required) {
                failed.push(bot.name);
            } else {
                say(format_args!(
                    "{} can play{}",
                    bot.name,
                    if needs.is_empty() { "" } else { ", with advice" }
                ));
            }
        }
        if failed.is_empty() {
            Ok(())
        } else {
            Err(Error::Failed(format!("{} failed the check", failed.join(", "))))
        }
    }
}

fn show(Finding { subject, fault }: &Finding) {
    let Some(fault) = fault else { return say(format_args!("  ok      {subject}")) };
    let mark = if fault.need == Need::Required { "FAILED" } else { "advice" };
    say(format_args!("  {mark}  {subject}\n          But {}.\n          {}", fault.cause, fault.remedy));
    if fault.need == Need::Required {
        let lines: Vec<_> = fault.transcript.lines().collect();
        for line in &lines[lines.len().saturating_sub(LINES_SHOWN)..] {
            say(format_args!("          | {}", line.chars().take(WIDEST_LINE).collect::<String>()));
        }
    }
}
