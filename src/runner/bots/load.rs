//! From entries to the bots that can play and the entries that cannot.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::build::BuildOptions;
use super::cache;
use super::class::Entry;
use super::left_out::{Cause, Failure, Problem};
use super::recipe::Recipe;
use super::store::{Snapshot, Store};
use crate::arena::{Bot, Error, MAX_BOTS, MatchConfig, Result, refuse};
use crate::suggest::excerpt;

/// So that no entrant's lists of values take all places, or most of the games.
const MOST_BOTS_OF_AN_ENTRY: usize = 32;

pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) cause: Cause,
    /// Whether it was meant to play. A class may also hold files and folders that are no bots.
    pub(crate) is_broken: bool,
}

#[derive(Default)]
pub(crate) struct Loaded {
    pub(crate) bots: Vec<Bot>,
    /// The places among `bots` of those that come from a class.
    entrants: Vec<usize>,
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) warnings: Vec<String>,
}

impl Loaded {
    /// Adds the entries in their order. Those that need a build are built side by side.
    pub(super) fn add(&mut self, entries: &[Entry], options: &BuildOptions) -> Result<()> {
        let (store, mut recipes, mut count) = (Store::cache(options.clone()), Vec::new(), self.bots.len());
        for entry in entries {
            let recipe =
                Recipe::of(entry, &mut self.warnings).and_then(|recipe| match check_share(&recipe.bots) {
                    Err(cause) if entry.is_entrant && !options.trust => Err(Failure::Entry(cause)),
                    _ => Ok(recipe),
                });
            count += recipe.as_ref().map_or(0, |recipe| recipe.bots.len());
            if count > MAX_BOTS {
                refuse!("a run takes at most {MAX_BOTS} bots");
            }
            recipes.push((entry, recipe));
        }
        let bots = |(entry, recipe): (&Entry, Result<Recipe, Failure>)| match recipe? {
            recipe if recipe.is_ready() => Ok(recipe.bots),
            recipe => Ok(store.add(&Snapshot::of(entry, recipe)?)?.bots),
        };
        let needs_builds = !recipes.iter().flat_map(|(_, recipe)| recipe).all(Recipe::is_ready);
        let built: Vec<Result<_, Failure>> = match needs_builds {
            true => recipes.into_par_iter().with_max_len(1).map(bots).collect(),
            false => recipes.into_iter().map(bots).collect(),
        };
        if needs_builds {
            cache::prune();
        }
        for (entry, bots) in entries.iter().zip(built) {
            match bots {
                Ok(bots) => {
                    self.entrants.extend((self.bots.len()..).take(bots.len()).filter(|_| entry.is_entrant));
                    self.bots.extend(bots);
                }
                Err(Failure::Entry(cause)) => self.leave_out(entry, cause),
                Err(Failure::Changing) => {
                    let detail = format!("{} is missing, or changed meanwhile", entry.path.display());
                    self.leave_out(entry, Cause { problem: Problem::Unreadable, detail });
                }
                Err(Failure::Runner(error)) => return Err(error),
            }
        }
        Ok(())
    }

    fn leave_out(&mut self, entry: &Entry, cause: Cause) {
        let is_broken = !entry.is_entrant || cause.problem != Problem::NoBot;
        if !is_broken {
            self.warnings.push(format!("{} is passed over: {}", entry.name, cause.detail));
        }
        let is_taken = self.left_out.iter().any(|other| other.name == entry.name);
        let name = if is_taken { entry.file_name() } else { entry.name.clone() };
        self.left_out.push(LeftOut { name, cause, is_broken });
    }

    /// Adds the bots of `other` after these.
    #[cfg(feature = "python")]
    pub(crate) fn append(&mut self, other: Self) {
        self.entrants.extend(other.entrants.iter().map(|at| self.bots.len() + at));
        self.bots.extend(other.bots);
        self.left_out.extend(other.left_out);
        self.warnings.extend(other.warnings);
    }

    /// Unless they are trusted, entrants get no more time or threads than a timed run gives all.
    pub(crate) fn hold_to(&mut self, config: &MatchConfig) {
        for &at in self.entrants.iter().filter(|_| config.limit.is_timed() && !config.trust) {
            let entrant = &mut self.bots[at];
            self.warnings.extend(config.limit_threads(entrant));
            if entrant.is_program() {
                entrant.limit = config.entrant_limit(entrant.limit);
            }
        }
    }

    /// The name of each entry that does not play, with the cause.
    pub(crate) fn skipped(&self) -> BTreeMap<String, String> {
        self.left_out.iter().map(|entry| (entry.name.clone(), entry.cause.to_string())).collect()
    }

    /// What is wrong with each entry that was meant to play.
    pub(crate) fn faults(&self) -> Vec<String> {
        let broken = self.left_out.iter().filter(|entry| entry.is_broken);
        broken.map(|LeftOut { name, cause, .. }| format!("{} cannot play: {cause}", excerpt(name))).collect()
    }

    /// Refuses to go on without an entry that was meant to play.
    pub(crate) fn check_whole(&self) -> Result<()> {
        let faults = self.faults();
        if faults.is_empty() { Ok(()) } else { Err(Error::BadInput(faults.join("\n"))) }
    }
}

/// Refuses an entrant that has made too many bots of itself.
pub(crate) fn check_share(bots: &[Bot]) -> Result<(), Cause> {
    let detail = format!("its lists make {} bots, and an entry may have {MOST_BOTS_OF_AN_ENTRY}", bots.len());
    if bots.len() > MOST_BOTS_OF_AN_ENTRY { Err(Cause { problem: Problem::BadFile, detail }) } else { Ok(()) }
}

pub(crate) fn no_bots(folder: &Path) -> Error {
    let kinds = "no .toml file, .py file, C or C++ file or executable";
    Error::BadInput(format!("{} holds {kinds}, and no folder with one", folder.display()))
}
