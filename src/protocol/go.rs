//! The `go` command.

use std::fmt::{self, Display};

use super::Limits;

/// A `go` line. `Display` writes it without the line end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Go<'a, M> {
    pub(crate) limits: &'a Limits,
    /// Empty for every legal move.
    pub(crate) search_moves: &'a [M],
}

impl<M: Display> Display for Go<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = self.limits;
        f.write_str(if limits.ponder { "go ponder" } else { "go" })?;
        let clocks = || (1..).zip(limits.time).zip(limits.increment);
        for ((seat, time), _) in clocks() {
            time.map_or(Ok(()), |time| write!(f, " p{seat}time {time}"))?;
        }
        for ((seat, time), increment) in clocks() {
            time.map_or(Ok(()), |_| write!(f, " p{seat}inc {increment}"))?;
        }
        let counts = [
            ("movestogo", limits.moves_to_go.map(u64::from)),
            ("depth", limits.depth.map(u64::from)),
            ("nodes", limits.nodes),
            ("movetime", limits.movetime),
        ];
        for (word, count) in counts {
            count.map_or(Ok(()), |count| write!(f, " {word} {count}"))?;
        }
        if limits.infinite {
            f.write_str(" infinite")?;
        }
        if !self.search_moves.is_empty() {
            f.write_str(" searchmoves")?;
        }
        self.search_moves.iter().try_for_each(|mv| write!(f, " {mv}"))
    }
}
