//! Reading what another engine prints. Whatever is not understood is passed over, never refused.

use std::str::SplitWhitespace;

use arrayvec::ArrayVec;

use super::{Chances, Score};
use crate::game::MAX_SEATS;

/// One line from an engine.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply<'a> {
    /// `bestmove M`; the word is empty when it is missing.
    BestMove(&'a str),
    /// An `info` line about the best line of play.
    Info {
        depth: Option<u32>,
        nodes: Option<u64>,
        score: Option<Score>,
    },
    /// The text of an `info string` line.
    Message(&'a str),
    Other,
}

impl<'a> Reply<'a> {
    pub fn parse(line: &'a str) -> Self {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("bestmove") => Self::BestMove(words.next().unwrap_or_default()),
            Some("info") if words.clone().next() == Some("string") => {
                Self::Message(line.split_once("string").map_or("", |(_, text)| text.trim()))
            }
            Some("info") => Self::analysis(words),
            _ => Self::Other,
        }
    }

    fn analysis(mut words: SplitWhitespace<'_>) -> Self {
        let (mut depth, mut nodes, mut score) = (None, None, None);
        while let Some(word) = words.next() {
            let value = words.clone().next().unwrap_or_default();
            match word {
                "depth" => depth = value.parse().ok(),
                "nodes" => nodes = value.parse().ok(),
                "cp" => score = value.parse().ok().map(Score::Centipieces),
                "mate" => score = value.parse().ok().map(Score::Mate),
                "lowerbound" | "upperbound" => score = None,
                "winprob" => {
                    let given =
                        words.clone().map_while(|word| word.parse::<u16>().ok().filter(|&n| n <= 1000));
                    let shares: ArrayVec<_, MAX_SEATS> =
                        given.take(MAX_SEATS).map(|n| f32::from(n) / 1000.0).collect();
                    score = (shares.len() > 1).then(|| Score::Chances(Chances::new(&shares)));
                }
                "multipv" if value != "1" => return Self::Other,
                "pv" | "string" => break,
                _ => {}
            }
        }
        Self::Info { depth, nodes, score }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn depth_nodes_and_score_are_read_from_the_best_line_only() {
        let score = Some(Score::Chances(Chances::new(&[0.6, 0.4])));
        let info = Reply::Info { depth: Some(3), nodes: Some(90), score };
        assert_eq!(Reply::parse("info depth 3 multipv 1 winprob 600 400 nodes 90 pv depth 7"), info);
        assert_eq!(Reply::parse("info depth 3 multipv 2 score cp 5"), Reply::Other);
    }

    #[test]
    fn a_message_is_never_taken_for_analysis_or_a_move() {
        assert_eq!(Reply::parse("info string bestmove depth 2\r"), Reply::Message("bestmove depth 2"));
        assert_eq!(Reply::parse(" bestmove\tc3 ponder c4"), Reply::BestMove("c3"));
    }
}
