//! An evaluation that sees less, for the limited levels.

use super::classical::{corners, edges};
use super::{Evaluator, MAX_EVAL};
use crate::cpu::Cpu;
use crate::game::{Game, Internals};
use crate::seed::{mix, scale};
use crate::yote::Position;

/// From this lead on, the noise changes with every quiet move. Otherwise the player would keep
/// stepping back to a position that it overrates, and draw a won game by repetition.
const CLEAR_LEAD: i32 = 3;

/// How an evaluation is spoiled. Amounts are in centipieces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blur {
    /// The most that is added or taken away.
    pub(crate) noise: i32,
    /// How much of the evaluation is seen at all, from 0 to 1.
    pub(crate) judgement: f32,
    /// What each piece of lead adds. A jump takes two, so when this equals `noise`, no noise can hide one.
    pub(crate) greed: f32,
    /// What the mover loses when every move leaves a capture, and in proportion when some do. A
    /// search expects the best reply, so without this it sees no use in a threat or a trap.
    pub(crate) cunning: f32,
    /// What a piece gains for each axis along which the edge shields it: a rule of thumb for those
    /// who see little of the evaluation.
    pub(crate) shelter: f32,
    /// What a corner lacks of that, which would count it twice.
    pub(crate) boldness: f32,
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
        let Blur { noise, judgement, greed, cunning, shelter, boldness } = self.blur;
        let lead = position.our_pieces() as i32 - position.their_pieces() as i32;
        let salt = self.salt.wrapping_add(if lead.abs() >= CLEAR_LEAD { position.quiet().into() } else { 0 });
        let error = scale(mix(position.key() ^ salt) as u32, 2 * noise as u32 + 1) as i32 - noise;
        let pitfalls = if cunning > 0.0 { cunning * share_of_blunders(position) } else { 0.0 };
        let ahead_in = |count: fn(u32) -> i32| (count(position.us()) - count(position.them())) as f32;
        let habits = shelter * ahead_in(edges) - boldness * ahead_in(corners) - pitfalls;
        let seen = judgement * self.inner.evaluate(cpu, position) as f32 + greed * lead as f32 + habits;
        (seen as i32 + error).clamp(-MAX_EVAL, MAX_EVAL)
    }

    fn reseed(&mut self, seed: u64) {
        self.salt = mix(seed);
    }
}

/// The share of the moves that leave a capture, or 0 when the mover has one itself.
pub(crate) fn share_of_blunders(position: &Position) -> f32 {
    if position.targets() != 0 {
        return 0.0;
    }
    let (mut moves, mut blunders) = (0, 0);
    position.for_each_move(|mv| {
        moves += 1;
        blunders += i32::from(position.play(mv).targets() != 0);
    });
    blunders as f32 / moves.max(1) as f32
}
