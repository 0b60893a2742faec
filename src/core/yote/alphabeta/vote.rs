//! Whose move a search on several threads plays.

use super::root::ASPIRATION_DEPTH;
use super::score;
use super::thread_data::ThreadData;

/// In centipieces: what the vote of the thread with the lowest score still counts.
const LEAST_VOTE: i32 = 14;

/// Each thread votes for its move, by its depth and its score. The deepest voter for the winner answers, and
/// of equals the first. Once a thread has reached the `depth_limit`, those short of it have no vote.
pub(super) fn winner(threads: &[ThreadData], depth_limit: u32) -> &ThreadData {
    let is_done = |data: &ThreadData| data.depth as u32 == depth_limit;
    let all_vote = !threads.iter().any(is_done);
    let voters = || {
        let voters = threads.iter().filter(|data| all_vote || is_done(data));
        voters.filter_map(|data| Some((data, data.root_moves[0].score?)))
    };
    let lowest = voters().map(|(_, score)| score).min().unwrap_or(0);
    let votes = |data: &ThreadData| -> i32 {
        let alike = voters().filter(|(other, _)| other.root_moves[0].line[0] == data.root_moves[0].line[0]);
        alike.map(|(other, score)| (score - lowest + LEAST_VOTE) * other.depth).sum()
    };
    // No number of votes outweighs a proof. In a full window, though, a loss may be that of the only move tried.
    let proof = |data: &ThreadData, score: i32| {
        (score::is_proven(score) && (score > 0 || data.depth >= ASPIRATION_DEPTH)).then_some(score)
    };
    let best = voters().rev().max_by_key(|&(data, score)| (proof(data, score), votes(data), data.depth));
    best.map_or(&threads[0], |(data, _)| data)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yote::alphabeta::thread_data::RootMove;
    use crate::yote::eval::Classical;
    use crate::yote::{Move, Square};

    /// The number of the thread that answers, when each has this square, score and depth.
    fn winner_of(opinions: &[(u32, i32, i32)]) -> usize {
        let thread = |&(square, score, depth)| {
            let mut best = RootMove::new(Move::place(Square::at(square)));
            best.score = Some(score);
            ThreadData { root_moves: vec![best], depth, ..ThreadData::new(Classical.into()).unwrap() }
        };
        let threads: Vec<_> = opinions.iter().map(thread).collect();
        threads.iter().position(|data| std::ptr::eq(data, winner(&threads, 20))).unwrap()
    }

    #[test]
    fn two_threads_outvote_a_deeper_one_unless_it_has_a_proof_or_the_depth_asked_for() {
        assert_eq!(winner_of(&[(0, 30, 12), (1, 30, 10), (1, 30, 11)]), 2);
        assert_eq!(winner_of(&[(1, score::WIN - 9, 12), (1, score::WIN - 9, 12), (0, score::WIN - 5, 6)]), 2);
        assert_eq!(winner_of(&[(1, 0, 12), (1, 0, 12), (0, 8 - score::WIN, 13)]), 2);
        assert_eq!(winner_of(&[(1, 50, 19), (1, 50, 19), (0, 0, 20)]), 2);
        assert_eq!(winner_of(&[(1, 0, 2), (0, 2 - score::WIN, 1)]), 0);
        assert_eq!(winner_of(&[(0, 0, 0), (1, 0, 0)]), 0);
    }
}
