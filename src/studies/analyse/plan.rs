//! `analyse.toml`: everything that fixes a verdict, so that one file never holds those of two judges.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::arena::{Arena, Bot, Error, Limit, MatchConfig, Result, refuse};
use crate::engine::{Limits, Options, SearchName};
use crate::game::Rules;
use crate::games::with_game;
use crate::search::Searchable;
use crate::store::{self, NewFile, settings};
use crate::system::Lock;

const FILE: &str = "analyse.toml";
const FORMAT: u32 = 1;
/// As in the board's review.
const USUAL_NODES: u64 = 20_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    format: u32,
    #[serde(with = "crate::arena::as_text")]
    rules: Rules,
    /// With the limit that it judges under.
    judge: Bot,
    /// Of its net and tablebases, and of how it plays.
    hashes: BTreeMap<String, String>,
}

impl Plan {
    /// Also gives what starting the judge had to tell, such as a table that it refused.
    pub(super) fn new(rules: Rules, judge: &Bot, nodes: Option<u64>) -> Result<(Self, Vec<String>)> {
        let (name, limit) =
            (&judge.name, nodes.map_or(judge.limit_or(Limit::nodes(USUAL_NODES)), Limit::nodes));
        if !judge.is_built_in() {
            refuse!("{name} cannot judge: --bot takes a bot of the built-in engine, with no command");
        } else if limit.is_timed() {
            refuse!("{name} has a time limit, under which an analysis would not repeat: give --nodes");
        }
        let judge = Bot { limit, ..judge.clone() };
        let fingerprints =
            Arena::new(&MatchConfig::new(rules, limit, 0), 1)?.vet(std::slice::from_ref(&judge))?.remove(0);
        let fingerprints =
            fingerprints.map_err(|cause| Error::BadInput(format!("{name} cannot judge: {cause}")))?;
        let mut plan = Self { format: FORMAT, rules, judge, hashes: fingerprints.hashes };
        let (options, hint) = (plan.options()?, "--bot names the judge, not the bot to grade");
        if options.search == SearchName::Random {
            refuse!("{name} cannot judge, since it does not search: {hint}");
        }
        // The options of an analysis can add to those of the bot.
        plan.hashes.extend(with_game!(rules, G => G::fingerprints(&options)));
        let is_weakened = options.level != Options::default().level || options.elo.is_some();
        let weakened =
            is_weakened.then(|| format!("{name} misjudges on purpose, so its grades are poor: {hint}"));
        Ok((plan, fingerprints.notes.into_iter().chain(weakened).collect()))
    }

    /// Stores the plan in a folder that has none of `files`, or finds it there. Nobody else can then write them.
    pub(super) fn claim(&self, folder: &Path, files: &[&str], force: bool) -> Result<Lock> {
        let path = folder.join(FILE);
        if !path.exists() {
            NewFile::check_all(folder, files)?;
        }
        let (lock, study) = (store::lock(folder)?, format!("the analysis in {}", folder.display()));
        match path.exists() {
            true => settings::check_same(study, &settings::read(&path, FORMAT, |_| Ok(()))?, self, force)?,
            false => store::save(&path, settings::text(self)?)?,
        }
        Ok(lock)
    }

    pub(super) fn options(&self) -> Result<Options> {
        let mut options = self.judge.engine_options(&self.rules).map_err(Error::bad_input)?;
        if let (Some(nodes), None) = (self.judge.limit.nodes, self.judge.option("Hash")) {
            // Each search empties the table, which must not take longer than a small search does.
            options.hash = (nodes >> 10).clamp(1, options.hash as u64) as usize;
        }
        options.solve_endings |= self.judge.option("SolveEndings").is_none();
        Ok(Options { threads: 1, multipv: 1, ..options })
    }

    pub(super) fn limits(&self) -> Limits {
        Limit { movetime: None, ..self.judge.limit }.without_clock()
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, judged by {} ({})", self.rules, self.judge.name, self.judge.limit)
    }
}
