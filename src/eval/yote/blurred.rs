//! An evaluation that sees less, for the limited levels.

use super::{Evaluator, MAX_EVAL};
use crate::cpu::Cpu;
use crate::game::Internals;
use crate::seed::{mix, scale};
use crate::yote::Position;

/// What is left of any noise when mopping up: enough to vary the play.
const FAINT_NOISE: i32 = 4;
/// From this lead on, the noise changes with every quiet move. Otherwise the player would keep
/// stepping back to a position that it overrates, and draw a won game by repetition.
const CLEAR_LEAD: u32 = 3;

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
    /// In centipieces, either way.
    noise: i32,
    salt: u64,
}

impl<E> Blurred<E> {
    pub(crate) fn new(inner: E, noise: i32, seed: u64) -> Self {
        Self { inner, noise, salt: mix(seed) }
    }
}

impl<E: Evaluator> Evaluator for Blurred<E> {
    const LOGISTIC_SCALE: i32 = E::LOGISTIC_SCALE;

    #[inline(always)]
    fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        let noise = if is_mopping_up(position) { FAINT_NOISE } else { self.noise };
        let is_lopsided = position.our_pieces().abs_diff(position.their_pieces()) >= CLEAR_LEAD;
        let salt = self.salt.wrapping_add(if is_lopsided { position.quiet().into() } else { 0 });
        let error = scale(mix(position.key() ^ salt) as u32, 2 * noise as u32 + 1) as i32 - noise;
        (self.inner.evaluate(cpu, position) + error).clamp(-MAX_EVAL, MAX_EVAL)
    }

    fn reseed(&mut self, seed: u64) {
        self.salt = mix(seed);
    }
}
