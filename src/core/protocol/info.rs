//! What a search reports, and its `info` line.

use std::fmt::{Display, Write};
use std::time::Duration;

use super::{Score, per_mille};

/// One line of analysis, as a search reports it on its way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a, M> {
    /// How deep this line was searched.
    pub depth: u32,
    /// The work so far, over all threads.
    pub nodes: u64,
    /// The time so far.
    pub time: Duration,
    /// The line's rank, from 1.
    pub multipv: usize,
    /// What the line is worth.
    pub score: Score,
    /// The expected moves.
    pub pv: &'a [M],
    /// Yote: the mover's chances of a win, a draw and a loss.
    pub wdl: Option<[f32; 3]>,
    /// The most plies that any line has reached.
    pub seldepth: Option<u32>,
    /// How much of `Hash` this search has filled, per mille.
    pub hashfull: Option<u32>,
    /// How many positions a tablebase has answered, when one is in use.
    pub tbhits: Option<u64>,
}

/// The handshake that the host used. It decides only how a distance to mate is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Ugi,
    Uci,
}

impl Score {
    fn words(self, dialect: Dialect) -> String {
        match (self, dialect) {
            (Self::Centipieces(value), _) => format!("score cp {value}"),
            (Self::Mate(plies), Dialect::Ugi) => format!("score mate {plies}"),
            (Self::Mate(plies), Dialect::Uci) => format!("score mate {}", (plies + plies.signum()) / 2),
            (Self::Chances(chances), _) => listing("winprob", per_mille(&chances)),
        }
    }
}

impl<'a, M: Display> Progress<'a, M> {
    /// What every search can tell.
    pub(crate) fn new(
        depth: u32,
        nodes: u64,
        time: Duration,
        multipv: usize,
        score: Score,
        pv: &'a [M],
    ) -> Self {
        Self {
            depth,
            nodes,
            time,
            multipv,
            score,
            pv,
            wdl: None,
            seldepth: None,
            hashfull: None,
            tbhits: None,
        }
    }

    /// The `info` line.
    #[doc(hidden)]
    pub fn line(&self, dialect: Dialect) -> String {
        let Self { depth, multipv, .. } = self;
        let mut line = format!("info depth {depth} multipv {multipv} {}", self.score.words(dialect));
        if let Some(wdl) = self.wdl {
            line = listing(&(line + " wdl"), per_mille(&wdl));
        }
        line = line + " " + &effort(self.nodes, self.time);
        let (seldepth, hashfull) = (self.seldepth.map(u64::from), self.hashfull.map(u64::from));
        for (word, count) in [("seldepth", seldepth), ("hashfull", hashfull), ("tbhits", self.tbhits)] {
            count.map(|count| write!(line, " {word} {count}"));
        }
        if self.pv.is_empty() { line } else { listing(&(line + " pv"), self.pv) }
    }
}

/// The `info` line for a move that was chosen without a judgement.
pub fn unscored_line(best: impl Display, nodes: u64, time: Duration) -> String {
    format!("info depth 0 multipv 1 {} pv {best}", effort(nodes, time))
}

fn effort(nodes: u64, time: Duration) -> String {
    format!("nodes {nodes} nps {} time {}", per_second(nodes, time), time.as_millis())
}

pub fn per_second(count: u64, time: Duration) -> u128 {
    u128::from(count) * 1_000_000 / time.as_micros().max(1)
}

/// `head` and then each item, with spaces between.
pub fn listing(head: &str, items: impl IntoIterator<Item = impl Display>) -> String {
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
