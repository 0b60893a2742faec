//! An evaluation that sees less, for the limited levels.

use super::classical::{race, race_chances};
use super::{Chances, Evaluator, Trust, add_share};
use crate::game::{Internals, MAX_SEATS};
use crate::seed::{Quick, mix, unit};
use crate::yut::Position;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blur {
    /// The most by which a seat's progress is misjudged, in throws.
    pub(crate) noise: f32,
    /// From 0, which sees only the race and no danger, to 1, which sees all that the evaluation does.
    pub(crate) judgement: f32,
    /// How much having the next throw is overrated, as a share of `noise`. A capture keeps the throw, so
    /// at 1 no noise can hide one.
    pub(crate) appetite: f32,
}

/// The noise is a function of position and seed, so asking twice gives the same mistake. A finished game is never blurred.
#[derive(Clone)]
pub(crate) struct Blurred<E> {
    inner: E,
    blur: Blur,
    salt: u64,
}

impl<E> Blurred<E> {
    pub(crate) fn new(inner: E, blur: Blur, seed: u64) -> Self {
        Self { inner, blur, salt: mix(seed) }
    }
}

impl<E: Evaluator> Evaluator for Blurred<E> {
    const TRUST: Trust = E::TRUST;

    fn estimate(&self, position: &Position) -> Chances {
        let (Blur { noise, judgement, appetite }, throws) = (self.blur, race(position));
        let mut seen = [0.0; MAX_SEATS];
        add_share(&mut seen, 1.0 - judgement, race_chances(position, throws, throws));
        add_share(&mut seen, judgement, self.inner.estimate(position));

        let mut rng = Quick::new(position.key() ^ self.salt);
        let mut errors = std::array::from_fn(|_| noise * unit(&mut rng) as f32);
        errors[0] -= noise * appetite;
        let luck = race_chances(position, throws, errors);
        let odds: Chances = std::array::from_fn(|seat| seen[seat] * luck[seat]);
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }

    fn reseed(&mut self, seed: u64) {
        self.salt = mix(seed);
    }
}
