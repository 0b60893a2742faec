//! Training the Yote net in generations: self-play, a fit, and a gate match against the last net.
//!
//! Every step leaves a file in the training folder and is skipped when that file exists, so the
//! same command resumes an interrupted run.

mod fit;
mod folder;
mod gate;
mod migration;
mod model;
mod packing;
mod policy;
mod recipe;
mod sample;
mod selfplay;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use rand::RngCore;
use rayon::prelude::*;

pub(crate) use fit::Errors;
use fit::Fit;
use folder::Folder;
pub(crate) use gate::Gate;
use model::Model;
pub(crate) use recipe::{Recipe, Step, Watcher};
use selfplay::SelfPlay;

use super::checkpoint::Checkpoint;
use super::save;
use crate::container::{self, FileError};
use crate::seed;
use crate::yote::eval::{Classical, Evaluator, Net, NetEvaluator};

/// Games in one data file, which is the most that an interruption loses on each thread.
pub(crate) const CHUNK_GAMES: u64 = 250;

pub(crate) struct Trainer {
    folder: Folder,
}

impl Trainer {
    pub(crate) fn open(path: PathBuf) -> anyhow::Result<Self> {
        Ok(Self { folder: Folder::open(path)? })
    }

    /// Makes the net in this file generation 0: it plays the first games, and each fit goes on from the best net.
    pub(crate) fn start_from(&self, path: &Path) -> anyhow::Result<()> {
        let read = || -> Result<_, FileError> {
            let bytes = container::read(path)?;
            Net::from_file(&bytes).map(|_| bytes)
        };
        self.folder.claim_first_net(&read().with_context(|| format!("cannot use {}", path.display()))?)
    }

    /// Makes generation `number`, from 1, or reads its result when it is already made.
    pub(crate) fn generation(
        &self,
        number: u32,
        recipe: &Recipe,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<Gate> {
        if let Some(gate) = self.folder.read_gate(number)? {
            if gate.passed() && !self.folder.best().exists() {
                self.write_best(number)?;
            }
            return Ok(gate);
        }
        self.folder.claim_recipe(number, recipe)?;
        let (best, mut model) = (self.best_net(number)?, Model::random(recipe.seed));
        // From nothing, starting afresh beats going on. A given net knows what these games alone cannot teach.
        if let Some(net) = best.as_ref().filter(|_| self.has_first_net()) {
            model.adopt(&net.weights);
        }
        let gate = match best {
            Some(net) => self.improve_on(NetEvaluator::new(net), model, number, recipe, watcher)?,
            None => self.improve_on(Classical, model, number, recipe, watcher)?,
        };
        if gate.passed() {
            self.write_best(number)?;
        }
        self.folder.write_gate(number, &gate)?;
        Ok(gate)
    }

    /// Copies the net of a generation that passed to `best.net`, unless a later one has passed too.
    fn write_best(&self, mut number: u32) -> anyhow::Result<()> {
        for later in (number + 1..).take_while(|&later| self.has_begun(later)) {
            if self.folder.read_gate(later)?.is_some_and(|gate| gate.passed()) {
                number = later;
            }
        }
        let path = self.folder.net(number);
        let net = container::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        save(&self.folder.best(), &net)
    }

    pub(crate) fn has_begun(&self, number: u32) -> bool {
        self.folder.recipe(number).exists()
    }

    pub(crate) fn best_path(&self) -> PathBuf {
        self.folder.best()
    }

    pub(crate) fn has_first_net(&self) -> bool {
        self.folder.net(0).exists()
    }

    /// The latest net before generation `number` that passed its gate, or else the one that was given.
    fn best_net(&self, number: u32) -> anyhow::Result<Option<Arc<Net>>> {
        let mut best = self.has_first_net().then_some(0);
        for earlier in 1..number {
            if self.folder.read_gate(earlier)?.is_some_and(|gate| gate.passed()) {
                best = Some(earlier);
            }
        }
        let load = |path: PathBuf| Net::load(&path).with_context(|| format!("cannot use {}", path.display()));
        best.map(|generation| load(self.folder.net(generation))).transpose()
    }

    fn improve_on<E: Evaluator>(
        &self,
        best: E,
        model: Box<Model>,
        number: u32,
        recipe: &Recipe,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<Gate> {
        let seed = seed::stream(recipe.seed, "generation", number.into()).next_u64();
        self.self_play(&best, number, recipe, seed, watcher)?;
        let net = self.fit(model, number, recipe, seed, watcher)?;
        watcher.begin(Step::Gate, recipe.gate_games.next_multiple_of(2));
        gate::play(&NetEvaluator::new(net), &best, recipe, seed, watcher)
    }

    fn self_play<E: Evaluator>(
        &self,
        evaluator: &E,
        number: u32,
        recipe: &Recipe,
        seed: u64,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<()> {
        watcher.begin(Step::SelfPlay, recipe.games);
        (0..recipe.games.div_ceil(CHUNK_GAMES)).par_bridge().try_for_each(|chunk| {
            let path = self.folder.chunk(number, chunk);
            let games = CHUNK_GAMES.min(recipe.games - chunk * CHUNK_GAMES);
            if !path.exists() {
                let (player, mut samples) = (SelfPlay { evaluator, nodes: recipe.nodes }, Vec::new());
                let mut seeds = seed::stream(seed, "self-play", chunk);
                (0..games).try_for_each(|_| player.play(seeds.next_u64(), &mut samples))?;
                sample::write(&path, &samples)?;
            }
            watcher.advance(games);
            Ok(())
        })
    }

    fn fit(
        &self,
        mut model: Box<Model>,
        number: u32,
        recipe: &Recipe,
        seed: u64,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<Arc<Net>> {
        let mut samples = Vec::new();
        for generation in (number + 1).saturating_sub(recipe.window).max(1)..=number {
            for path in
                (0..).map(|chunk| self.folder.chunk(generation, chunk)).take_while(|path| path.exists())
            {
                samples.extend(sample::read(&path)?);
            }
        }
        let (checkpoint, name) = (self.folder.checkpoint(number), format!("yote generation={number}"));
        let state = Checkpoint::resume(&checkpoint, &name, model.numbers().to_vec(), migration::widen)?;

        watcher.begin(Step::Fit, recipe.epochs);
        watcher.advance(state.rounds);
        let weights = Fit::new(state).run(&samples, recipe.epochs, seed, &checkpoint, |errors| {
            watcher.advance(1);
            watcher.fitted(samples.len(), errors);
        })?;
        let (path, bytes) = (self.folder.net(number), weights.encode());
        save(&path, &bytes)?;
        Ok(Net::from_file(&bytes)?)
    }
}
