//! Trains the Yut Nori nets in self-play: on exact values where the rules are solved, and else by temporal differences.

mod exact;
mod model;
mod self_play;

use std::path::Path;
use std::sync::Arc;

use arrayvec::ArrayVec;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use self::exact::{Lesson, MOST_PLANS};
use self::model::Pass;
use self::self_play::Sample;
use super::checkpoint::Checkpoint;
use crate::container;
use crate::cpu::{Cpu, with_cpu};
use crate::game::MAX_SEATS;
use crate::seed::{Quick, mix, shuffle, stream};
use crate::yut::eval::net::inputs::Inputs;
use crate::yut::eval::{Net, add_share};
use crate::yut::solution::Solution;

/// A round plays games with the net as it stands, and then fits the net to each position `FITS` times. With
/// solutions, each fit has this many fresh lessons from them, and self-play gives only a quarter of this.
const SAMPLES_PER_ROUND: usize = 1 << 14;
/// A round's games are played in this many parts, whatever the number of threads.
const PARTS: usize = 8;
const FITS: usize = 2;
const BATCHES_PER_FIT: usize = 32;
const ROUNDS_PER_CHECKPOINT: u64 = 200;

const FIRST_RATE: f32 = 2e-3;
const CAUTIOUS_ROUNDS: f32 = 10.0;
/// An error that all plans of a decision share changes no choice. What they do not share counts this much more.
const CONTRAST: f32 = 3.0;
const WEIGHT_DECAY: f32 = 2e-3;
/// Half of what the integer net can hold.
const WEIGHT_LIMIT: f32 = 8.0;
/// Small enough for Adam's epsilon to shorten the steps of rows that are seldom used.
const GRADIENT_SCALE: f32 = 1e-4;

/// Everything that one net depends on.
#[derive(Clone, Copy)]
pub(crate) struct Recipe<'a> {
    pub(crate) players: usize,
    pub(crate) rounds: u64,
    pub(crate) seed: u64,
    /// The net to start from, in place of random weights.
    pub(crate) start: Option<&'a Net>,
    pub(crate) solutions: &'a [Arc<Solution>],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// This many rounds were done already.
    Resumed(u64),
    /// One more is done. `error` is the root mean square of the mover's chance against its target.
    Round { done: u64, error: f32, saved: bool },
}

/// Trains one net, going on from `checkpoint` if that exists, and keeping it up to date.
pub(crate) fn train(
    recipe: Recipe<'_>,
    checkpoint: &Path,
    mut report: impl FnMut(Progress),
) -> anyhow::Result<Net> {
    let Recipe { players, rounds, seed, start, solutions } = recipe;
    let random = || model::random_weights(players, &mut stream(seed, "yut weights", players as u64));
    let fresh = start.map_or_else(random, model::weights_of);
    let mut settings = format!("game=yut players={players} rounds={rounds} seed={seed}");
    settings
        .extend(start.map(|net| {
            format!(" from={:08x}", container::checksum(&Net::encode(std::slice::from_ref(net))))
        }));
    settings.extend(solutions.iter().map(|solution| format!(" solution={}", solution.fingerprint())));
    let mut state = Checkpoint::resume(checkpoint, &settings, fresh, |numbers| {
        model::add_missing_rows(players, numbers)
    })?;
    // Saving at once finds a folder that cannot be written before any work is lost.
    state.save(checkpoint)?;
    report(Progress::Resumed(state.rounds));
    while state.rounds < rounds {
        let left = 1.0 - state.rounds as f32 / rounds as f32;
        // Adam's first steps are all of full length, which would wreck a net that is trained already.
        let caution =
            if start.is_some() { ((state.rounds + 1) as f32 / CAUTIOUS_ROUNDS).min(1.0) } else { 1.0 };
        let error = round(recipe, &mut state, FIRST_RATE * caution * left * left.sqrt());
        state.rounds += 1;
        let saved = state.rounds % ROUNDS_PER_CHECKPOINT == 0 || state.rounds == rounds;
        if saved {
            state.save(checkpoint)?;
        }
        report(Progress::Round { done: state.rounds, error, saved });
    }
    Ok(model::quantise(players, &state.weights))
}

/// Runs `play` in parts, each with its own random numbers, and joins what they give.
fn in_parts<T: Clone + Send>(
    Recipe { players, seed, .. }: Recipe<'_>,
    purpose: &str,
    index: u64,
    play: impl Fn(&mut ChaCha8Rng) -> Vec<T> + Sync,
) -> Vec<T> {
    let play = |part| play(&mut stream(seed, &format!("yut {players} {purpose} {part}"), index));
    (0..PARTS).into_par_iter().map(play).collect::<Vec<_>>().concat()
}

/// Plays one round and fits the net to it. Gives the error of the first fit.
fn round(recipe: Recipe<'_>, state: &mut Checkpoint, rate: f32) -> f32 {
    let Recipe { players, seed, solutions, .. } = recipe;
    let net = &model::quantise(players, &state.weights);
    let wanted = if solutions.is_empty() { SAMPLES_PER_ROUND } else { SAMPLES_PER_ROUND / 4 };
    let played = in_parts(recipe, "part", state.rounds, |rng| {
        self_play::play(net, players, solutions, wanted / PARTS, rng)
    });
    let mut errors = [0.0; FITS];
    for (fit_number, error) in (FITS as u64 * state.rounds..).zip(&mut errors) {
        let mut lessons = in_parts(recipe, "solved", fit_number, |rng| {
            exact::play(net, solutions, SAMPLES_PER_ROUND / PARTS, rng)
        });
        lessons.extend(played.iter().map(|&sample| Lesson::from_iter([sample])));
        shuffle(&mut Quick::new(mix(seed) ^ fit_number), &mut lessons);
        *error = fit(state, players, &lessons, rate);
    }
    errors[0]
}

fn fit(state: &mut Checkpoint, players: usize, lessons: &[Lesson], rate: f32) -> f32 {
    let (mut gradient, mut squares) = (vec![0.0; state.weights.len()], 0.0);
    for batch in lessons.chunks(lessons.len().div_ceil(BATCHES_PER_FIT)) {
        let (weights, gradient) = (&state.weights, &mut gradient);
        squares += with_cpu!(cpu => match cpu.wider() {
            Some(wide) => wide.run(#[inline(always)] || add_gradient(weights, players, batch, gradient)),
            None => add_gradient(weights, players, batch, gradient),
        });
        state.adam.step(&mut state.weights, gradient, rate, WEIGHT_DECAY, WEIGHT_LIMIT);
    }
    (squares / lessons.iter().map(Lesson::len).sum::<usize>() as f32).sqrt()
}

/// Gives the sum of the squared errors.
#[inline(always)]
fn add_gradient(weights: &[f32], players: usize, lessons: &[Lesson], gradient: &mut [f32]) -> f32 {
    let mut squares = 0.0;
    let mut rooms = [(); MOST_PLANS].map(|()| Inputs::default());
    for lesson in lessons {
        let mut common = [0.0; MAX_SEATS];
        let mut passes = ArrayVec::<_, MOST_PLANS>::new();
        for (Sample { position, target }, room) in lesson.iter().zip(&mut rooms) {
            let inputs = room.of(position, true);
            let pass = Pass::forward(weights, players, inputs);
            let mut errors = [0.0; MAX_SEATS];
            for turns in 0..players {
                let seat = position.seat_after(turns).index();
                errors[seat] = pass.chances[turns] - target[seat];
            }
            squares += errors[position.mover().index()] * errors[position.mover().index()];
            add_share(&mut common, 1.0 / lesson.len() as f32, errors);
            passes.push((position, inputs, pass, errors));
        }
        for (position, inputs, pass, errors) in &passes {
            let mut slopes = [0.0; MAX_SEATS];
            for (turns, slope) in slopes[..players].iter_mut().enumerate() {
                let seat = position.seat_after(turns).index();
                *slope = errors[seat] + CONTRAST * (errors[seat] - common[seat]);
            }
            pass.backward(weights, inputs, slopes, GRADIENT_SCALE, gradient);
        }
    }
    squares
}
