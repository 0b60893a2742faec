//! Finds the pairs of a PGN file: two games from one opening, with the colours swapped.

use std::collections::{HashMap, VecDeque};

use super::entry::{Entry, hash};

/// What a game shares with its return game, by each way in which programs number them: the round, the
/// round less its last part (`3.1` and `3.2`), and the start position alone.
pub(super) type Labels = [Option<u64>; 3];

pub(super) fn labels(event: &str, round: &str, fen: &str) -> Labels {
    let has_round = !["", "?", "-"].contains(&round);
    [
        has_round.then(|| hash((event, round, fen))),
        round.rsplit_once('.').map(|(main, _)| hash((event, main, fen))),
        (!fen.is_empty()).then(|| hash((event, fen))),
    ]
}

/// Groups the games of one file. It is of pairs, a few of them unfinished, or else of single games.
pub(super) fn group(entries: &mut [Entry], labels: &[Labels]) {
    let ways = (0..3).rev().map(|way| find(entries, labels.iter().map(|labels| labels[way])));
    if let Some(pairs) = ways.max_by_key(Vec::len).filter(|pairs| 4 * pairs.len() > entries.len()) {
        entries.iter_mut().for_each(|entry| entry.alone = false);
        pairs.into_iter().for_each(|(first, second)| entries[second].group = entries[first].group);
    }
}

fn find(entries: &[Entry], labels: impl Iterator<Item = Option<u64>>) -> Vec<(usize, usize)> {
    let (mut waiting, mut pairs) = (HashMap::<_, VecDeque<usize>>::new(), Vec::new());
    for (at, label) in labels.enumerate().filter_map(|(at, label)| Some((at, label?))) {
        let (white, black) = (entries[at].bots[0], entries[at].bots[1]);
        match waiting.get_mut(&(label, black, white)).and_then(VecDeque::pop_front) {
            Some(first) => pairs.push((first, at)),
            None => waiting.entry((label, white, black)).or_default().push_back(at),
        }
    }
    pairs
}
