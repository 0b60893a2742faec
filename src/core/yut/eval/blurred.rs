//! An evaluation that sees less, for the limited levels.

use super::classical::{race, race_chances};
use super::{Chances, Evaluator, Temper, Trust, add_share};
use crate::game::{Game, Internals, MAX_SEATS, Seat};
use crate::seed::{Quick, mix, unit};
use crate::yut::Position;
use crate::yut::rules::board::{is_fork, is_station};

/// What a player notices and what it is fond of. The noise and the likings are in throws.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blur {
    /// The most by which a seat's progress is misjudged.
    pub(crate) noise: f32,
    /// What it gives for each piece that rides on another.
    pub(crate) company: f32,
    /// What it gives for each stack that stands where a shortcut begins.
    pub(crate) corners: f32,
    /// What it gives for having the next throw, which a capture keeps.
    pub(crate) appetite: f32,
    /// From 0 to 1, how much it minds how far each seat has to go.
    pub(crate) race: f32,
    /// From 0, which sees no danger, to 1, which sees all that the evaluation does.
    pub(crate) judgement: f32,
}

/// The noise is a function of position and seed, so asking twice gives the same mistake. A finished game is never blurred.
#[derive(Clone)]
pub(crate) struct Blurred<E> {
    inner: E,
    blur: Blur,
    temper: Option<Temper>,
    /// Whose temper that is.
    side: Seat,
    salt: u64,
}

impl<E> Blurred<E> {
    pub(crate) fn new(inner: E, blur: Blur, temper: Option<Temper>, seed: u64) -> Self {
        Self { inner, blur, temper, side: Seat::P1, salt: mix(seed) }
    }
}

impl<E: Evaluator> Evaluator for Blurred<E> {
    const TRUST: Trust = E::TRUST;

    fn estimate(&self, position: &Position) -> Chances {
        let (Blur { noise, company, corners, appetite, race: pace, judgement }, throws) =
            (self.blur, race(position));
        let (mut seen, mut rng) = ([0.0; MAX_SEATS], Quick::new(position.key() ^ self.salt));
        let mut deficits = [0.0; MAX_SEATS];
        let mut errors = [0.0; MAX_SEATS];
        for turns in 0..position.seats() {
            let stacks =
                position.team(position.seat_after(turns)).stacks().filter(|&(place, _)| is_station(place));
            let liking = |(place, size)| company * (size - 1) as f32 + corners * f32::from(is_fork(place));
            deficits[turns] = pace * throws[turns];
            errors[turns] = noise * unit(&mut rng) as f32 - stacks.map(liking).sum::<f32>();
            if let Some(temper) = self.temper.filter(|_| position.seat_after(turns) == self.side) {
                errors[turns] -= temper.liking(position, self.side);
            }
        }
        errors[0] -= appetite;
        add_share(&mut seen, 1.0 - judgement, race_chances(position, throws, deficits));
        if judgement > 0.0 {
            add_share(&mut seen, judgement, self.inner.estimate(position));
        }
        let luck = race_chances(position, throws, errors);
        let odds: Chances = std::array::from_fn(|seat| seen[seat] * luck[seat]);
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }

    fn reseed(&mut self, seed: u64) {
        self.salt = mix(seed);
    }

    fn take_side(&mut self, seat: Seat) -> bool {
        std::mem::replace(&mut self.side, seat) != seat && self.temper.is_some()
    }
}
