//! Yote endgames, solved by retrograde analysis.
//!
//! A table holds, for every position of one material, who wins and how many plies pass before the
//! next capture or placement. That distance is what `QuietLimit` bounds, so the tables give the true
//! result under any quiet counter.

#[cfg(feature = "solvers")]
mod build;
mod file;
mod layout;
mod material;
mod on_demand;
mod open;
mod root;
mod solve;
mod table;
#[cfg(test)]
mod tests;
mod verdict;

#[cfg(feature = "solvers")]
pub use build::{Builder, Census};
pub use material::{MAX_PIECES, MIN_PIECES};
pub(crate) use on_demand::{ON_DEMAND_PIECES, with_solved};
pub(crate) use verdict::Verdict;

use crate::yote::Position;
use table::TableSet;

/// The tables in use, all made for one set of rules. The default has none.
#[derive(Default)]
pub(crate) struct Tablebases {
    tables: TableSet,
    /// The checksum of each file, fewest pieces first.
    checksums: Vec<u32>,
    max_pieces: u32,
}

impl Tablebases {
    /// Every position with at most this many pieces, hands included, can be probed; 0 for none.
    #[inline(always)]
    pub(crate) fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// The result of perfect play, given the position's quiet counter but not its history. `None`
    /// when it has too many pieces. The position must carry the rules that the tables were opened for.
    #[inline(always)]
    pub(crate) fn probe(&self, position: &Position) -> Option<Verdict> {
        if position.our_pieces() + position.their_pieces() > self.max_pieces {
            return None;
        }
        let plies_left = position.rules().quiet_limit.saturating_sub(position.quiet());
        Some(self.tables.verdict(position)?.within(plies_left))
    }

    /// Names the files in use by their content.
    pub(crate) fn fingerprint(&self) -> String {
        format!("{} pieces {:08x}", self.max_pieces, crc32fast::hash(bytemuck::cast_slice(&self.checksums)))
    }
}
