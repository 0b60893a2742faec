//! Reading what another engine prints. Whatever is not understood is passed over, never refused.

use std::str::SplitWhitespace;

/// One line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply<'a> {
    /// `bestmove M`; the word is empty when it is missing.
    BestMove(&'a str),
    /// An `info` line about the best line of play.
    Info {
        depth: Option<u32>,
        nodes: Option<u64>,
    },
    /// The text of an `info string` line.
    Message(&'a str),
    Other,
}

impl<'a> Reply<'a> {
    pub(crate) fn parse(line: &'a str) -> Self {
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
        let (mut depth, mut nodes) = (None, None);
        while let Some(word) = words.next() {
            let value = words.clone().next().unwrap_or_default();
            match word {
                "depth" => depth = value.parse().ok(),
                "nodes" => nodes = value.parse().ok(),
                "multipv" if value != "1" => return Self::Other,
                "pv" | "string" => break,
                _ => {}
            }
        }
        Self::Info { depth, nodes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn depth_and_nodes_are_read_from_the_best_line_only() {
        let info = Reply::Info { depth: Some(3), nodes: Some(90) };
        assert_eq!(Reply::parse("info depth 3 multipv 1 winprob 600 400 nodes 90 pv depth 7"), info);
        assert_eq!(Reply::parse("info depth 3 multipv 2 score cp 5"), Reply::Other);
    }

    #[test]
    fn a_message_is_never_taken_for_analysis_or_a_move() {
        assert_eq!(Reply::parse("info string bestmove depth 2\r"), Reply::Message("bestmove depth 2"));
        assert_eq!(Reply::parse(" bestmove\tc3 ponder c4"), Reply::BestMove("c3"));
    }
}
