//! A fit's state on disk, so that interrupted training resumes exactly where it stopped.

use std::path::Path;

use anyhow::{Context, ensure};

use super::adam::Adam;
use crate::container::{self, FileError, Format};
use crate::train::save;

const FORMAT: Format = Format { tag: *b"YOTECKPT", version: 1, name: "a training checkpoint" };

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Checkpoint {
    /// The settings that the state depends on, as `name=value` words. Others cannot resume it.
    pub(crate) recipe: String,
    /// How many rounds are done; the trainer decides what a round is.
    pub(crate) rounds: u64,
    pub(crate) weights: Vec<f32>,
    pub(crate) adam: Adam,
}

impl Checkpoint {
    /// Reads the checkpoint at `path`, or starts from `weights` when there is none.
    /// `migrate` brings each list with a number for every weight up to the present model.
    pub(crate) fn resume(
        path: &Path,
        recipe: &str,
        weights: Vec<f32>,
        migrate: impl Fn(&mut Vec<f32>),
    ) -> anyhow::Result<Self> {
        if !path.exists() {
            return Ok(Self {
                recipe: recipe.to_owned(),
                rounds: 0,
                adam: Adam::new(weights.len()),
                weights,
            });
        }
        let mut saved = container::read(path)
            .and_then(|bytes| {
                Self::decode(FORMAT.open(&bytes)?.1).ok_or(FileError::Content("it has the wrong length"))
            })
            .with_context(|| format!("cannot resume from {}", path.display()))?;
        [&mut saved.weights, &mut saved.adam.momentum, &mut saved.adam.variance]
            .into_iter()
            .for_each(migrate);
        ensure!(
            saved.recipe == recipe && saved.weights.len() == weights.len(),
            "{} was made with other settings: '{}', not '{recipe}'",
            path.display(),
            saved.recipe
        );
        Ok(saved)
    }

    pub(crate) fn save(&self, path: &Path) -> anyhow::Result<()> {
        let counts = [self.rounds, self.adam.steps, self.recipe.len() as u64];
        let mut payload: Vec<u8> = counts.into_iter().flat_map(u64::to_le_bytes).collect();
        payload.extend(self.recipe.bytes());
        for numbers in [&self.weights, &self.adam.momentum, &self.adam.variance] {
            payload.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        save(path, &FORMAT.seal(&payload))
    }

    fn decode(payload: &[u8]) -> Option<Self> {
        let (counts, rest) = payload.split_at_checked(24)?;
        let [rounds, steps, recipe_bytes] = [0, 1, 2].map(|at| u64::from_le_bytes(counts.as_chunks().0[at]));
        let (recipe, numbers) = rest.split_at_checked(recipe_bytes.try_into().ok()?)?;
        let mut weights: Vec<f32> = numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let count = weights.len() / 3;
        let variance = weights.split_off(2 * count);
        let momentum = weights.split_off(count);
        let recipe = String::from_utf8(recipe.to_vec()).ok()?;
        (numbers.len() == 12 * count).then_some(Self {
            recipe,
            rounds,
            weights,
            adam: Adam { steps, momentum, variance },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_resumes_only_its_own_recipe() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("checkpoint");
        let mut state = Checkpoint::resume(&path, "seed=1", vec![0.5, -0.25], |_| {}).unwrap();
        state.adam.step(&mut state.weights, &mut [1.0, -2.0], 0.1, 0.0, 1.0);
        state.rounds = 7;
        state.save(&path).unwrap();
        assert_eq!(Checkpoint::resume(&path, "seed=1", vec![0.0; 2], |_| {}).unwrap(), state);
        let refusal = Checkpoint::resume(&path, "seed=2", vec![0.0; 2], |_| {}).unwrap_err().to_string();
        assert!(refusal.contains("'seed=1', not 'seed=2'"), "{refusal}");
    }

    #[test]
    fn a_checkpoint_of_format_1_still_resumes() {
        let path = Path::new("tests/formats/training-1/two-weights.checkpoint");
        let Checkpoint { rounds, weights, adam, .. } =
            Checkpoint::resume(path, "seed=1", vec![0.0; 2], |_| {}).unwrap();
        assert_eq!((rounds, weights), (7, vec![0.5, -0.25]));
        assert_eq!(adam, Adam { steps: 3, momentum: vec![0.125, -1.0], variance: vec![2.0, 4.0] });
    }
}
