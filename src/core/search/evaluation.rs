//! A position's value and policy from the evaluation alone, for those who learn from them.

use crate::game::Game;
use crate::protocol::Score;

pub struct Evaluation<M> {
    pub score: Score,
    /// The chance that each move is the one to play. They add up to 1, and a throw has none.
    pub policy: Vec<(M, f32)>,
}

/// Evaluates a position whose game is not over, as if only the moves that pass the test were legal.
pub type Evaluate<G> =
    Box<dyn FnMut(&G, &dyn Fn(<G as Game>::Move) -> bool) -> Evaluation<<G as Game>::Move>>;

/// Turns log-odds into chances that add up to 1.
pub(crate) fn softmax<M>(rated: &mut [(M, f32)]) {
    let top = rated.iter().map(|own| own.1).fold(f32::MIN, f32::max);
    rated.iter_mut().for_each(|own| own.1 = libm::expf(own.1 - top));
    let total: f32 = rated.iter().map(|own| own.1).sum();
    rated.iter_mut().for_each(|own| own.1 /= total);
}
