//! `yote-engine train yut`.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use crate::cli::flags::ThreadFlag;
use crate::cli::progress::{self, say};
use crate::container;
use crate::system;
use crate::train::yut::{Progress, Recipe, train};
use crate::yut::eval::Net;
use crate::yut::solution::Solution;

/// For two, three and four players.
const DEFAULT_ROUNDS: [u64; 3] = [3000, 1000, 1000];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The net file to write. Checkpoints are kept beside it, and the same command resumes from them
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The numbers of players to train a net for
    #[arg(long, value_name = "N,…", value_delimiter = ',', default_value = "2,3,4", value_parser = value_parser!(u8).range(2..=4))]
    players: Vec<u8>,
    /// Rounds of play and fitting for each net [default: 3000 for two players, 1000 for more]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 32))]
    rounds: Option<u64>,
    /// Start from the nets in this file, and keep those that are not trained
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Learn the exact values under the rules that are solved in this folder
    #[arg(long, value_name = "DIR")]
    tablebases: Option<PathBuf>,
    /// The same seed gives the same file on any machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadFlag,
}

impl Args {
    pub(super) fn run(mut self) -> anyhow::Result<()> {
        ensure!(!self.out.is_dir(), "--out names the folder {}; give it a file", self.out.display());
        self.players.sort_unstable();
        self.players.dedup();
        let pool = self.threads.pool()?;
        let load =
            |path: &Path| Net::load_all(path).with_context(|| format!("cannot use {}", path.display()));
        let mut nets = self.from.as_deref().map_or(Ok(Vec::new()), load)?;
        ensure!(
            self.tablebases.is_none() || self.players.contains(&2),
            "--tablebases needs 2 among --players"
        );
        let solutions = self.tablebases.as_deref().map_or(Ok(Vec::new()), Solution::find_all);
        let solutions = solutions.map_err(|error| anyhow!("{}", error.trim_start_matches("error: ")))?;
        let recipe = |players: usize| Recipe {
            players,
            rounds: self.rounds.unwrap_or(DEFAULT_ROUNDS[players - 2]),
            seed: self.seed,
            start: nets.iter().find(|net| net.parts().0 == players),
            solutions: if players == 2 { &solutions } else { &[] },
        };
        let recipes: Vec<Recipe> = self.players.iter().map(|&players| recipe(players.into())).collect();
        let bar = progress::bar(recipes.iter().map(|recipe| recipe.rounds).sum(), "rounds");
        let train_one = |recipe: &Recipe| {
            train(*recipe, &checkpoint_path(&self.out, recipe.players), |progress| {
                show(&bar, recipe, progress)
            })
        };
        let trained = pool.install(|| recipes.iter().map(train_one).collect::<anyhow::Result<Vec<Net>>>());
        bar.finish_and_clear();
        nets.retain(|net| !self.players.contains(&(net.parts().0 as u8)));
        nets.extend(trained?);
        nets.sort_by_key(|net| net.parts().0);
        let bytes = Net::encode(&nets);
        system::write_file(&self.out, &bytes)
            .with_context(|| format!("cannot write {}", self.out.display()))?;
        say(&bar, format_args!("Wrote {}, checksum {:08x}", self.out.display(), container::checksum(&bytes)));
        Ok(())
    }
}

fn checkpoint_path(out: &Path, players: usize) -> PathBuf {
    let mut path = out.as_os_str().to_owned();
    path.push(format!(".{players}.checkpoint"));
    path.into()
}

fn show(bar: &ProgressBar, Recipe { players, rounds, .. }: &Recipe, progress: Progress) {
    match progress {
        Progress::Resumed(0) => {}
        Progress::Resumed(done) => {
            say(bar, format_args!("{players} players: resuming after round {done} of {rounds}"));
            bar.inc(done);
            bar.reset_eta();
        }
        Progress::Round { done, error, saved } => {
            bar.inc(1);
            bar.set_message(format!("{players} players, error {error:.4}"));
            if saved {
                say(bar, format_args!("{players} players: round {done} of {rounds}, error {error:.4}"));
            }
        }
    }
}
