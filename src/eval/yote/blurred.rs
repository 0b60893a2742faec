//! An evaluation that sees less, for the limited levels.

use super::{Evaluator, MAX_EVAL};
use crate::cpu::Cpu;
use crate::game::Internals;
use crate::seed::{mix, scale};
use crate::yote::Position;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blur {
    /// The most that noise adds or takes away, in centipieces.
    pub(crate) noise: i32,
    /// How much of the evaluation beyond counting pieces is seen, in 256ths.
    pub(crate) judgement: i32,
}

/// What is left of any blur when mopping up: enough to vary the play.
const FAINT: Blur = Blur { noise: 4, judgement: 256 };

/// Whether one side is down to its last pieces and hopelessly behind.
#[inline(always)]
pub(crate) fn is_mopping_up(position: &Position) -> bool {
    let (ours, theirs) = (position.our_pieces(), position.their_pieces());
    ours.min(theirs) <= 2 && ours.max(theirs) >= 2 * ours.min(theirs)
}

/// The noise is a function of position and seed, so a misjudgement lasts: the player follows a
/// wrong idea instead of blundering and then seeing it at once.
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
    const LOGISTIC_SCALE: i32 = E::LOGISTIC_SCALE;

    #[inline(always)]
    fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        let Blur { noise, judgement } = if is_mopping_up(position) { FAINT } else { self.blur };
        let material = 100 * (position.our_pieces() as i32 - position.their_pieces() as i32);
        let seen = material + (self.inner.evaluate(cpu, position) - material) * judgement / 256;
        // Without the quiet count, the player would shuffle back to each position that it overrates.
        let bits = mix(position.key() ^ self.salt.wrapping_add(position.quiet().into()));
        let error = scale(bits as u32, 2 * noise as u32 + 1) as i32 - noise;
        (seen + error).clamp(-MAX_EVAL, MAX_EVAL)
    }

    fn reseed(&mut self, seed: u64) {
        self.salt = mix(seed);
    }
}
