//! From entries to the bots that can play and the entries that cannot.

use std::path::Path;

use rayon::prelude::*;

use super::build::BuildOptions;
use super::class::Entry;
use super::left_out::{Cause, Failure, Problem};
use super::recipe::Recipe;
use super::store::{Snapshot, Store};
use crate::arena::{Bot, Error, MAX_BOTS, Result, refuse};
use crate::suggest::excerpt;

pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) cause: Cause,
    /// Whether it was meant to play. A class may also hold files and folders that are no bots.
    pub(crate) is_broken: bool,
}

#[derive(Default)]
pub(crate) struct Loaded {
    pub(crate) bots: Vec<Bot>,
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) warnings: Vec<String>,
}

impl Loaded {
    /// Adds the entries in their order. Those that need a build are built side by side.
    pub(super) fn add(&mut self, entries: &[Entry], options: &BuildOptions) -> Result<()> {
        let (store, mut recipes, mut count) = (Store::cache(options.clone()), Vec::new(), self.bots.len());
        for entry in entries {
            let recipe = Recipe::of(entry, &mut self.warnings);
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
        let built: Vec<Result<_, Failure>> =
            match recipes.iter().flat_map(|(_, recipe)| recipe).all(Recipe::is_ready) {
                true => recipes.into_iter().map(bots).collect(),
                false => recipes.into_par_iter().with_max_len(1).map(bots).collect(),
            };
        for (entry, bots) in entries.iter().zip(built) {
            match bots {
                Ok(bots) => self.bots.extend(bots),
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

pub(crate) fn no_bots(folder: &Path) -> Error {
    let kinds = "no .toml file, .py file, C or C++ file or executable";
    Error::BadInput(format!("{} holds {kinds}, and no folder with one", folder.display()))
}
