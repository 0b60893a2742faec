//! Two-player Yut Nori, solved: the winning chance of every position between turns.

#[cfg(all(test, feature = "solvers"))]
mod check;
mod file;
mod index;
mod open;
#[cfg(feature = "solvers")]
mod solver;
#[cfg(all(test, feature = "solvers"))]
mod tests;
mod turn;

use std::sync::Arc;

use memmap2::Mmap;

#[cfg(feature = "solvers")]
pub use self::file::file_name;
use self::index::Index;
#[cfg(feature = "solvers")]
pub use self::solver::{Plan, Solver, Swept};
pub use self::turn::{EXACT_RUN, TurnValues};
use crate::yut::{Position, Variant};

/// The stored value of a sure win.
const CERTAIN: f64 = u16::MAX as f64;

/// Why `variant` has no solution, if it has none.
pub fn obstacle(variant: Variant) -> Option<&'static str> {
    match variant {
        Variant { players: 3.., .. } => Some("Yut Nori is solved for Players=2 only"),
        _ if variant.retrace() => Some("Yut Nori is not solved under Retrace"),
        _ => None,
    }
}

/// The solution for one set of rules.
pub struct Solution {
    index: Arc<Index>,
    values: Mmap,
    checksum: u32,
}

impl Solution {
    /// The mover's chance in a live position with these rules, in which a throw is due and nothing is held.
    #[inline]
    pub fn chance(&self, position: &Position) -> f32 {
        debug_assert!(self.covers(position.variant()) && position.hand().is_empty());
        let entry = self.index.entry(position.team(position.mover()), position.team(position.seat_after(1)));
        f32::from(u16::from_le_bytes(self.values.as_chunks().0[entry])) / CERTAIN as f32
    }

    /// Pieces that the rules leave out are as good as home, so it also holds the games with fewer.
    pub fn covers(&self, variant: Variant) -> bool {
        let own = self.index.variant;
        variant.pieces <= own.pieces && own == Variant { pieces: own.pieces, ..variant }
    }

    pub fn variant(&self) -> Variant {
        self.index.variant
    }

    /// Names the file by its content.
    pub fn fingerprint(&self) -> String {
        format!("{:08x}", self.checksum)
    }
}
