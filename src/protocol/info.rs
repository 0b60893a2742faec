//! What a search reports.

use std::fmt::Display;
use std::time::Duration;

use arrayvec::ArrayVec;

use crate::game::MAX_SEATS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// For the mover; 100 is a piece.
    Centipieces(i32),
    /// Plies to the end of the game: positive when the mover wins, negative when it loses.
    Mate(i32),
    /// Each seat's chance of winning, per mille.
    Chances(ArrayVec<u16, MAX_SEATS>),
}

/// One line of analysis.
#[derive(Clone, Debug)]
pub(crate) struct Info<'a, M> {
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
    /// The line's rank, from 1.
    pub(crate) multipv: usize,
    pub(crate) score: Score,
    pub(crate) pv: &'a [M],
}

/// The handshake that the host used. It decides only how a distance to mate is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    #[default]
    Ugi,
    Uci,
}

impl Score {
    fn words(&self, dialect: Dialect) -> String {
        match (self, dialect) {
            (Self::Centipieces(value), _) => format!("score cp {value}"),
            (Self::Mate(plies), Dialect::Ugi) => format!("score mate {plies}"),
            (Self::Mate(plies), Dialect::Uci) => format!("score mate {}", (plies + plies.signum()) / 2),
            (Self::Chances(chances), _) => listing("winprob", chances),
        }
    }
}

impl<M: Display> Info<'_, M> {
    /// The `info` line.
    pub(crate) fn line(&self, dialect: Dialect) -> String {
        let Self { depth, multipv, .. } = self;
        let (score, effort) = (self.score.words(dialect), effort(self.nodes, self.time));
        let head = format!("info depth {depth} multipv {multipv} {score} {effort}");
        if self.pv.is_empty() { head } else { listing(&format!("{head} pv"), self.pv) }
    }
}

/// The `info` line for a move that was chosen without a judgement.
pub(crate) fn unscored_line(best: impl Display, nodes: u64, time: Duration) -> String {
    format!("info depth 0 multipv 1 {} pv {best}", effort(nodes, time))
}

fn effort(nodes: u64, time: Duration) -> String {
    format!("nodes {nodes} nps {} time {}", per_second(nodes, time), time.as_millis())
}

pub(crate) fn per_second(count: u64, time: Duration) -> u128 {
    u128::from(count) * 1_000_000 / time.as_micros().max(1)
}

/// `head` and then each item, with spaces between.
pub(crate) fn listing(head: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().fold(head.to_owned(), |line, item| line + " " + &item.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uci_counts_a_mate_in_moves() {
        for (plies, moves) in [(1, 1), (2, 1), (3, 2), (-1, -1), (-2, -1), (-4, -2)] {
            assert_eq!(Score::Mate(plies).words(Dialect::Ugi), format!("score mate {plies}"));
            assert_eq!(Score::Mate(plies).words(Dialect::Uci), format!("score mate {moves}"));
        }
    }
}
