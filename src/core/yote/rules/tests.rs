//! Seeded properties over random games under many rule sets.

use std::collections::HashMap;

use super::board::{SYMMETRIES, reflect};
use super::{Move, Position};
use crate::cpu::{Portable, with_cpu};
use crate::game::{Game, Internals, Rules};
use crate::seed::Quick;

const RULE_SETS: [&str; 6] = [
    "yote",
    "yote-phased",
    "yote MandatoryCapture=true",
    "yote RemoveFromHand=true ThreePieceDraw=true",
    "yote Blocked=loss QuietLimit=20",
    "yote-phased MandatoryCapture=true RemoveFromHand=true Blocked=count",
];

/// Every position of `games` random games under each rule set.
pub(crate) fn random_positions(seed: u64, games: usize) -> Vec<(Rules, Position)> {
    let (mut rng, mut positions) = (Quick::new(seed), Vec::new());
    for rules in RULE_SETS.repeat(games).into_iter().map(|text| text.parse::<Rules>().unwrap()) {
        let next = |position: &Position| {
            let goes_on = position.ending().is_none() && !position.quiet_limit_reached();
            goes_on.then(|| position.play(position.random_move(Portable, rng.next())))
        };
        positions.extend(
            std::iter::successors(Some(Position::start(&rules)), next).map(|position| (rules, position)),
        );
    }
    positions
}

pub(crate) fn reflected(position: &Position, symmetry: usize) -> Position {
    let boards = [position.us(), position.them()].map(|board| reflect(board, symmetry));
    let hands = [position.our_hand(), position.their_hand()];
    Position::from_parts(position.rules(), boards, hands, position.mover(), position.quiet())
}

#[test]
fn position_and_move_text_round_trip_in_any_case() {
    for (rules, position) in random_positions(1, 5) {
        assert_eq!(Position::parse(&position.to_string().to_uppercase(), &rules), Ok(position));
        position.for_each_move(|mv| assert_eq!(position.parse_move(&mv.to_string().to_uppercase()), Ok(mv)));
    }
}

#[test]
fn only_a_jump_takes_pieces_and_it_takes_two_when_it_can() {
    for (rules, position) in random_positions(2, 10) {
        let within_reach = if rules.is_on("RemoveFromHand") {
            position.their_pieces()
        } else {
            position.them().count_ones()
        };
        position.for_each_move(|mv| {
            let (after, taken) = (position.play(mv), if mv.is_jump() { within_reach.min(2) } else { 0 });
            assert_eq!(after.their_pieces(), position.our_pieces());
            assert_eq!((after.our_pieces(), after.us() & after.them()), (position.their_pieces() - taken, 0));
        });
    }
}

#[test]
fn mirrored_positions_have_equal_counts() {
    for (_, position) in random_positions(3, 4) {
        assert_eq!(position.perft(1), position.moves().len() as u64);
        for symmetry in 1..SYMMETRIES {
            assert_eq!(reflected(&position, symmetry).perft(2), position.perft(2), "{position}");
        }
    }
}

#[test]
fn exactly_the_listed_moves_are_allowed_among_all_bit_patterns() {
    for (_, position) in random_positions(4, 1).into_iter().step_by(5).filter(|(_, at)| at.ending().is_none())
    {
        let allowed: Vec<u16> =
            (0..=u16::MAX).filter(|&bits| position.allows(Move::from_bits(bits))).collect();
        let mut listed: Vec<u16> = position.moves().into_iter().map(Move::bits).collect();
        listed.sort_unstable();
        assert_eq!(allowed, listed, "{position}");
    }
}

#[test]
fn a_random_move_is_uniform_over_the_legal_moves() {
    const DRAWS_PER_MOVE: usize = 400;
    let mut rng = Quick::new(5);
    for (_, position) in random_positions(5, 1).into_iter().step_by(4).filter(|(_, at)| at.ending().is_none())
    {
        let mut counts: HashMap<Move, usize> = position.moves().into_iter().map(|mv| (mv, 0)).collect();
        for _ in 0..DRAWS_PER_MOVE * counts.len() {
            *counts
                .get_mut(&with_cpu!(cpu => position.random_move(cpu, rng.next())))
                .expect("a legal move") += 1;
        }
        // Five standard deviations.
        assert!(counts.values().all(|count| count.abs_diff(DRAWS_PER_MOVE) <= 100), "{position}: {counts:?}");
    }
}

#[test]
fn a_playout_is_the_game_that_single_random_moves_give() {
    for (seed, rules) in (0..).zip(RULE_SETS.repeat(20)) {
        let start = Position::start(&rules.parse::<Rules>().unwrap());
        let (mut position, mut rng, mut plies) = (start, Quick::new(seed), 0);
        while position.ending().is_none() && !position.quiet_limit_reached() {
            (position, plies) = (position.play(position.random_move(Portable, rng.next())), plies + 1);
        }
        let outcome = position.ending().map_or(crate::game::Outcome::Draw, |ending| ending.outcome);
        assert_eq!(with_cpu!(cpu => start.playout(cpu, &mut Quick::new(seed))), (outcome, plies));
    }
}
