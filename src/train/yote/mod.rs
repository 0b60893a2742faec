//! Training the Yote net in generations: self-play, a fit, and a gate match against the last net.
//!
//! Every step leaves a file in the training folder and is skipped when that file exists, so the
//! same command resumes an interrupted run.

mod dataset;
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

use anyhow::Context;
use rand::RngCore;
use rayon::prelude::*;

use dataset::Dataset;
pub(crate) use fit::Errors;
use fit::Fit;
use folder::Folder;
pub(crate) use gate::Gate;
use model::Model;
pub(crate) use recipe::{Recipe, Step, Watcher};
use selfplay::SelfPlay;

use super::checkpoint::Checkpoint;
use super::save;
use crate::arena::schedule::Shard;
use crate::container::{self, FileError};
use crate::seed;
use crate::yote::eval::net::weights::Weights;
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

    /// Opens the folder for `play_shard`, which any number of processes may run in it at once.
    pub(crate) fn open_shared(path: PathBuf) -> anyhow::Result<Self> {
        Ok(Self { folder: Folder::open_shared(path)? })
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
        let gate = match self.best_before(number)? {
            Some(best) => self.improve_on(self.evaluator(best)?, number, recipe, watcher)?,
            None => self.improve_on(Classical, number, recipe, watcher)?,
        };
        if gate.passed() {
            self.write_best(number)?;
        }
        self.folder.write_gate(number, &gate)?;
        Ok(gate)
    }

    /// Plays a share of the games of the first generation that is not yet made, and gives its number.
    pub(crate) fn play_shard(
        &self,
        shard: Shard,
        recipe: &Recipe,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<u32> {
        let mut number = 1;
        while self.folder.read_gate(number)?.is_some() {
            number += 1;
        }
        self.folder.claim_recipe(number, recipe)?;
        match self.best_before(number)? {
            Some(best) => self.self_play(&self.evaluator(best)?, number, recipe, shard, watcher)?,
            None => self.self_play(&Classical, number, recipe, shard, watcher)?,
        }
        Ok(number)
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

    /// The latest generation before `number` that passed its gate, or else the net that was given.
    fn best_before(&self, number: u32) -> anyhow::Result<Option<u32>> {
        let mut best = self.has_first_net().then_some(0);
        for earlier in 1..number {
            if self.folder.read_gate(earlier)?.is_some_and(|gate| gate.passed()) {
                best = Some(earlier);
            }
        }
        Ok(best)
    }

    fn weights(&self, number: u32) -> anyhow::Result<Box<Weights>> {
        let path = self.folder.net(number);
        let weights = container::read(&path).and_then(|bytes| Weights::decode(&bytes));
        weights.with_context(|| format!("cannot use {}", path.display()))
    }

    fn evaluator(&self, number: u32) -> anyhow::Result<NetEvaluator> {
        Ok(NetEvaluator::new(Net::new(&*self.weights(number)?)))
    }

    fn improve_on(
        &self,
        best: impl Evaluator,
        number: u32,
        recipe: &Recipe,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<Gate> {
        self.self_play(&best, number, recipe, Shard::WHOLE, watcher)?;
        self.fit(number, recipe, watcher)?;
        watcher.begin(Step::Gate, recipe.gate_games.next_multiple_of(2));
        gate::play(&self.evaluator(number)?, &best, recipe, recipe.seed_of(number), watcher)
    }

    fn self_play(
        &self,
        evaluator: &impl Evaluator,
        number: u32,
        recipe: &Recipe,
        shard: Shard,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<()> {
        let chunks = (shard.number - 1..recipe.games.div_ceil(CHUNK_GAMES)).step_by(shard.count as usize);
        let games = |chunk| CHUNK_GAMES.min(recipe.games - chunk * CHUNK_GAMES);
        watcher.begin(Step::SelfPlay, chunks.clone().map(games).sum());
        chunks.par_bridge().try_for_each(|chunk| {
            let path = self.folder.chunk(number, chunk);
            if !path.exists() {
                let (player, mut samples) = (SelfPlay { evaluator, nodes: recipe.nodes }, Vec::new());
                let mut seeds = seed::stream(recipe.seed_of(number), "self-play", chunk);
                (0..games(chunk)).try_for_each(|_| player.play(seeds.next_u64(), &mut samples))?;
                sample::write(&path, &samples)?;
            }
            watcher.advance(games(chunk));
            Ok(())
        })
    }

    fn fit(&self, number: u32, recipe: &Recipe, watcher: &dyn Watcher) -> anyhow::Result<()> {
        let generations = (number + 1).saturating_sub(recipe.window).max(1)..=number;
        let chunks = |generation| {
            (0..).map(move |chunk| self.folder.chunk(generation, chunk)).take_while(|path| path.exists())
        };
        let data = Dataset::open(generations.flat_map(chunks).collect())?;

        // From nothing, starting afresh beats going on. A given net knows what these games alone cannot teach.
        let mut model = Model::random(recipe.seed);
        let weights = match self.best_before(number)?.filter(|_| self.has_first_net()) {
            Some(best) => {
                model.adopt(&*self.weights(best)?);
                // Where its fit is still there, that has the weights as they were before rounding.
                self.checkpoint(best, model.numbers().to_vec())?.weights
            }
            None => model.numbers().to_vec(),
        };
        let state = self.checkpoint(number, weights)?;

        watcher.begin(Step::Fit, recipe.epochs);
        watcher.advance(state.rounds);
        let (seed, checkpoint) = (recipe.seed_of(number), self.folder.checkpoint(number));
        let weights = Fit::new(&data, state).run(recipe.epochs, seed, &checkpoint, |errors| {
            watcher.advance(1);
            watcher.fitted(errors);
        })?;
        save(&self.folder.net(number), &weights.encode())
    }

    /// The stored state of a generation's fit, or a new one with these weights.
    fn checkpoint(&self, number: u32, weights: Vec<f32>) -> anyhow::Result<Checkpoint> {
        let name = format!("yote generation={number}");
        Checkpoint::resume(&self.folder.checkpoint(number), &name, weights, migration::widen)
    }
}
