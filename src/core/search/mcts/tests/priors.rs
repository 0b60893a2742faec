//! The net's shortlist of moves.

use super::*;
use crate::yote::Move;
use crate::yote::rules::tests::random_positions;

#[test]
fn the_shortlist_is_the_six_likeliest_jumps_and_the_six_likeliest_others() {
    let (mut evaluator, mut shortened) = (net_evaluator(), [0; 2]);
    for (_, position) in random_positions(7, 2).into_iter().filter(|(_, it)| it.ending().is_none()) {
        let [mut all, few] = [false, true].map(|few| {
            let mut moves: Vec<(Move, u16)> = position.moves().into_iter().map(|mv| (mv, 0)).collect();
            evaluator.rate(&position, &mut moves, few);
            moves
        });
        assert_eq!(all.len(), position.moves().len());
        all.sort_by_key(|&(_, policy_gap)| policy_gap);
        let kinds = [true, false].map(|jump| all.iter().filter(move |(mv, _)| mv.is_jump() == jump));
        for (count, kind) in shortened.iter_mut().zip(kinds.clone()) {
            *count += usize::from(kind.skip(6).any(|&(_, policy_gap)| policy_gap > all[0].1));
        }
        let expected: Vec<_> = kinds.into_iter().flat_map(|kind| kind.take(6)).copied().collect();
        assert_eq!(few, expected, "{position}");
    }
    assert!(shortened.iter().all(|&count| count > 10), "{shortened:?}");
}
