//! The flags that more than one program takes.

use crate::arena::{Error, Result, SandboxOptions, refuse};
use crate::game::{RuleError, Rules};

#[derive(clap::Args)]
pub(super) struct SandboxFlags {
    /// Run outside bots and their builds with your rights, unconfined
    #[arg(long)]
    trust: bool,
    /// The most memory that one outside bot may hold, its children included [default: its share of the machine's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
}

impl SandboxFlags {
    pub(super) fn options(&self) -> SandboxOptions {
        SandboxOptions { trust: self.trust, memory_mib: self.memory.map(u64::from) }
    }
}

#[derive(clap::Args)]
pub(super) struct RuleFlags {
    /// yote, yote-phased or yut [default: yote]
    #[arg(long, value_name = "G")]
    game: Option<String>,
    /// A rule option, such as Players=3; give one for each
    #[arg(long, value_name = "Name=Value")]
    rule: Vec<String>,
}

impl RuleFlags {
    pub(super) fn are_given(&self) -> bool {
        self.game.is_some() || !self.rule.is_empty()
    }

    /// The rules as they were given, even those that the game does not use.
    pub(super) fn read(&self) -> Result<Rules, RuleError> {
        let mut rules = Rules::default();
        self.game.iter().try_for_each(|game| rules.set("Game", game))?;
        self.rule.iter().try_for_each(|rule| rules.assign(rule))?;
        Ok(rules)
    }

    /// A rule that the game does not use is refused: it is most likely a forgotten `--game`.
    pub(super) fn rules(&self) -> Result<Rules> {
        let rules = self.read().map_err(Error::bad_input)?;
        let game = rules.game();
        let mut unused = crate::game::RULE_OPTIONS.iter().filter(|rule| !rule.applies_to(game));
        if let Some(rule) = unused.find(|rule| rules.get(rule.name) != Some(rule.default_text())) {
            refuse!("{} is not a rule of {game}: choose its game with --game", rule.name);
        }
        // Through text, so that the rules equal those that `run.toml` gives back.
        rules.to_string().parse().map_err(Error::bad_input)
    }
}

#[derive(clap::Args)]
pub(super) struct ThreadFlag {
    /// How many threads to use; it changes no result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadFlag {
    pub(super) fn count(&self) -> usize {
        self.threads.map_or_else(crate::system::cores, usize::from)
    }

    pub(super) fn pool(&self) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
        rayon::ThreadPoolBuilder::new().num_threads(self.count()).build()
    }
}
