//! `yote-runner analyse`.

use std::path::PathBuf;

use indicatif::ProgressBar;

use crate::arena::{Bot, Error, Result};
use crate::cli::flags::{RuleFlags, ThreadFlag};
use crate::cli::output::{say, tell, warn};
use crate::cli::progress;
use crate::runner::bots;
use crate::studies::analyse::{Analysis, Event};

#[derive(clap::Args)]
pub(in crate::cli) struct Analyse {
    /// A run's folder or its games.csv; or a file of openings, with --game and --rule
    #[arg(value_name = "FILE|DIR")]
    input: PathBuf,
    /// The judge: a bot of the built-in engine, such as one with a TablebasePath [default: full strength]
    #[arg(long, value_name = "BOT")]
    bot: Option<PathBuf>,
    /// The size of each search [default: the judge's own limit, or 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    threads: ThreadFlag,
    /// The folder for moves.csv, accuracy.csv and luck.csv. The same command goes on where it stopped
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// Go on although the engine, its net or its tablebases have changed
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Analyse {
    pub(super) fn run(self) -> Result<()> {
        let engine = || Ok(Bot { name: "yote-engine".into(), ..Bot::default() });
        let analysis = Analysis {
            input: self.input,
            rules: self.rules.rules()?,
            judge: self.bot.map_or_else(engine, bots::load_one)?,
            nodes: self.nodes,
            threads: self.threads.count(),
            out: self.out,
            force: self.force,
        };
        let mut bar = ProgressBar::hidden();
        let summary = analysis.run(&mut |event| match event {
            Event::Warning(warning) => warn([warning]),
            Event::Begun { heading, rows } => {
                say(heading);
                bar = progress::bar(rows, "positions");
            }
            Event::Done { rows, were_stored } => {
                bar.set_position(rows);
                if were_stored {
                    bar.reset_eta();
                }
            }
        });
        bar.finish_and_clear();
        if matches!(summary, Err(Error::Interrupted)) {
            tell("The finished rows are kept. To go on, give the same command again.");
        }
        summary.map(say)
    }
}
