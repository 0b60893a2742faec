//! `yote-runner league`.

use std::path::PathBuf;

use indicatif::ProgressBar;

use super::flags::{BuildFlags, MatchFlags};
use super::run::RunOptionFlags;
use super::{say, tell, warn};
use crate::arena::{Error, Result};
use crate::cli::progress;
use crate::runner::league::{self, Event, Request};

const MOST_GAMES: u64 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct League {
    /// The class: a file or a folder for each entrant
    #[arg(value_name = "FOLDER")]
    class: PathBuf,
    /// The league's folder, new or from an earlier 'league'; its site/ is safe to publish
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep the league up to date with the class until it is interrupted
    #[arg(long)]
    watch: bool,
    /// The address of the board in which the pages open games [default: yote-board on the reader's machine]
    #[arg(long, value_name = "URL", value_parser = address)]
    board: Option<String>,
    /// Games for each pairing or line-up; among many entrants, on average [default: 40]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    #[command(flatten)]
    config: MatchFlags,
    /// Hold an entrant at this rating, or at 0; may be repeated [default: the mean is 0]
    #[arg(long, value_name = "BOT[=ELO]")]
    anchor: Vec<String>,
    /// Go on although games.csv has lost games
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    run_options: RunOptionFlags,
}

/// A web address, or a path from the site.
fn address(text: &str) -> Result<String, &'static str> {
    let address = text.split('#').next().unwrap_or_default().trim();
    let scheme = address.split(['/', '?']).next().and_then(|start| start.split_once(':'));
    match scheme {
        Some((scheme, _)) if !["http", "https"].contains(&&*scheme.to_ascii_lowercase()) => Err(
            "it takes an address that begins with https:// or http://, or a path from site/ such as ../board/",
        ),
        _ if address.is_empty() => Err("it cannot be empty"),
        _ => Ok(address.into()),
    }
}

impl League {
    pub(super) fn run(self) -> Result<()> {
        let Self { class, out, watch, board, games, config, anchor: anchors, force, .. } = self;
        let run_options = self.run_options.run_options();
        let build = self.build.options(run_options.sandbox);
        let request = Request { class, out, games, board, anchors, watch, force, run_options, build };
        let mut bar: Option<ProgressBar> = None;
        let outcome = league::run(request, |stored| config.over(stored), &mut |event| {
            if !matches!(event, Event::Progress { .. }) {
                bar.take().inspect(ProgressBar::finish_and_clear);
            }
            match event {
                Event::Note(line) => say(line),
                Event::Warning(warning) => warn([warning]),
                Event::Summary(summary) => say(summary),
                Event::Progress { played, planned } => {
                    let bar = bar.get_or_insert_with(|| {
                        let bar = progress::bar(planned, "games").with_position(played);
                        bar.reset_eta();
                        bar
                    });
                    bar.set_length(planned);
                    bar.set_position(played);
                }
            }
        });
        bar.inspect(ProgressBar::finish_and_clear);
        if matches!(outcome, Err(Error::Interrupted)) {
            tell("The finished games are kept. To go on, give the same command again.");
        }
        outcome
    }
}
