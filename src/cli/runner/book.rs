//! `yote-runner book`.

use std::path::PathBuf;

use crate::arena::{MatchConfig, Result};
use crate::cli::flags::{RuleFlags, ThreadFlag};
use crate::cli::output::say;
use crate::cli::progress;
use crate::store::NewFile;
use crate::studies::Range;
use crate::studies::book::Recipe;

#[derive(clap::Args)]
pub(in crate::cli) struct Book {
    #[command(flatten)]
    rules: RuleFlags,
    /// How many openings to write
    #[arg(long, value_name = "N", default_value_t = 1000)]
    count: usize,
    /// How many random moves and throws make an opening
    #[arg(long, value_name = "LOW..HIGH", default_value = "4..10", value_parser = count_or_range)]
    plies: Range,
    /// The lead of whichever side is ahead: the engine's cp in Yote, and in Yut Nori 100 is ten points
    /// of winning chance above an equal share
    #[arg(long, value_name = "LOW..HIGH", default_value = "0..50", allow_hyphen_values = true)]
    window: Range,
    /// The size of the search that evaluates each opening
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The seed of the random moves [default: a fresh one, written in the file]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadFlag,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn count_or_range(text: &str) -> Result<Range, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if low == high => Ok(Range::whole(low, high)),
        _ => text.parse(),
    }
}

impl Book {
    pub(super) fn run(self) -> Result<()> {
        let Self { count, plies, window, nodes, .. } = self;
        let seed = self.seed.unwrap_or_else(MatchConfig::fresh_seed);
        let recipe = Recipe { rules: self.rules.rules()?, lines: count, plies, window, nodes, seed };
        let out = self.out.as_deref().map(NewFile::check).transpose()?;
        let bar = progress::bar(count as u64, "openings");
        let text = recipe.make(self.threads.count(), &mut |found| bar.set_position(found));
        bar.finish_and_clear();
        match out.zip(self.out) {
            Some((file, path)) => {
                file.write(&text?)?;
                say(format_args!("Wrote {count} openings to {}", path.display()));
            }
            None => say(text?),
        }
        Ok(())
    }
}
