//! Each seat's chance of winning a Yut Nori position.

mod blurred;
mod classical;
mod landing;
pub mod net;
mod softmax;
mod temper;

pub(crate) use blurred::{Blur, Blurred};
pub(crate) use classical::{Classical, team_throws, throws_to_go};
pub use net::Net;
pub(crate) use temper::Temper;

use crate::game::{MAX_SEATS, Seat};
use crate::yut::Position;

/// Each seat's chance of winning, p1 first. They add up to 1, and a seat that is not playing has 0.
pub type Chances = [f32; MAX_SEATS];

/// How far a search may trust an evaluation to rank the plans of one turn.
#[derive(Clone, Copy, Debug)]
pub struct Trust {
    /// A plan that looks worse than the best by more than this winning chance is not searched deeper.
    pub(crate) margin: f32,
    /// The most plans that are searched deeper.
    pub(crate) plans: usize,
}

pub trait Evaluator: Send + Sync + 'static {
    const TRUST: Trust;

    /// Judges a live position in which a throw is due. Results may be held.
    fn estimate(&self, position: &Position) -> Chances;

    /// Takes the seed of a new game.
    fn reseed(&mut self, _seed: u64) {}

    /// Learns whom it plays for, and says whether that changes its judgements.
    fn take_side(&mut self, _seat: Seat) -> bool {
        false
    }

    /// Judges the end of a plan: the game is over, or a throw is due.
    #[inline(always)]
    fn chances(&self, position: &Position) -> Chances {
        position.winner().map_or_else(|| self.estimate(position), won_by)
    }
}

#[inline(always)]
pub(crate) fn won_by(winner: Seat) -> Chances {
    std::array::from_fn(|seat| f32::from(seat == winner.index()))
}

/// Adds `chances` to `sum` in the given proportion.
#[inline(always)]
pub fn add_share(sum: &mut Chances, share: f32, chances: Chances) {
    *sum = std::array::from_fn(|seat| sum[seat] + share * chances[seat]);
}
