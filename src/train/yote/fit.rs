//! Fitting the net to training positions.

use std::ops::{Add, RangeInclusive};
use std::path::Path;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::dataset::{Dataset, Part};
use super::model::{Geometry, Model, Slopes, Transposed, WEIGHT_LIMIT};
use super::policy::Question;
use super::sample::{Sample, expectation};
use crate::cpu::with_cpu;
use crate::seed;
use crate::train::checkpoint::Checkpoint;
use crate::yote::eval::net::weights::Weights;

/// A batch is made of parts of this many samples, and its sums do not depend on which thread takes which.
const PART: usize = 2048;
/// A batch has a part for so many files of games. A larger fit thus keeps more cores busy, and an epoch
/// still has a thousand steps.
const FILES_PER_PART: usize = 128;
const PARTS: RangeInclusive<usize> = 8..=128;
/// The weights whose gradients one thread adds up at a time.
const STRETCH: usize = 8192;

const PEAK_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.1;
/// How much of the target is hindsight; the rest is the position's own search.
const HINDSIGHT: f32 = 0.8;
/// The loss lies between the squared error (0), which ignores decided positions, and the
/// cross-entropy, which spends the net on them.
const DECIDED_WEIGHT: f32 = 0.05;
/// What the policy's cross-entropy counts beside that loss, in the filters that both read.
const POLICY_WEIGHT: f32 = 0.002;

pub(super) struct Fit<'a> {
    data: &'a Dataset,
    geometry: Geometry,
    merged: Box<Model>,
    /// One for each part of a batch. They are summed into the first.
    gradients: Vec<Box<Model>>,
    state: Checkpoint,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Errors {
    pub(crate) positions: usize,
    /// Mean squared errors of the expected result.
    pub(crate) fitted: f64,
    pub(crate) held_out: f64,
    /// The policy's mean cross-entropy on the samples held out.
    pub(crate) surprise: f64,
}

/// Sums over samples.
#[derive(Clone, Copy, Default)]
struct Loss {
    samples: usize,
    squared_error: f64,
    questions: usize,
    surprise: f64,
}

impl Add for Loss {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            samples: self.samples + other.samples,
            squared_error: self.squared_error + other.squared_error,
            questions: self.questions + other.questions,
            surprise: self.surprise + other.surprise,
        }
    }
}

impl Loss {
    fn mean_squared_error(self) -> f64 {
        self.squared_error / self.samples.max(1) as f64
    }
}

impl<'a> Fit<'a> {
    pub(super) fn new(data: &'a Dataset, state: Checkpoint) -> Self {
        let parts = (data.files() / FILES_PER_PART).clamp(*PARTS.start(), *PARTS.end());
        let gradients = (0..parts).map(|_| Model::zeroed()).collect();
        Self { data, geometry: Geometry::new(), merged: Model::zeroed(), gradients, state }
    }

    /// Runs the epochs that are still to do, saving a checkpoint after each.
    pub(super) fn run(
        &mut self,
        epochs: u64,
        seed: u64,
        checkpoint: &Path,
        mut on_epoch: impl FnMut(Errors),
    ) -> anyhow::Result<Box<Weights>> {
        while self.state.rounds < epochs {
            let (data, rng) = (self.data, &mut seed::stream(seed, "epoch", self.state.rounds));
            let (mut fitted, mut held_out) = (Loss::default(), Loss::default());
            data.for_each_block(Part::Fitted, rng, |samples, before, share| {
                let batches = samples.len().div_ceil(PART * self.gradients.len()).max(1);
                for (index, batch) in samples.chunks(samples.len().div_ceil(batches).max(1)).enumerate() {
                    let epochs_done =
                        self.state.rounds as f32 + before + share * index as f32 / batches as f32;
                    let done = epochs_done / epochs as f32;
                    // The rate climbs briefly, then falls in a straight line to nothing.
                    fitted = fitted + self.step(batch, PEAK_RATE * (1.0 - done).min(0.1 + 50.0 * done));
                }
            })?;
            self.state.rounds += 1;
            self.state.save(checkpoint)?;
            data.for_each_block(Part::HeldOut, rng, |samples, _, _| {
                held_out = held_out + self.loss(samples, false);
            })?;
            on_epoch(Errors {
                positions: fitted.samples + held_out.samples,
                fitted: fitted.mean_squared_error(),
                held_out: held_out.mean_squared_error(),
                surprise: held_out.surprise / held_out.questions.max(1) as f64,
            });
        }
        self.loss(&[], false);
        Ok(self.merged.rounded())
    }

    fn step(&mut self, batch: &[Sample], rate: f32) -> Loss {
        let (loss, Checkpoint { adam, weights, .. }) = (self.loss(batch, true), &mut self.state);
        adam.step(weights, self.gradients[0].numbers(), rate, WEIGHT_DECAY, WEIGHT_LIMIT);
        loss
    }

    /// The loss under the present weights. To `learn` is to leave its gradient.
    fn loss(&mut self, batch: &[Sample], learn: bool) -> Loss {
        self.merged.numbers().copy_from_slice(&self.state.weights);
        let transposed = with_cpu!(_cpu => self.merged.merge_shared(&self.geometry));
        let (model, geometry) = (&*self.merged, &self.geometry);
        let parts =
            batch.par_chunks(batch.len().div_ceil(self.gradients.len()).max(1)).zip(&mut self.gradients);
        let losses = parts.map(|(part, gradient)| {
            with_cpu!(_cpu => {
                let mut total = Loss::default();
                for sample in part {
                    let gradient = if learn { Some(&mut **gradient) } else { None };
                    total = total + sample_loss(model, geometry, &transposed, sample, gradient);
                }
                total
            })
        });
        let total = losses.collect::<Vec<_>>().into_iter().fold(Loss::default(), Add::add);
        if learn {
            self.gather_gradients();
        }
        total
    }

    fn gather_gradients(&mut self) {
        let Some((sum, parts)) = self.gradients.split_first_mut() else { return };
        for part in parts {
            let stretches = sum.numbers().par_chunks_mut(STRETCH).zip(part.numbers().par_chunks_mut(STRETCH));
            stretches.for_each(|(sums, slopes)| {
                sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += std::mem::take(slope));
            });
        }
        with_cpu!(_cpu => sum.collect_shared(&self.geometry));
    }
}

/// The loss on one sample. Its gradient is added to `gradient`.
#[inline(always)]
fn sample_loss(
    model: &Model,
    geometry: &Geometry,
    transposed: &Transposed,
    sample: &Sample,
    gradient: Option<&mut Model>,
) -> Loss {
    let (pass, stage) = (model.forward(geometry, transposed, &sample.inputs), sample.inputs.stage());
    let target = f32::from(sample.searched) * (1.0 - HINDSIGHT) + f32::from(sample.hindsight) * HINDSIGHT;
    let predicted = expectation(pass.log_odds);
    let error = predicted - target / f32::from(u16::MAX);
    let mut loss = Loss { samples: 1, squared_error: f64::from(error * error), ..Loss::default() };

    let (policy, activations) = (&model.policies[stage], pass.activations());
    let question = sample.best().and_then(|best| Question::new(&sample.inputs.position(), best));
    let mut slopes = ArrayVec::new();
    if let Some(question) = &question {
        let surprise;
        (surprise, slopes) = policy.surprise(&activations, question);
        (loss.questions, loss.surprise) = (1, surprise.into());
    }
    if let Some(gradient) = gradient {
        let policy_slopes = match &question {
            Some(question) => {
                policy.backward(&activations, question, &slopes, POLICY_WEIGHT, &mut gradient.policies[stage])
            }
            None => [[0.0; _]; _],
        };
        let slopes = Slopes {
            log_odds: error * (predicted * (1.0 - predicted) + DECIDED_WEIGHT),
            activations: policy_slopes,
        };
        model.backward(&sample.inputs, &pass, &slopes, gradient);
    }
    loss
}
